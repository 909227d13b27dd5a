/**
 * The pages on which the error goes back, and becomes the gradient.
 * @import {Content} from "./content.js"
 * @import {Neuron, Walk} from "./walk.js"
 */

import { figure, plain } from "../../model/notation.js";
import { t } from "../../model/text.js";
import { activationPlots } from "./activation-plots.js";
import { bySign } from "./by-sign.js";
import { chainRuleTable } from "./chain-rule.js";
import { gradientPlot } from "./gradient-plot.js";
import { cancelled, equation, fraction, joined, math, operand, partial, tinted } from "./mathml.js";
import { significant } from "./precision.js";
import { layerList, weightList } from "./value-list.js";
import { FUNCTIONS } from "./walk.js";

const MAX_TERMS_SHOWN = 4;
// The server sends each point's gradient to this many significant digits.
const POINT_GRADIENT_DIGITS = 4;

/**
 * @param {Walk} walk
 * @returns {Content}
 */
export function outputDeltaPage(walk) {
  const { output, row, trace } = walk;
  const { output: a, sum: z, delta: name } = output.names;
  const y = row.targets[output.j];
  const { name: activationName, slope } = FUNCTIONS[output.activation];
  const difference = math`${output.a} − ${operand(plain(y))}`;
  let sides = [math`${a} − ${output.target}`, difference];
  let reason;
  if (output.activation === "softmax") {
    reason = t("step.delta.softmax");
  } else if (trace.training.loss !== "squared") {
    const cancels = () => cancelled("a(1 − a)");
    sides = [math`${partial("Cₚ", "a")}·σ′(z)`, math`${fraction("a − y", cancels())}·${cancels()}`, ...sides];
    reason = t("step.delta.crossEntropy");
  } else if (activationName) {
    sides = [math`(${a} − y)·${slope(a, z)}`, math`(${difference})·${output.slope}`];
    reason = t("step.delta.squared");
  } else {
    reason = t("step.delta.linear");
  }
  const direction =
    output.delta !== 0 && t(output.delta < 0 ? "step.delta.negative" : "step.delta.positive", { sum: z });
  return {
    title: t("step.delta.title"),
    body: [equation(name, ...sides, output.delta), ...layerList(walk, "delta")],
    caption: [reason, direction],
    sideFigure: activationPlots(walk, output),
    weights: [],
    nodes: [output.key],
    pointLabel: walk.pointLabel(name, output.delta),
  };
}

/**
 * @param {Walk} walk
 * @returns {Content}
 */
export function hiddenDeltaPage(walk) {
  const neuron = walk.subject;
  const routes = walk.weightsLeaving(neuron).map((weight) => ({ weight, from: walk.neuron(weight.l, weight.j) }));
  const { output, sum, delta: name } = neuron.names;
  const slope = tinted(FUNCTIONS[neuron.activation].slope(output, sum), neuron.tint);
  const symbols = joined(
    routes.map(({ weight, from }) => math`${from.symbol("delta")}·${weight.symbol()}`),
    "+",
  );
  const numbers = joined(
    routes.map(({ weight, from }) => math`${from.delta}·${weight.value}`),
    "+",
  );
  const equations =
    routes.length === 1
      ? [equation(neuron.symbol("delta"), math`${symbols}·${slope}`, math`${numbers}·${neuron.slope}`, neuron.delta)]
      : [
          equation(partial("Cₚ", output), symbols, numbers, neuron.error),
          equation(
            neuron.symbol("delta"),
            math`${partial("Cₚ", output)}·${slope}`,
            math`${neuron.error}·${neuron.slope}`,
            neuron.delta,
          ),
        ];
  return {
    title: t(walk.outputLayer > 1 ? "step.hidden.titleInLayer" : "step.hidden.title", {
      neuron: neuron.j + 1,
      layer: neuron.l + 1,
    }),
    body: [...equations, ...layerList(walk, "delta")],
    caption: [t("step.hidden.arrives", { count: routes.length, error: figure(neuron.error) }), slopeSentence(neuron)],
    sideFigure: activationPlots(walk, neuron),
    weights: routes.map(({ weight }) => weight.index),
    nodes: [neuron.key, ...routes.map(({ from }) => from.key)],
    errorArrivesAt: neuron,
    line: neuron.tint,
    pointLabel: walk.pointLabel(name, neuron.delta),
  };
}

/**
 * Says how much of the error the neuron's slope lets through.
 * @param {Neuron} neuron
 */
function slopeSentence({ activation, saturated }) {
  if (!saturated) return t("step.hidden.slope");
  return t(activation === "relu" ? "step.hidden.off" : "step.hidden.saturated");
}

/**
 * @param {Walk} walk
 * @returns {Content}
 */
export function pointGradientPage(walk) {
  const { chosen, row } = walk;
  const neuron = walk.neuron(chosen.l, chosen.j);
  const gradient = row.pulls[chosen.index];
  const sides = chosen.isBias
    ? [neuron.symbol("delta")]
    : [math`${neuron.symbol("delta")}·${chosen.inputSymbol()}`, math`${neuron.delta}·${chosen.input}`];
  return {
    title: t(walk.isOwnPoint ? "step.derivative.titleOwn" : "step.derivative.title"),
    body: [
      equation(partial("Cₚ", chosen.symbol()), ...sides, gradient),
      weightList(walk, t("step.derivative.list"), (k) => figure(row.pulls[k])),
    ],
    caption: [
      t(chosen.isBias ? "step.derivative.ofBias" : "step.derivative.ofWeight"),
      t(
        bySign(gradient, {
          negative: "step.derivative.wantsRise",
          zero: "step.derivative.wantsNoChange",
          positive: "step.derivative.wantsFall",
        }),
        { weight: chosen.name },
      ),
    ],
    sideFigure: chainRuleTable(walk),
    ...walk.pathToCost(),
  };
}

/**
 * @param {Walk} walk
 * @returns {Content}
 */
export function batchGradientPage(walk) {
  const { chosen, trace, focus, isMean, isBatched } = walk;
  const terms = (focus.dots ?? []).flat().map((gradient) => operand(significant(gradient, POINT_GRADIENT_DIGITS)));
  const shown = joined(terms.length > MAX_TERMS_SHOWN ? [...terms.slice(0, 2), "…"] : terms, "+");
  const total = math`Σ${partial("Cₚ", chosen.symbol())}`;
  const sides = isMean
    ? [math`${fraction("1", "N")}${total}`, fraction(shown, String(trace.batchSize))]
    : [total, shown];
  return {
    title: t(isMean ? "step.average.titleMean" : "step.average.titleSum", { count: trace.batchSize }),
    body: [
      equation(partial(walk.costSymbol, chosen.symbol()), ...sides, trace.gradient[chosen.index]),
      weightList(walk, t("step.average.list"), (k) => figure(trace.gradient[k])),
    ],
    caption: [
      isBatched && t("step.average.batch", { batch: trace.batch, batches: trace.batches }),
      reductionSentence(walk),
      !walk.row.inBatch && t("step.average.otherBatch"),
    ],
    sideFigure: gradientPlot(walk),
    ...walk.pathToCost(),
  };
}

/**
 * Says how the points' gradients become one.
 * @param {Walk} walk
 */
function reductionSentence({ trace, isBatched, isMean }) {
  if (trace.batchSize === 1) return t("step.average.onePoint");
  if (isBatched) return t(isMean ? "step.average.meanOfBatch" : "step.average.sumOfBatch");
  return t(isMean ? "step.average.mean" : "step.average.sum");
}
