/**
 * Chooses the page that the board shows.
 * @import {Key} from "../../model/text.js"
 * @import {Row} from "../../model/protocol.js"
 * @import {State} from "../../model/types.js"
 * @import {Content} from "./content.js"
 */
import { showsBoard } from "../../model/panels.js";
import { t } from "../../model/text.js";
import { addTheLinesPage } from "./add-the-lines.js";
import { batchGradientPage, hiddenDeltaPage, outputDeltaPage, pointGradientPage } from "./backward.js";
import { costPage, forwardPage } from "./forward.js";
import { gradientCheckPage } from "./gradient-check.js";
import { matrixPage } from "./matrices.js";
import { GUIDE_PAGES } from "./matrix-guide.js";
import { forwardAgainPage, wholeEpochPage } from "./outcome.js";
import { truthTablePage } from "./truth-table.js";
import { updatePage } from "./update.js";
import { Walk } from "./walk.js";
import { weightMatricesPage } from "./weight-matrices.js";

/** @type {Record<string, {name: Key, content: (walk: Walk) => Content}>} The phases of a walk, in order. */
const PHASES = {
  forward: { name: "step.phase.forward", content: forwardPage },
  cost: { name: "step.phase.cost", content: costPage },
  delta: { name: "step.phase.delta", content: outputDeltaPage },
  hidden: { name: "step.phase.hidden", content: hiddenDeltaPage },
  derivative: { name: "step.phase.derivative", content: pointGradientPage },
  average: { name: "step.phase.average", content: batchGradientPage },
  update: { name: "step.phase.update", content: updatePage },
  again: { name: "step.phase.again", content: forwardAgainPage },
  epoch: { name: "step.phase.epoch", content: wholeEpochPage },
};

/**
 * @typedef {object} BoardPage
 * @property {"numbers" | "matrices" | "sum" | "weights"} layout
 * @property {Content} content
 * @property {Walk} [walk]
 * @property {{index: number, count: number}} [position] Its place among its view's pages, if there are several.
 * @property {Phase[]} [phases]
 *
 * @typedef {{name: string, firstPage: number, isCurrent: boolean}} Phase
 */

/**
 * Returns the page for a state, or nothing where the board is not shown.
 * @param {State} state
 * @param {Row | undefined} ownRow The numbers for a student's own point, if they follow it.
 * @returns {BoardPage | undefined}
 */
export function pageFor(state, ownRow) {
  const { setup, focus, trace, points } = state;
  const { view, part = 0 } = focus;
  if (!showsBoard(state)) return undefined;
  if (view === "guide")
    return { layout: "matrices", content: GUIDE_PAGES[part](), position: { index: part, count: GUIDE_PAGES.length } };
  if (view === "truth") return { layout: "matrices", content: truthTablePage(state) };
  if (view === "sum") {
    const { count, ...content } = addTheLinesPage(state);
    return { layout: "sum", content, position: { index: part, count } };
  }
  if (!trace) return { layout: "weights", content: weightMatricesPage(state) };

  const walk = new Walk({ setup, focus, trace, points }, ownRow);
  const check = focus.check && gradientCheckPage(walk, focus.check);
  const position = { index: focus.page ?? 0, count: trace.pages.length };
  if (view === "matrices")
    return {
      layout: "matrices",
      walk,
      position,
      content: check ? { ...check, sideFigure: undefined } : matrixPage(walk),
    };
  const content = check ?? PHASES[walk.page.phase].content(walk);
  return { layout: "numbers", walk, position, content, phases: phasesOf(walk) };
}

/** @param {Walk} walk */
function phasesOf({ trace, page, isMean }) {
  return Object.entries(PHASES)
    .map(([phase, { name }]) => ({
      name: t(phase === "average" && !isMean ? "step.phase.sum" : name),
      firstPage: trace.pages.findIndex((each) => each.phase === phase),
      isCurrent: phase === page.phase,
    }))
    .filter(({ firstPage }) => firstPage >= 0);
}
