/**
 * The pages that compare before with after. With mini-batches, one update and the whole epoch are told apart.
 * @import {Piece} from "./math.js"
 * @import {Slide, Walk} from "./walk.js"
 */

import { beforeAndAfter, figure, namesOf, tintOf } from "../../model/notation.js";
import { AFTER_UPDATE, BEFORE_UPDATE, EPOCH_END } from "../../model/walk.js";
import { html } from "../../ui/dom.js";
import { activationCurves } from "./activations.js";
import { ledger, weightLedger } from "./ledger.js";
import { digits, equation, labelled } from "./math.js";
import { precise } from "./precision.js";
import { tableBeside } from "./table.js";

const HIDDEN_LISTED = 4;

/**
 * @param {Piece} name
 * @param {string} text
 * @param {string | false} [label] What is compared, where there could be doubt.
 */
const comparison = (name, text, label) => equation(name, label ? labelled(digits(text), label) : digits(text));

/**
 * Says which way a cost went, as far as its digits show.
 * @param {number} before
 * @param {number} after
 */
function trend(before, after) {
  const [from, to] = beforeAndAfter(before, after).split(" → ");
  if (from === to) return "shows no change";
  return after < before ? "fell" : "rose";
}

/**
 * Says why an update raised the cost of its own batch. The gradient tells whether it set off downhill.
 * @param {Walk} walk
 */
function whyItRose({ trace, penaltyName, isFirstUpdate }) {
  const slope = trace.gradient.reduce((sum, gradient, k) => sum + gradient * trace.change[k], 0);
  if (slope < 0) return "The step set off downhill, and overshot.";
  const hasMemory = trace.training.optimizer !== "sgd" && !isFirstUpdate;
  const causes = [...(penaltyName ? ["the penalty"] : []), ...(hasMemory ? ["the earlier gradients"] : [])];
  return `The step was led uphill by ${causes.join(" or ")}.`;
}

/**
 * @param {Walk} walk
 * @returns {Slide}
 */
export function again(walk) {
  const { row, trace, output } = walk;
  const [before, after] = [trace.costs[BEFORE_UPDATE], trace.costs[AFTER_UPDATE]];
  const costs = [comparison("C", beforeAndAfter(before, after), walk.isBatched && walk.allPoints)];
  const outcome = trend(before, after);
  const sentences = [];
  if (trace.batched) {
    const [own, ownAfter] = trace.batched.batchCosts;
    costs.unshift(comparison(walk.costName, beforeAndAfter(own, ownAfter), `batch ${trace.batch} alone`));
    sentences.push(`With this one update the batch's cost ${trend(own, ownAfter)}, and the whole cost ${outcome}.`);
    if (trend(own, ownAfter) === "rose") sentences.push(whyItRose(walk));
  } else if (walk.isBatched) {
    sentences.push(`With this one update the whole cost ${outcome}.`);
  } else {
    sentences.push(`The cost ${outcome}.`, ...(outcome === "rose" ? [whyItRose(walk)] : []));
  }
  if (trace.frames[0].total > 1) sentences.push(`P's own: ${beforeAndAfter(row.costs[0], row.costs[1])}.`);
  return {
    title: "Forward again",
    work: [html("div", { class: "steps" }, ...costs), ledger("P's values, before and after", valuesOf(walk))],
    caption: sentences.join(" "),
    beside: activationCurves(walk, undefined, row.again),
    note: `${output.names.output} = ${figure(row.again[output.l].a[output.j])}`,
  };
}

/** @param {Walk} walk */
function valuesOf({ shape, row, outputLayer }) {
  const hiddenCount = shape.hidden.reduce((sum, neurons) => sum + neurons, 0);
  return row.again.flatMap(({ z, a }, l) =>
    z.flatMap((_, j) => {
      if (l < outputLayer && hiddenCount > HIDDEN_LISTED) return [];
      const [names, tint] = [namesOf(shape, l, j), tintOf(shape, l, j)];
      return [
        { name: names.sum, tint, text: beforeAndAfter(row.layers[l].z[j], z[j]) },
        { name: names.output, tint, text: beforeAndAfter(row.layers[l].a[j], a[j]) },
      ];
    }),
  );
}

/**
 * The last page of an epoch of several batches, which answers a question about a weight.
 * @param {Walk} walk
 * @returns {Slide}
 */
export function wholeEpoch(walk) {
  const { chosen, trace } = walk;
  const { startCost, startWeights, epochChange } = /** @type {NonNullable<typeof trace.batched>} */ (trace.batched);
  const journey = (/** @type {number} */ k) => beforeAndAfter(startWeights[k], startWeights[k] + epochChange[k]);
  const [endCost, change] = [trace.costs[EPOCH_END], epochChange[chosen.index]];
  const moved = change === 0 ? "stayed the same" : `${change > 0 ? "rose" : "fell"} by ${figure(Math.abs(change))}`;
  const span = `from ${walk.words.epoch} ${trace.epoch} to ${trace.epoch + 1}`;
  return {
    title: `The whole ${walk.words.epoch}`,
    work: [
      html(
        "div",
        { class: "steps" },
        comparison("C", beforeAndAfter(startCost, endCost), span),
        comparison(chosen.symbol(), journey(chosen.index), span),
      ),
      weightLedger(walk, `The weights ${span}`, journey),
    ],
    caption: `Each of the ${trace.batches} batches has now had its update. Over them all, the ${walk.words.cost} ${trend(startCost, endCost)}, and ${chosen.name} ${moved}.`,
    beside: tableBeside(
      "The cost on the way",
      ["When", "C"],
      ["At the start", `Before batch ${trace.batch}`, `After batch ${trace.batch}`, "At the end"].map((name, k) => ({
        name,
        cells: [figure([startCost, ...trace.costs][k])],
      })),
    ),
  };
}

/**
 * The matrix view's last page.
 * @param {Walk} walk
 * @returns {Slide}
 */
export function iterationResult(walk) {
  const { trace, words } = walk;
  const [before, after, end] = trace.costs.map((cost) => precise(cost, 6));
  const ownUpdate = comparison("C", `${before} → ${after}`, walk.isBatched && `by batch ${trace.batch}'s update`);
  if (trace.batched) {
    const { title, work, caption } = wholeEpoch(walk);
    return { title, work: [ownUpdate, work[0]], caption };
  }
  const rule = trace.training.loss === "squared" ? "half of each point's squared miss" : "each point's cross-entropy";
  const meaning = `The ${words.cost} C ${walk.isMean ? "averages" : "adds up"} ${rule}.`;
  const rest = walk.isBatched
    ? `After all ${trace.batches} batches it is ${end}.`
    : "Each equation of this iteration lies on the pages before.";
  return { title: `The ${words.cost}, before and after`, work: [ownUpdate], caption: `${meaning} ${rest}` };
}
