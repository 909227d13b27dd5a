/**
 * An epoch as equations of matrices, with a row for each point.
 * @import {Key} from "../../model/text.js"
 * @import {Caption, Content} from "./content.js"
 * @import {Matrix, Operation} from "./matrix-equation.js"
 * @import {Walk} from "./walk.js"
 */

import { plain } from "../../model/notation.js";
import { t } from "../../model/text.js";
import { derivativeName, layerMatrices } from "./layer-matrices.js";
import { applied, elementwise, matrixEquation, product, softmaxByRow, transposed } from "./matrix-equation.js";
import { iterationResultPage } from "./outcome.js";
import { penaltySentence } from "./update.js";
import { FUNCTIONS, x3ActsAsBias } from "./walk.js";

// A matrix with more columns than this gets fewer decimals.
const MAX_COLUMNS_IN_FULL = 5;

/**
 * @typedef {ReturnType<typeof layerMatrices>} Layer
 * @typedef {{result: Matrix, operation: Operation, caption: Caption}} Calculation
 */

/** @type {Record<string, (walk: Walk, layer: Layer) => Calculation>} */
const PHASES = { sums, outputs, errors, slopes, deltas, updates, weights: newWeights };

/**
 * The sentences that say what an optimiser makes its step from. A recording from the first release does not
 * tell the first update from later ones, and gets the sentence that claims neither.
 * @type {Record<string, Record<"alone" | "withPenalty", Record<"first" | "later" | "unknown", Key>>>}
 */
const OPTIMIZER_SENTENCES = {
  momentum: {
    alone: {
      first: "matrices.momentum.first",
      later: "matrices.momentum.later",
      unknown: "matrices.momentum.unknown",
    },
    withPenalty: {
      first: "matrices.momentum.firstWithPenalty",
      later: "matrices.momentum.laterWithPenalty",
      unknown: "matrices.momentum.unknownWithPenalty",
    },
  },
  adam: {
    alone: {
      first: "matrices.adam.first",
      later: "matrices.adam.later",
      unknown: "matrices.adam.unknown",
    },
    withPenalty: {
      first: "matrices.adam.firstWithPenalty",
      later: "matrices.adam.laterWithPenalty",
      unknown: "matrices.adam.unknownWithPenalty",
    },
  },
};

/**
 * @param {Walk} walk
 * @returns {Content}
 */
export function matrixPage(walk) {
  const { page, shape } = walk;
  if (page.phase === "result") return iterationResultPage(walk);
  const { result, operation, caption } = PHASES[page.phase](walk, layerMatrices(walk, page.layer));
  const widest = Math.max(shape.features.length + Number(shape.bias), ...shape.hidden);
  const neurons = walk.layer(page.layer);
  const errorComesBack = page.phase === "errors" && page.layer < walk.outputLayer;
  const usesWeights = ["sums", "updates", "weights"].includes(page.phase);
  return {
    ...matrixEquation(result, operation, widest > MAX_COLUMNS_IN_FULL ? 3 : 6),
    title: result.label,
    caption: [...caption, page.phase !== "weights" && rowsShownSentence(walk)],
    nodes: neurons.map(({ key }) => key),
    weights: neurons.flatMap((neuron) =>
      errorComesBack ? walk.weightsLeaving(neuron).map(({ index }) => index) : usesWeights ? neuron.weights : [],
    ),
  };
}

/**
 * Says which points have a row, unless they all do.
 * @param {Walk} walk
 */
function rowsShownSentence({ focus, trace, isBatched }) {
  const [skipped, shown] = [focus.row ?? 0, trace.rows?.length ?? 0];
  if (shown >= trace.batchSize) return undefined;
  const values = { first: skipped + 1, last: skipped + shown, count: trace.batchSize };
  return t(isBatched ? "matrices.rowsShownOfBatch" : "matrices.rowsShown", values);
}

/** @type {typeof PHASES[string]} */
function sums({ page, shape, points }, layer) {
  return {
    result: layer.sums,
    operation: product(layer.inputs, layer.weights),
    caption: [
      t("matrices.sums.caption"),
      page.layer === 0 && x3ActsAsBias(shape, points) && t("matrices.sums.x3AsBias"),
    ],
  };
}

/** @type {typeof PHASES[string]} */
function outputs({ subject: { activation } }, layer) {
  if (activation === "softmax") {
    return { result: layer.outputs, operation: softmaxByRow(layer.sums), caption: [t("matrices.outputs.softmax")] };
  }
  const { name } = FUNCTIONS[activation];
  return {
    result: layer.outputs,
    operation: applied(name, layer.sums),
    caption: [name ? t("matrices.outputs.function", { function: name }) : t("matrices.outputs.linear")],
  };
}

