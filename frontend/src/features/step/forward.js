/**
 * The pages on which a point goes forward to its cost.
 * @import {Key} from "../../model/text.js"
 * @import {Setup} from "../../model/protocol.js"
 * @import {Caption, Content} from "./content.js"
 * @import {Neuron, Walk} from "./walk.js"
 */
import { isScaled, realFigure } from "../../model/legend.js";
import { cutOf, isCurve, linesOf, movedThreshold } from "../../model/network.js";
import { figure, plain } from "../../model/notation.js";
import { readPoint } from "../../model/state.js";
import { t } from "../../model/text.js";
import { activationPlots } from "./activation-plots.js";
import { bySign } from "./by-sign.js";
import { equation, fraction, joined, math } from "./mathml.js";
import { layerList } from "./value-list.js";
import { FUNCTIONS } from "./walk.js";

// Past this cost, the answer is too near 0 or 1 for its digits to give its logarithm.
const MAX_COST_FROM_ANSWER = 15;

/**
 * The sentences that name a class: one for a class that a table has named, and one for each colour.
 * @typedef {{named: Key, byColour: Key[]}} ClassSentences
 * @type {Record<"answer" | "tie" | "right" | "wrong", ClassSentences>}
 */
const CLASS_SENTENCES = {
  answer: {
    named: "step.answer.named",
    byColour: ["step.answer.orange", "step.answer.blue", "step.answer.green", "step.answer.purple"],
  },
  // A tie goes to the first of its classes, which is never the last colour.
  tie: {
    named: "step.tie.named",
    byColour: ["step.tie.orange", "step.tie.blue", "step.tie.green"],
  },
  right: {
    named: "step.right.named",
    byColour: ["step.right.orange", "step.right.blue", "step.right.green", "step.right.purple"],
  },
  wrong: {
    named: "step.wrong.named",
    byColour: ["step.wrong.orange", "step.wrong.blue", "step.wrong.green", "step.wrong.purple"],
  },
};

/**
 * @param {Walk} walk
 * @returns {Content}
 */
export function forwardPage(walk) {
  const neuron = walk.subject;
  const terms = neuron.weights.map((index) => walk.weight(index));
  const sum = equation(
    neuron.symbol("sum"),
    joined(
      terms.map((term) => (term.isBias ? term.symbol() : math`${term.symbol()}${term.inputSymbol()}`)),
      "+",
    ),
    joined(
      terms.map(({ isBias, value, input }) => (isBias ? value : math`${value}·${input}`)),
      "+",
    ),
    neuron.z,
  );
  const isOutput = neuron.l === walk.outputLayer;
  return {
    title: isOutput
      ? t("step.forward.titleOutput")
      : t(walk.outputLayer > 1 ? "step.forward.titleInLayer" : "step.forward.title", {
          neuron: neuron.j + 1,
          layer: neuron.l + 1,
        }),
    body: [sum, activationEquation(walk, neuron), ...layerList(walk, "output")],
    caption: isOutput ? outputCaption(walk) : [sumSentence(walk, neuron), activationSentence(neuron)],
    sideFigure: activationPlots(walk, neuron),
    weights: neuron.weights,
    nodes: [neuron.key],
    line: neuron.tint,
    pointLabel: walk.pointLabel(neuron.names.output, neuron.a),
  };
}

/** @param {Walk} walk */
function softmaxDenominator(walk) {
  return joined(
    walk.layer(walk.outputLayer).map(({ z }) => math`exp(${z})`),
    "+",
  );
}

/**
 * @param {Walk} walk
 * @param {Neuron} neuron
 */
function activationEquation(walk, { symbol, activation, z, a }) {
  const { name } = FUNCTIONS[activation];
  if (activation === "linear") return equation(symbol("output"), symbol("sum"), a);
  if (activation !== "softmax")
    return equation(symbol("output"), math`${name}(${symbol("sum")})`, math`${name}(${z})`, a);
  return equation(
    symbol("output"),
    fraction(math`exp(${symbol("sum")})`, "Σ exp(u)"),
    math`exp(${z})/(${softmaxDenominator(walk)})`,
    a,
  );
}

/**
 * Explains a neuron's weighted sum, by the side of its line that P is on if the plot draws that line.
 * @param {Walk} walk
 * @param {Neuron} neuron
 */
