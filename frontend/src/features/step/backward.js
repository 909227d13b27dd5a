/**
 * The pages on which the error goes back, and becomes the gradient.
 * @import {Neuron, Slide, Walk} from "./walk.js"
 */
import { counted, figure, plain } from "../../model/notation.js";
import { activationCurves } from "./activations.js";
import { chainOf } from "./chain.js";
import { dotStrip } from "./dots.js";
import { layerLedger, weightLedger } from "./ledger.js";
import { cancelled, equation, f, fraction, joined, partial, tinted, written } from "./math.js";
import { significant } from "./precision.js";
import { FUNCTIONS } from "./walk.js";

const TERMS_SPELLED = 4;
const DOT_DIGITS = 4; // as many as the server sends

/**
 * @param {Walk} walk
 * @returns {Slide}
 */
export function delta(walk) {
  const { output, row, trace } = walk;
  const { output: a, sum: z, delta: name } = output.names;
  const y = row.targets[output.j];
  const { name: squeeze, slope } = FUNCTIONS[output.activation];
  const miss = f`${output.a} − ${written(plain(y))}`;
  let sides = [f`${a} − ${output.target}`, miss];
  let reason = "With softmax and cross-entropy, each output's error is its answer less its target.";
  if (trace.training.loss === "squared") {
    sides = squeeze ? [f`(${a} − y)·${slope(a, z)}`, f`(${miss})·${output.slope}`] : sides;
    reason = squeeze
      ? "With squared error the output's slope stays in, so a sure and wrong answer learns slowly."
      : "The error is the miss.";
  } else if (output.activation === "sigmoid") {
    const cancels = () => cancelled("a(1 − a)");
    sides = [f`${partial("Cₚ", "a")}·σ′(z)`, f`${fraction("a − y", cancels())}·${cancels()}`, ...sides];
    reason = "The factor a(1 − a) cancels, leaving the answer less the truth.";
  }
  const wish =
    output.delta === 0
      ? ""
      : ` It is ${output.delta < 0 ? "negative" : "positive"}, so ${z} should ${output.delta < 0 ? "rise" : "fall"}.`;
  return {
    title: "The output's error",
    work: [equation(name, ...sides, output.delta), ...layerLedger(walk, "delta")],
    caption: reason + wish,
    beside: activationCurves(walk, output),
    weights: [],
    nodes: [output.key],
    note: `${name} = ${figure(output.delta)}`,
  };
}

/**
 * @param {Walk} walk
 * @returns {Slide}
 */
export function hidden(walk) {
  const neuron = walk.subject;
  const routes = walk.leaving(neuron).map((weight) => ({ weight, from: walk.neuron(weight.l, weight.j) }));
  const { output, sum, delta: name } = neuron.names;
  const slope = tinted(FUNCTIONS[neuron.activation].slope(output, sum), neuron.tint);
  const symbols = joined(
    routes.map(({ weight, from }) => f`${from.symbol("delta")}·${weight.symbol()}`),
    "+",
  );
  const numbers = joined(
    routes.map(({ weight, from }) => f`${from.delta}·${weight.value}`),
    "+",
  );
  const work =
    routes.length === 1
      ? [equation(neuron.symbol("delta"), f`${symbols}·${slope}`, f`${numbers}·${neuron.slope}`, neuron.delta)]
      : [
          equation(partial("Cₚ", output), symbols, numbers, neuron.error),
          equation(
            neuron.symbol("delta"),
            f`${partial("Cₚ", output)}·${slope}`,
            f`${neuron.error}·${neuron.slope}`,
            neuron.delta,
          ),
        ];
  return {
    title: `Back to neuron ${neuron.j + 1}${walk.outputLayer > 1 ? ` of layer ${neuron.l + 1}` : ""}`,
    work: [...work, ...layerLedger(walk, "delta")],
    caption: `The error flies back, scaled by ${routes.length > 1 ? "each" : "the"} weight on its way, and arrives as ${figure(neuron.error)}. ${fateOf(neuron)}`,
    beside: activationCurves(walk, neuron),
    weights: routes.map(({ weight }) => weight.index),
    nodes: [neuron.key, ...routes.map(({ from }) => from.key)],
    flight: { neuron, value: neuron.error },
    line: neuron.tint,
    note: `${name} = ${figure(neuron.delta)}`,
  };
}

/** @param {Neuron} neuron */
function fateOf({ activation, saturated }) {
  if (!saturated) return "The slope of its curve says how much gets through.";
  return activation === "relu"
    ? "The neuron is off, so none gets through."
    : "The neuron is saturated, so little gets through.";
}

/**
 * @param {Walk} walk
 * @returns {Slide}
 */
export function derivative(walk) {
  const { chosen, row } = walk;
  const neuron = walk.neuron(chosen.l, chosen.j);
  const pull = row.pulls[chosen.index];
  const sides =
    chosen.i < 0
      ? [neuron.symbol("delta")]
      : [f`${neuron.symbol("delta")}·${chosen.inputSymbol()}`, f`${neuron.delta}·${chosen.input}`];
  const wish =
    pull === 0 ? `asks for no change to ${chosen.name}` : `wants ${chosen.name} to ${pull < 0 ? "rise" : "fall"}`;
  return {
    title: walk.isOwn ? "My point's gradient" : "P's gradient",
    work: [
      equation(partial("Cₚ", chosen.symbol()), ...sides, pull),
      weightLedger(walk, "Each derivative", (k) => figure(row.pulls[k])),
    ],
    caption: `${chosen.i < 0 ? "A bias's derivative is its neuron's δ" : "A weight's derivative is its neuron's δ times the input that it carries"}. P ${wish}.`,
    beside: chainOf(walk),
    ...walk.path(),
  };
}

/**
 * @param {Walk} walk
 * @returns {Slide}
 */
export function average(walk) {
  const { chosen, trace, focus, isMean } = walk;
  const pulls = (focus.dots ?? []).flat().map((pull) => written(significant(pull, DOT_DIGITS)));
  const shown = joined(pulls.length > TERMS_SPELLED ? [...pulls.slice(0, 2), "…"] : pulls, "+");
  const total = f`Σ${partial("Cₚ", chosen.symbol())}`;
  const sides = isMean ? [f`${fraction("1", "N")}${total}`, fraction(shown, String(trace.batchSize))] : [total, shown];
  const batch = walk.isBatched ? `B is batch ${trace.batch} of ${trace.batches}. ` : "";
  const together =
    trace.batchSize === 1
      ? "With one point, the gradient is that point's own."
      : `Each of ${walk.isBatched ? "its" : "the"} points makes the same trip, and the gradient is the ${isMean ? "mean" : "sum"} of theirs.`;
  const outside = walk.row.inBatch ? "" : " Your point is in another batch.";
  return {
    title: `The ${isMean ? "average" : "sum"} over ${counted(trace.batchSize, "point")}`,
    work: [
      equation(partial(walk.costName, chosen.symbol()), ...sides, trace.gradient[chosen.index]),
      weightLedger(walk, "The gradient", (k) => figure(trace.gradient[k])),
    ],
    caption: batch + together + outside,
    beside: dotStrip(walk),
    ...walk.path(),
  };
}
