/**
 * The pages that compare before with after. With mini-batches, one update and the whole epoch are told apart.
 * @import {Key} from "../../model/text.js"
 * @import {Caption, Content} from "./content.js"
 * @import {Piece} from "./mathml.js"
 * @import {Walk} from "./walk.js"
 */

import { beforeAndAfter, figure, namesOf, tintOf } from "../../model/notation.js";
import { t } from "../../model/text.js";
import { AFTER_UPDATE, BEFORE_UPDATE, EPOCH_END } from "../../model/walk.js";
import { html } from "../../ui/dom.js";
import { activationPlots } from "./activation-plots.js";
import { bySign } from "./by-sign.js";
import { equation, labelled, verbatim } from "./mathml.js";
import { precise } from "./precision.js";
import { sideTable } from "./side-table.js";
import { valueList, weightList } from "./value-list.js";

const MAX_HIDDEN_LISTED = 4;

/** @typedef {"fell" | "same" | "rose"} Trend */

/** @type {Record<"cost" | "wholeCost" | "epochCost" | "epochError", Record<Trend, Key>>} */
const TREND_SENTENCES = {
  cost: { fell: "step.again.costFell", same: "step.again.costSame", rose: "step.again.costRose" },
  wholeCost: { fell: "step.again.wholeFell", same: "step.again.wholeSame", rose: "step.again.wholeRose" },
  epochCost: { fell: "step.epoch.costFell", same: "step.epoch.costSame", rose: "step.epoch.costRose" },
  epochError: { fell: "step.epoch.errorFell", same: "step.epoch.errorSame", rose: "step.epoch.errorRose" },
};

/** @type {Record<Trend, Record<Trend, Key>>} By the trend of the batch's cost, and then that of the whole cost. */
const BATCH_TREND_SENTENCES = {
  fell: {
    fell: "step.again.batchFellWholeFell",
    same: "step.again.batchFellWholeSame",
    rose: "step.again.batchFellWholeRose",
  },
  same: {
    fell: "step.again.batchSameWholeFell",
    same: "step.again.batchSameWholeSame",
    rose: "step.again.batchSameWholeRose",
  },
  rose: {
    fell: "step.again.batchRoseWholeFell",
    same: "step.again.batchRoseWholeSame",
    rose: "step.again.batchRoseWholeRose",
  },
};

/**
 * @param {Piece} name
 * @param {string} text
 * @param {string | false} [label] What is compared, where there could be doubt.
 */
const comparison = (name, text, label) => equation(name, label ? labelled(verbatim(text), label) : verbatim(text));

/**
 * Returns which way a cost went, as far as its digits on the screen show.
 * @param {number} before
 * @param {number} after
 */
function trend(before, after) {
  const [from, to] = beforeAndAfter(before, after).split(" → ");
  if (from === to) return "same";
  return after < before ? "fell" : "rose";
}

/**
 * Says why an update raised the cost of its own batch. The gradient tells whether it set off downhill.
 * @param {Walk} walk
 */
function whyCostRose({ trace, penaltyNorm, updateOrder }) {
  const slope = trace.gradient.reduce((sum, gradient, k) => sum + gradient * trace.change[k], 0);
  if (slope < 0) return t("step.again.overshot");
  if (!penaltyNorm) return t("step.again.uphillByMemory");
  const hasMemory = trace.training.optimizer !== "sgd" && updateOrder !== "first";
  return t(hasMemory ? "step.again.uphillByEither" : "step.again.uphillByPenalty");
}

/**
 * @param {Walk} walk
 * @returns {Content}
 */
export function forwardAgainPage(walk) {
  const { row, trace, output, pointCount } = walk;
  const allPoints = t(walk.hasHeldOut ? "step.again.allTrainingPoints" : "step.again.allPoints", { count: pointCount });
  const change = beforeAndAfter(trace.costs[BEFORE_UPDATE], trace.costs[AFTER_UPDATE]);
  const costs = [comparison("C", change, walk.isBatched && allPoints)];
  if (trace.batched) {
    const [before, after] = trace.batched.batchCosts;
    costs.unshift(
      comparison(walk.costSymbol, beforeAndAfter(before, after), t("step.again.batchAlone", { batch: trace.batch })),
    );
  }
  return {
    title: t("step.again.title"),
    body: [html("div", { class: "steps" }, ...costs), valueList(t("step.again.list"), changedValues(walk))],
    caption: [
      ...updateOutcome(walk),
      pointCount > 1 && t("step.again.pointCost", { change: beforeAndAfter(row.costs[0], row.costs[1]) }),
    ],
    sideFigure: activationPlots(walk, undefined, row.again),
    pointLabel: walk.pointLabel(output.names.output, row.again[output.l].a[output.j]),
  };
}

