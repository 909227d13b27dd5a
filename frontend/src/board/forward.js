/**
 * The pages on which a point goes forward: before the update, and again after it.
 * @import {Neuron, Slide, Walk} from "./walk.js"
 */
import { beforeAndAfter, CLASS_NAMES, figure, namesOf, tintOf } from "../model/words.js";
import { activationCurves } from "./activations.js";
import { layerLedger, ledger } from "./ledger.js";
import { digits, equation, f, fraction, joined } from "./math.js";
import { FUNCTIONS } from "./walk.js";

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
    work: [sum, squeeze(neuron), ...layerLedger(walk, "output")],
    caption: isOutput ? verdict(walk) : sideOf(walk, neuron),
    beside: activationCurves(walk, neuron),
    weights: neuron.weights,
    nodes: [neuron.key],
    line: neuron.tint,
    note: `${neuron.names.output} = ${figure(neuron.a)}`,
  };
}

/** @param {Neuron} neuron */
function squeeze({ symbol, activation, z, a }) {
  const { name } = FUNCTIONS[activation];
  if (activation === "linear") return equation(symbol("output"), symbol("sum"), a);
  if (activation === "softmax") return equation(symbol("output"), fraction(f`exp(${symbol("sum")})`, "Σ exp(u)"), a);
  return equation(symbol("output"), f`${name}(${symbol("sum")})`, f`${name}(${z})`, a);
}

/**
 * @param {Walk} walk
 * @param {Neuron} neuron
 */
function sideOf({ shape }, { l, j, z, saturated, names }) {
  const isLine = l === 0 && shape.features.every((feature) => feature.length === 2);
  const where = isLine
    ? `P lies on the ${z >= 0 ? "positive" : "negative"} side of line ${j + 1}, so ${names.sum} is ${z >= 0 ? "above" : "below"} 0, and more so the further P is from it.`
    : "The neuron weighs its inputs and adds them up.";
  return `${where} ${saturated ? "Here its curve is flat: the neuron is saturated." : `Its curve turns ${names.sum} into ${names.output}.`}`;
}

/** @param {Walk} walk */
function verdict({ shape, output, row }) {
  const y = row.point[4];
  if (shape.output === "linear") return `The network answers ${figure(output.a)}, and the true value is ${figure(y)}.`;
  const { z } = row.layers[output.l];
  const said = z.length > 1 ? z.indexOf(Math.max(...z)) : Number(output.z > 0);
  const [answer, truth] = [said, y].map((kind) => CLASS_NAMES[kind].toLowerCase());
  return `The output adds its inputs up and squeezes the sum. It says ${answer}, ${said === y ? "and" : "but"} P is ${truth}.`;
}

/**
 * @param {Walk} walk
 * @returns {Slide}
 */
export function cost(walk) {
  const { output, row, trace } = walk;
  const [a, y] = [output.names.output, row.targets[output.j]];
  const half = () => fraction("1", "2");
  let sides = [f`−ln ${a}`, f`−ln ${output.a}`];
  if (y === 0) sides = [f`−ln(1 − ${a})`, f`−ln(1 − ${output.a})`];
  if (trace.training.loss === "squared") sides = [f`${half()}(${a} − y)²`, f`${half()}(${output.a} − ${y})²`];
  const rule =
    trace.training.loss === "squared"
      ? "The cost is half the square of the miss."
      : "The cost is 0 for a sure right answer, ln 2 for a coin toss, and huge for a sure wrong one.";
  const whole =
    trace.frames[0].total > 1
      ? ` The ${walk.isMean ? "mean" : "sum"} over all points is ${figure(trace.costs[0])}.`
      : "";
  return {
    title: "The cost of P",
    work: [equation("Cₚ", ...sides, row.costs[0])],
    caption: rule + whole,
    beside: activationCurves(walk, output),
    weights: [],
    nodes: [output.key],
    note: `cost ${figure(row.costs[0])}`,
  };
}

/** @param {Walk["trace"]} trace */
function whyItRose({ training, penalty, batches }) {
  if (penalty) return "the step overshot, or gave up some cost for a smaller penalty";
  if (batches > 1) return "the step overshot, or suited one batch and not the rest";
  if (training.optimizer !== "sgd") return "the step overshot, or momentum carried it uphill";
  return "the step overshot, which a smaller η would prevent";
}

/**
 * @param {Walk} walk
 * @returns {Slide}
 */
export function again(walk) {
  const { shape, row, trace, output } = walk;
  const count = shape.hidden.reduce((sum, neurons) => sum + neurons, 0);
  const entries = row.again.flatMap(({ z, a }, l) =>
    z.flatMap((_, j) => {
      if (l < walk.outputLayer && count > 4) return [];
      const [names, tint] = [namesOf(shape, l, j), tintOf(shape, l, j)];
      return [
        { name: names.sum, tint, text: beforeAndAfter(row.layers[l].z[j], z[j]) },
        { name: names.output, tint, text: beforeAndAfter(row.layers[l].a[j], a[j]) },
      ];
    }),
  );
  const [before, , after] = trace.costs;
  const work = [equation("C", digits(beforeAndAfter(before, after))), ledger("P's values, before and after", entries)];
  const own = trace.frames[0].total > 1 ? ` P's own: ${beforeAndAfter(row.costs[0], row.costs[1])}.` : "";
  const outcome =
    after < before
      ? "The cost fell."
      : after > before
        ? `The cost rose: ${whyItRose(trace)}.`
        : "The cost did not move.";
  const rest = trace.batch < trace.batches ? " The epoch's other batches have had their turn too." : "";
  return {
    title: "Forward again",
    work,
    caption: outcome + own + rest,
    beside: activationCurves(walk, undefined, row.again),
    note: `${output.names.output} = ${figure(row.again[output.l].a[output.j])}`,
  };
}