/** @type {typeof PHASES[string]} */
function errors(walk, { errors: result, outputs, targets, sign }) {
  if (walk.page.layer === walk.outputLayer) {
    return sign > 0
      ? { result, operation: elementwise(outputs, "−", targets), caption: [t("matrices.errors.outputLessTarget")] }
      : { result, operation: elementwise(targets, "−", outputs), caption: [t("matrices.errors.targetLessOutput")] };
  }
  const next = layerMatrices(walk, walk.page.layer + 1);
  // The row of biases is left out, because no error goes back along a bias.
  const neuronCount = outputs.values[0].length;
  const weights = {
    ...next.weights,
    values: next.weights.values.slice(0, neuronCount),
    rows: next.weights.rows?.slice(0, neuronCount),
  };
  return { result, operation: product(next.deltas, transposed(weights)), caption: [t("matrices.errors.hidden")] };
}

/** @type {typeof PHASES[string]} */
function slopes({ subject }, layer) {
  return {
    result: layer.slopes,
    operation: applied(derivativeName(subject.activation), layer.sums),
    caption: [t("matrices.slopes.caption")],
  };
}

/** @type {typeof PHASES[string]} */
function deltas({ page, outputLayer, trace }, layer) {
  if (page.layer === outputLayer && trace.training.loss === "cross-entropy") {
    const operation = { ...applied("", layer.errors), parts: [layer.errors] };
    return { result: layer.deltas, operation, caption: [t("matrices.deltas.crossEntropy")] };
  }
  return {
    result: layer.deltas,
    operation: elementwise(layer.slopes, "⊙", layer.errors),
    caption: [t("matrices.deltas.caption")],
  };
}

/**
 * In gradient descent with no penalty, the product times η is the update. Otherwise this page stops at the gradient.
 * @type {typeof PHASES[string]}
 */
function updates({ trace, penaltyNorm, isMean }, layer) {
  const includesRate = trace.training.optimizer === "sgd" && !penaltyNorm;
  const count = trace.batchSize;
  const factors = [...(includesRate ? [plain(trace.training.rate)] : []), ...(isMean ? [`1/${count}`] : [])];
  const options = { factor: factors.join(" × "), hasMoreRows: count > layer.deltas.values.length };
  const sentence = includesRate
    ? t(isMean ? "matrices.updates.mean" : "matrices.updates.sum", { count })
    : t(isMean ? "matrices.gradient.mean" : "matrices.gradient.sum", { count });
  return {
    result: includesRate ? layer.updates : layer.gradient,
    operation: product(transposed(layer.inputs), layer.deltas, options),
    caption: [sentence],
  };
}

/** @type {typeof PHASES[string]} */
function newWeights(walk, layer) {
  const { terms, sentence } = updateTerms(walk, layer);
  const values = { layer: walk.page.layer + 1 };
  const old = { ...layer.weights, label: t("matrices.label.oldWeights", values) };
  return {
    result: layer.byWeight(t("matrices.label.newWeights", values), walk.trace.after),
    operation: elementwise(old, layer.sign < 0 ? "+" : "−", ...terms),
    caption: [t(layer.sign < 0 ? "matrices.weights.added" : "matrices.weights.subtracted"), sentence],
  };
}

/**
 * Returns the matrices that change the old weights, and what must be said of them.
 * @param {Walk} walk
 * @param {Layer} layer
 * @returns {{terms: Matrix[], sentence?: string}}
 */
function updateTerms({ trace, penaltyNorm: norm, updateOrder }, { updates, byWeight, sign }) {
  const { optimizer, rate } = trace.training;
  if (optimizer !== "sgd") {
    const label = t(optimizer === "adam" ? "matrices.label.adamStep" : "matrices.label.momentumStep");
    const { alone, withPenalty } = OPTIMIZER_SENTENCES[optimizer];
    return {
      terms: [{ ...updates, label }],
      sentence: norm ? t(withPenalty[updateOrder], { norm }) : t(alone[updateOrder]),
    };
  }
  if (!norm || !trace.penalty) return { terms: [updates] };
  const gradientLabel = t(sign < 0 ? "matrices.label.scaledNegativeGradient" : "matrices.label.scaledGradient");
  const penaltyLabel = t(sign < 0 ? "matrices.label.scaledNegativePenalty" : "matrices.label.scaledPenalty", { norm });
  return {
    terms: [byWeight(gradientLabel, trace.gradient, sign * rate), byWeight(penaltyLabel, trace.penalty, sign * rate)],
    sentence: penaltySentence(norm),
  };
}
