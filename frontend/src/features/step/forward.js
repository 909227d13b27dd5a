/**
 * The pages on which a point goes forward to its cost.
 * @import {Neuron, Slide, Walk} from "./walk.js"
 */
import { realFigure } from "../../model/legend.js";
import { linesOf } from "../../model/network.js";
import { figure } from "../../model/notation.js";
import { readPoint } from "../../model/state.js";
import { activationCurves } from "./activations.js";
import { layerLedger } from "./ledger.js";
import { equation, f, fraction, joined } from "./math.js";
import { classWord, FUNCTIONS } from "./walk.js";

// Past this cost, the answer is too near 0 or 1 for its digits to give its logarithm.
const SURE_AND_WRONG = 15;

/**
 * @param {Walk} walk
 * @returns {Slide}
 */
export function forward(walk) {
  const neuron = walk.subject;
  const terms = neuron.weights.map((index) => walk.weight(index));
  const sum = equation(
    neuron.symbol("sum"),
    joined(
      terms.map((term) => (term.i < 0 ? term.symbol() : f`${term.symbol()}${term.inputSymbol()}`)),
      "+",
    ),
    joined(
      terms.map(({ i, value, input }) => (i < 0 ? value : f`${value}·${input}`)),
      "+",
    ),
    neuron.z,
  );
  const isOutput = neuron.l === walk.outputLayer;
  return {
    title: isOutput
      ? "Forward: the output"
      : `Forward: neuron ${neuron.j + 1}${walk.outputLayer > 1 ? ` of layer ${neuron.l + 1}` : ""}`,
    work: [sum, squeeze(walk, neuron), ...layerLedger(walk, "output")],
    caption: isOutput ? verdict(walk) : `${sideOf(walk, neuron)} ${curveOf(neuron)}`,
    beside: activationCurves(walk, neuron),
    weights: neuron.weights,
    nodes: [neuron.key],
    line: neuron.tint,
    note: `${neuron.names.output} = ${figure(neuron.a)}`,
  };
}

/** @param {Walk} walk */
function softmaxTotal(walk) {
  return joined(
    walk.layer(walk.outputLayer).map(({ z }) => f`exp(${z})`),
    "+",
  );
}

/**
 * @param {Walk} walk
 * @param {Neuron} neuron
 */
function squeeze(walk, { symbol, activation, z, a }) {
  const { name } = FUNCTIONS[activation];
  if (activation === "linear") return equation(symbol("output"), symbol("sum"), a);
  if (activation !== "softmax") return equation(symbol("output"), f`${name}(${symbol("sum")})`, f`${name}(${z})`, a);
  return equation(
    symbol("output"),
    fraction(f`exp(${symbol("sum")})`, "Σ exp(u)"),
    f`exp(${z})/(${softmaxTotal(walk)})`,
    a,
  );
}

/**
 * @param {Walk} walk
 * @param {Neuron} neuron
 */
function sideOf({ shape, trace, row }, { l, j, z, names }) {
  const line = l === 0 ? linesOf(shape, trace.before)[j] : undefined;
  // The plot draws the lines where x₃ is 1.
  const isDrawn =
    line && (line.a !== 0 || line.b !== 0) && (!shape.features.includes("x3") || readPoint(row.point).x3 === 1);
  if (!isDrawn) return "The neuron weighs its inputs and adds them up.";
  if (z === 0) return `P lies on line ${j + 1}, so ${names.sum} is 0.`;
  return `P lies on the ${z > 0 ? "positive" : "negative"} side of line ${j + 1}, so ${names.sum} is ${z > 0 ? "above" : "below"} 0, and more so the further P is from it.`;
}

/** @param {Neuron} neuron */
function curveOf({ activation, saturated, names }) {
  if (activation === "linear") return "It passes its sum on as it is.";
  if (!saturated) return `Its curve turns ${names.sum} into ${names.output}.`;
  return activation === "relu"
    ? "Here its curve is flat: the neuron is off."
    : "Here its curve is nearly flat: the neuron is saturated.";
}

/** @param {Walk} walk */
function verdict({ setup, shape, output, row }) {
  const { y } = readPoint(row.point);
  if (shape.output === "linear") {
    const [answer, truth] = [output.a, y].map((value) => realFigure(setup, "y", value));
    const unscaled = setup.legend ? ` In the table's own units, these are ${answer} and ${truth}.` : "";
    return `The network answers ${figure(output.a)}, and the true value is ${figure(y)}.${unscaled}`;
  }
  const { z } = row.layers[output.l];
  const sums = z.length > 1 ? z : [0, output.z];
  const said = sums.indexOf(Math.max(...sums));
  const how =
    z.length > 1
      ? `Each class has a sum, and softmax shares 1 out among them. Here ${output.names.output} is the share of P's class.`
      : "The output adds its inputs up and squeezes the sum.";
  const says = sums.lastIndexOf(sums[said]) === said ? "It says" : "It is a tie, which counts as";
  return `${how} ${says} ${classWord(setup, said)}, ${said === y ? "and" : "but"} P is ${classWord(setup, y)}.`;
}

/** @param {Walk} walk */
function costSides(walk) {
  const { output, row, trace } = walk;
  const [a, y] = [output.names.output, row.targets[output.j]];
  if (trace.training.loss === "squared") {
    const half = () => fraction("1", "2");
    return [f`${half()}(${a} − y)²`, f`${half()}(${output.a} − ${y})²`];
  }
  const [symbols, numbers] = [a, output.a].map((answer) => (y === 0 ? f`−ln(1 − ${answer})` : f`−ln ${answer}`));
  if (row.costs[0] < SURE_AND_WRONG) return [symbols, numbers];
  if (output.activation === "softmax") return [symbols, f`ln(${softmaxTotal(walk)}) − ${output.z}`];
  return [symbols, f`ln(1 + exp(${Math.abs(output.z)}))`];
}

/**
 * @param {Walk} walk
 * @returns {Slide}
 */
export function cost(walk) {
  const { shape, output, row, trace } = walk;
  const rule =
    trace.training.loss === "squared"
      ? "The cost is half the square of the miss."
      : `The cost is 0 for a sure right answer, ln ${Math.max(shape.outputs, 2)} for chance, and huge for a sure wrong one.`;
  const whole =
    trace.frames[0].total > 1
      ? ` The ${walk.isMean ? "mean" : "sum"} over ${walk.allPoints} is ${figure(trace.costs[0])}.`
      : "";
  return {
    title: "The cost of P",
    work: [equation("Cₚ", ...costSides(walk), row.costs[0])],
    caption: rule + whole,
    beside: activationCurves(walk, output),
    weights: [],
    nodes: [output.key],
    note: `cost ${figure(row.costs[0])}`,
  };
}