/**
 * Says what one update did to the cost.
 * @param {Walk} walk
 * @returns {Caption}
 */
function updateOutcome(walk) {
  const { costs, batched } = walk.trace;
  const whole = trend(costs[BEFORE_UPDATE], costs[AFTER_UPDATE]);
  if (!walk.isBatched) return [t(TREND_SENTENCES.cost[whole]), whole === "rose" && whyCostRose(walk)];
  // A recording from the first release does not have the batch's own cost.
  if (!batched) return [t(TREND_SENTENCES.wholeCost[whole])];
  const batch = trend(batched.batchCosts[0], batched.batchCosts[1]);
  return [t(BATCH_TREND_SENTENCES[batch][whole]), batch === "rose" && whyCostRose(walk)];
}

/**
 * Returns P's sums and outputs, before the update and after it.
 * @param {Walk} walk
 */
function changedValues({ shape, row, outputLayer }) {
  const hiddenCount = shape.hidden.reduce((sum, neurons) => sum + neurons, 0);
  return row.again.flatMap(({ z, a }, l) =>
    z.flatMap((_, j) => {
      if (l < outputLayer && hiddenCount > MAX_HIDDEN_LISTED) return [];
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
 * @returns {Content}
 */
export function wholeEpochPage(walk) {
  const { chosen, trace, saysIteration, saysError } = walk;
  const { startCost, startWeights, epochChange } = /** @type {NonNullable<typeof trace.batched>} */ (trace.batched);
  const weightChange = (/** @type {number} */ k) => beforeAndAfter(startWeights[k], startWeights[k] + epochChange[k]);
  const [endCost, change] = [trace.costs[EPOCH_END], epochChange[chosen.index]];
  const epochs = { from: trace.epoch, to: trace.epoch + 1 };
  const span = t(saysIteration ? "step.epoch.spanOfIteration" : "step.epoch.span", epochs);
  const moments = [
    t("step.epoch.atStart"),
    t("step.epoch.beforeBatch", { batch: trace.batch }),
    t("step.epoch.afterBatch", { batch: trace.batch }),
    t("step.epoch.atEnd"),
  ];
  const movement = bySign(change, {
    negative: "step.epoch.weightFell",
    zero: "step.epoch.weightSame",
    positive: "step.epoch.weightRose",
  });
  return {
    title: t(saysIteration ? "step.epoch.titleIteration" : "step.epoch.title"),
    body: [
      html(
        "div",
        { class: "steps" },
        comparison("C", beforeAndAfter(startCost, endCost), span),
        comparison(chosen.symbol(), weightChange(chosen.index), span),
      ),
      weightList(walk, t("step.epoch.list", epochs), weightChange),
    ],
    caption: [
      t("step.epoch.batchesDone", { count: trace.batches }),
      t((saysError ? TREND_SENTENCES.epochError : TREND_SENTENCES.epochCost)[trend(startCost, endCost)]),
      t(movement, { weight: chosen.name, amount: figure(Math.abs(change)) }),
    ],
    sideFigure: sideTable(
      t("step.epoch.tableTitle"),
      [t("step.epoch.when"), "C"],
      moments.map((name, k) => ({ name, cells: [figure([startCost, ...trace.costs][k])] })),
    ),
  };
}

/**
 * The matrix view's last page.
 * @param {Walk} walk
 * @returns {Content}
 */
export function iterationResultPage(walk) {
  const { trace, isBatched } = walk;
  const [before, after, end] = trace.costs.map((cost) => precise(cost, 6));
  const label = isBatched && t("matrices.result.byBatch", { batch: trace.batch });
  const ownUpdate = comparison("C", `${before} → ${after}`, label);
  if (trace.batched) {
    const { title, body, caption } = wholeEpochPage(walk);
    return { title, body: [ownUpdate, body[0]], caption };
  }
  return {
    title: t(walk.saysError ? "matrices.result.titleError" : "matrices.result.titleCost"),
    body: [ownUpdate],
    caption: [
      costDefinition(walk),
      isBatched
        ? t("matrices.result.afterBatches", { count: trace.batches, cost: end })
        : t("matrices.result.earlierPages"),
    ],
  };
}

/** @param {Walk} walk */
function costDefinition({ trace, isMean, saysError }) {
  if (trace.training.loss === "squared") {
    if (saysError) return t(isMean ? "matrices.result.errorSquaredMean" : "matrices.result.errorSquaredSum");
    return t(isMean ? "matrices.result.costSquaredMean" : "matrices.result.costSquaredSum");
  }
  if (saysError) return t(isMean ? "matrices.result.errorEntropyMean" : "matrices.result.errorEntropySum");
  return t(isMean ? "matrices.result.costEntropyMean" : "matrices.result.costEntropySum");
}
