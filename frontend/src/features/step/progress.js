/**
 * The readouts of how far a walk has come.
 * @import {State} from "../../model/types.js"
 * @import {View} from "../../model/screen.js"
 * @import {Walk} from "./walk.js"
 */

import { lastEpoch } from "../../model/state.js";
import { t } from "../../model/text.js";
import { BEFORE_UPDATE, batchesDone, EPOCH_END } from "../../model/walk.js";
import { find, html, set, setText } from "../../ui/dom.js";
import { precise } from "./precision.js";

// The cost curve is sent as float32, which holds this many significant digits.
const CURVE_DIGITS = 7;

/**
 * Shows beside the epoch how many of its batches the weights on screen have had since.
 * @returns {View}
 */
export function batchReadout() {
  const label = html("dd", { id: "batches-done", hidden: true });
  find("[data-testid=epoch]").after(label);
  return ({ state }) => {
    const done = batchesDone(state);
    set(document.body, { "data-mid-epoch": done > 0, "data-untrained": lastEpoch(state) === 0 });
    setText(set(label, { hidden: done === 0 }), done > 0 ? `+ ${done}/${state.trace?.batches}` : "");
  };
}

/**
 * Returns the line above the matrices: the iteration, its cost, and the cost at the end of training.
 * @param {Walk} walk
 * @param {State} state
 */
export function iterationStatus({ trace, page, isBatched, saysError }, { curve }) {
  const last = curve.at(-1);
  if (!last) return "";
  const place = { iteration: trace.epoch + 1, batch: trace.batch, batches: trace.batches };
  const [before, after, final] = saysError
    ? /** @type {const} */ (["matrices.status.errorBefore", "matrices.status.errorAfter", "matrices.status.finalError"])
    : /** @type {const} */ (["matrices.status.costBefore", "matrices.status.costAfter", "matrices.status.finalCost"]);
  return [
    t(isBatched && page.frame !== EPOCH_END ? "matrices.status.batch" : "matrices.status.iteration", place),
    t(page.frame === BEFORE_UPDATE ? before : after, { cost: precise(trace.costs[page.frame], 6) }),
    t(final, { cost: precise(last.cost, 6, CURVE_DIGITS) }),
  ].join(" · ");
}