function sumSentence({ shape, trace, row }, { l, j, z, names }) {
  const line = l === 0 ? linesOf(shape, trace.before)[j] : undefined;
  // The plot draws the lines where x₃ is 1.
  const isDrawn =
    line && (line.a !== 0 || line.b !== 0) && (!shape.features.includes("x3") || readPoint(row.point).x3 === 1);
  if (!isDrawn) return t(l === 0 && shape.features.length === 1 ? "step.forward.weighsOne" : "step.forward.weighs");
  const key = bySign(z, {
    negative: "step.forward.negativeSide",
    zero: "step.forward.onLine",
    positive: "step.forward.positiveSide",
  });
  return t(key, { line: j + 1, sum: names.sum });
}

/** @param {Neuron} neuron */
function activationSentence({ activation, saturated, names }) {
  if (activation === "linear") return t("step.forward.linear");
  if (!saturated) return t("step.forward.curve", { sum: names.sum, output: names.output });
  return t(activation === "relu" ? "step.forward.off" : "step.forward.saturated");
}

/**
 * Compares the network's answer with the truth.
 * @param {Walk} walk
 * @returns {Caption}
 */
function outputCaption({ setup, shape, output, row }) {
  const { y } = readPoint(row.point);
  if (shape.output === "linear") {
    const [answer, truth] = [output.a, y].map((value) => realFigure(setup, "y", value));
    return [
      t("step.forward.regression", { answer: figure(output.a), truth: figure(y) }),
      isCurve(shape) && t("step.forward.onCurve"),
      isScaled(setup) && t("step.forward.realUnits", { answer, truth }),
    ];
  }
  const { z } = row.layers[output.l];
  const sums = z.length > 1 ? z : [cutOf(shape), output.z];
  const threshold = movedThreshold(shape);
  const predicted = sums.indexOf(Math.max(...sums));
  const isTie = sums.lastIndexOf(sums[predicted]) !== predicted;
  return [
    z.length > 1 ? t("step.forward.softmax", { output: output.names.output }) : t("step.forward.output"),
    threshold !== undefined && t("step.forward.threshold", { threshold: plain(threshold) }),
    classSentence(isTie ? CLASS_SENTENCES.tie : CLASS_SENTENCES.answer, setup, predicted),
    classSentence(predicted === y ? CLASS_SENTENCES.right : CLASS_SENTENCES.wrong, setup, y),
  ];
}

/**
 * @param {ClassSentences} sentences
 * @param {Setup} setup
 * @param {number} kind
 */
function classSentence({ named, byColour }, { legend }, kind) {
  const name = legend?.classes?.[kind];
  return name === undefined ? t(byColour[kind]) : t(named, { name });
}

/** @param {Walk} walk */
function costSides(walk) {
  const { output, row, trace } = walk;
  const [a, y] = [output.names.output, row.targets[output.j]];
  if (trace.training.loss === "squared") {
    const half = () => fraction("1", "2");
    return [math`${half()}(${a} − y)²`, math`${half()}(${output.a} − ${y})²`];
  }
  const [symbols, numbers] = [a, output.a].map((answer) => (y === 0 ? math`−ln(1 − ${answer})` : math`−ln ${answer}`));
  if (row.costs[0] < MAX_COST_FROM_ANSWER) return [symbols, numbers];
  if (output.activation === "softmax") return [symbols, math`ln(${softmaxDenominator(walk)}) − ${output.z}`];
  return [symbols, math`ln(1 + exp(${Math.abs(output.z)}))`];
}

/**
 * @param {Walk} walk
 * @returns {Content}
 */
export function costPage(walk) {
  const { shape, output, row, trace } = walk;
  return {
    title: t("step.cost.title"),
    body: [equation("Cₚ", ...costSides(walk), row.costs[0])],
    caption: [
      trace.training.loss === "squared"
        ? t("step.cost.squared")
        : t("step.cost.crossEntropy", { classes: Math.max(shape.outputs, 2) }),
      isCurve(shape) && t("step.cost.residual", { residual: figure(output.error) }),
      walk.pointCount > 1 && totalCostSentence(walk),
    ],
    sideFigure: activationPlots(walk, output),
    weights: [],
    nodes: [output.key],
    pointLabel: t("step.cost.pointLabel", { cost: figure(row.costs[0]) }),
  };
}

/** @param {Walk} walk */
function totalCostSentence({ trace, pointCount, hasHeldOut, isMean }) {
  const values = { count: pointCount, cost: figure(trace.costs[0]) };
  if (hasHeldOut) return t(isMean ? "step.cost.meanOfTraining" : "step.cost.sumOfTraining", values);
  return t(isMean ? "step.cost.mean" : "step.cost.sum", values);
}
