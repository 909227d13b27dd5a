/**
 * The pages on which the error goes back, and the weights move.
 * @import {Slide, Walk} from "./walk.js"
 */
import { beforeAndAfter, counted, figure, plain } from "../model/words.js";
import { activationCurves } from "./activations.js";
import { chainOf } from "./chain.js";
import { dotStrip } from "./dots.js";
import { layerLedger, weightLedger } from "./ledger.js";
import { cancelled, digits, equation, f, fraction, joined, labelled, partial, tinted } from "./math.js";
import { FUNCTIONS } from "./walk.js";

const TERMS_SPELLED = 4;

const exactly = (/** @type {number} */ value) => digits(value < 0 ? `(${plain(value)})` : plain(value));
// A bare 1 before a dot would read as part of the next number.
const rateOf = (/** @type {number} */ rate) => digits(Number.isInteger(rate) ? rate.toFixed(1) : plain(rate));

/**
 * @param {Walk} walk
 * @returns {Slide}
 */
export function delta(walk) {
  const { output, row, trace } = walk;
  const { output: a, sum: z, delta: name } = output.names;
  const y = row.targets[output.j];
  const { name: squeeze, slope } = FUNCTIONS[output.activation];
  const miss = f`${output.a} − ${exactly(y)}`;
  let sides = [f`${a} − y`, miss];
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
  const fate = neuron.saturated
    ? "The neuron is saturated, so almost none gets through."
    : "The slope of its curve says how much gets through.";
  return {
    title: `Back to neuron ${neuron.j + 1}${walk.outputLayer > 1 ? ` of layer ${neuron.l + 1}` : ""}`,
    work: [...work, ...layerLedger(walk, "delta")],
    caption: `The error flies back, scaled by the weight on its way, and arrives as ${figure(neuron.error)}. ${fate}`,
    beside: activationCurves(walk, neuron),
    weights: routes.map(({ weight }) => weight.index),
    nodes: [neuron.key, ...routes.map(({ from }) => from.key)],
    flight: { neuron, value: neuron.error },
    line: neuron.tint,
    note: `${name} = ${figure(neuron.delta)}`,
  };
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
  const wish = pull === 0 ? `does not pull on ${chosen.name}` : `wants ${chosen.name} to ${pull < 0 ? "rise" : "fall"}`;
  return {
    title: walk.isOwn ? "My point's pull on each weight" : "P's pull on each weight",
    work: [
      equation(partial("Cₚ", chosen.symbol()), ...sides, pull),
      weightLedger(walk, "Each derivative", (k) => figure(row.pulls[k])),
    ],
    caption: `A weight's derivative is its neuron's error times the input that it carries. P ${wish}.`,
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
  const pulls = (focus.dots ?? []).flat();
  const shown = joined(
    [...pulls.slice(0, pulls.length > TERMS_SPELLED ? 2 : undefined), ...(pulls.length > TERMS_SPELLED ? ["…"] : [])],
    "+",
  );
  const total = f`Σ${partial("Cₚ", chosen.symbol())}`;
  const sides = isMean ? [f`${fraction("1", "N")}${total}`, fraction(shown, String(trace.batchSize))] : [total, shown];
  const batch = trace.batches > 1 ? `batch ${trace.batch} of ${trace.batches}` : "the batch";
  const outside = walk.row.inBatch ? "" : " Your point is in another batch.";
  return {
    title: `The ${isMean ? "average" : "sum"} over ${counted(trace.batchSize, "point")}`,
    work: [
      equation(partial("C", chosen.symbol()), ...sides, trace.gradient[chosen.index]),
      weightLedger(walk, "The gradient", (k) => figure(trace.gradient[k])),
    ],
    caption: `Every point of ${batch} makes the same trip and pulls its own way. Together they make the gradient.${outside}`,
    beside: dotStrip(walk),
    ...walk.path(),
  };
}

/**
 * @param {Walk} walk
 * @returns {Slide}
 */
export function update(walk) {
  const { chosen, trace } = walk;
  const { index } = chosen;
  const { rate, optimizer, penalty } = trace.training;
  const slope = partial("C", chosen.symbol());
  let sides = [f`${chosen.symbol()} − η·${slope}`, f`${chosen.value} − ${rateOf(rate)}·${trace.gradient[index]}`];
  const gradient = labelled(trace.gradient[index], "gradient");
  const pull = trace.penalty
    ? f`${gradient} + ${labelled(trace.penalty[index], `${penalty.toUpperCase()} penalty`)}`
    : gradient;
  let extra = "";
  if (optimizer !== "sgd") {
    const name = optimizer === "adam" ? "Adam" : "momentum";
    const direction = labelled(-trace.change[index] / rate, `${name}'s direction`);
    sides = [
      f`${chosen.value} − ${rateOf(rate)}·${digits(name)}(${pull})`,
      f`${chosen.value} − ${rateOf(rate)}·${direction}`,
    ];
    extra = ` Here ${name} blends this gradient with earlier ones.`;
  } else if (trace.penalty) {
    sides = [f`${chosen.value} − ${rateOf(rate)}·(${pull})`];
  }
  return {
    title: "The update",
    work: [
      equation([digits("new\u00a0"), chosen.symbol()], ...sides, trace.after[index]),
      weightLedger(walk, "Old and new weights", (k) => beforeAndAfter(trace.before[k], trace.after[k])),
    ],
    caption: `The gradient points uphill, so every weight steps the other way, and the lines move.${extra}`,
    beside: dotStrip(walk),
  };
}

/**
 * @param {Walk} walk
 * @param {NonNullable<Walk["focus"]["check"]>} check
 * @returns {Slide}
 */
export function gradientCheck(walk, { epsilon, up, down, slope, gap }) {
  const { chosen, trace, shape } = walk;
  const fine = (/** @type {number} */ value) => digits(figure(value, 8));
  const nudged = (/** @type {string} */ sign) => f`C(${chosen.symbol()} ${sign} ε)`;
  const kinks =
    shape.activation === "relu" && gap > 1e-6 ? " A nudge that crosses ReLU's corner sees another slope." : "";
  return {
    title: "Checking the gradient",
    work: [
      equation(
        fraction(f`${nudged("+")} − ${nudged("−")}`, "2ε"),
        fraction(f`${fine(up)} − ${fine(down)}`, plain(2 * epsilon)),
        fine(slope),
      ),
      equation(partial("C", chosen.symbol()), fine(trace.gradient[chosen.index])),
    ],
    caption: `Nudging a weight and watching the cost needs no backpropagation. Over all ${trace.before.length} weights, the largest gap is ${gap.toExponential(1)}.${kinks}`,
    beside: activationCurves(walk, undefined),
    ...walk.path(),
  };
}
