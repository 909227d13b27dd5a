/**
 * A layer's numbers as labelled matrices.
 * @import {Matrix} from "./matrix-equation.js"
 * @import {Neuron, Walk} from "./walk.js"
 */

import { inputNames } from "../../model/notation.js";
import { t } from "../../model/text.js";
import { FUNCTIONS } from "./walk.js";

/** @type {Record<string, (names: Neuron["names"]) => string>} */
const COLUMN_NAMES = {
  z: ({ sum }) => sum,
  a: ({ output }) => output,
  error: ({ delta }) => delta.replace("δ", "e"),
  slope: ({ output }) => `${output}′`,
  delta: ({ delta }) => delta,
};

/**
 * Names an activation function's derivative, as in tanh′.
 * @param {string} activation
 */
export function derivativeName(activation) {
  return `${FUNCTIONS[activation].name || t("matrices.linearFunction")}′`;
}

/**
 * Returns the matrices of layer l.
 * @param {Walk} walk
 * @param {number} l
 */
export function layerMatrices(walk, l) {
  const { shape, trace, focus, setup } = walk;
  // Where errors are target − output, they and all that follows change sign, and updates are added.
  const sign = setup.error === "target-output" ? -1 : 1;
  const points = trace.rows ?? [];
  const neurons = walk.layer(l);
  const rows = points.map(({ point }, k) => (point[0] === trace.row.point[0] ? "P" : String((focus.row ?? 0) + k + 1)));
  const inputs = [...inputNames(shape, l), ...(shape.bias ? ["1"] : [])];
  const layer = l + 1;

  /** @type {(label: string, part: "z" | "a" | "error" | "slope" | "delta", factor?: number) => Matrix} */
  const byPoint = (label, part, factor = 1) => ({
    ...{ label, rows, columns: neurons.map(({ names }) => COLUMN_NAMES[part](names)) },
    values: points.map(({ layers }) => layers[l][part].map((value) => factor * value)),
  });
  /** @type {(label: string, flat: number[], factor?: number) => Matrix} */
  const byWeight = (label, flat, factor = 1) => ({
    ...{ label, rows: inputs, columns: neurons.map(({ names }) => names.output) },
    values: inputs.map((_, i) => neurons.map(({ weights }) => factor * flat[weights[i]])),
  });
  const derivative = derivativeName(neurons[0].activation);
  return {
    ...{ sign, byWeight },
    inputs: {
      label: inputsLabel(l, shape.bias),
      values: points.map((row) => [...(row.layers[l - 1]?.a ?? row.inputs), ...(shape.bias ? [1] : [])]),
      rows,
      columns: inputs,
    },
    targets: {
      label: t("matrices.label.targets"),
      values: points.map(({ targets }) => targets),
      rows,
      columns: neurons.map(({ target }) => target),
    },
    weights: byWeight(t("matrices.label.weights", { layer }), trace.before),
    sums: byPoint(t("matrices.label.sums", { layer }), "z"),
    outputs: byPoint(t("matrices.label.outputs", { layer }), "a"),
    errors: byPoint(t("matrices.label.errors", { layer }), "error", sign),
    slopes: byPoint(t("matrices.label.slopes", { layer, derivative }), "slope"),
    deltas: byPoint(t("matrices.label.deltas", { layer }), "delta", sign),
    gradient: byWeight(
      t(sign < 0 ? "matrices.label.negativeGradient" : "matrices.label.gradient", { layer }),
      trace.gradient,
      sign,
    ),
    updates: byWeight(t("matrices.label.updates", { layer }), trace.change, -sign),
  };
}

/**
 * Labels what layer l reads, which after the first layer is the outputs of the one before.
 * @param {number} l
 * @param {boolean} hasBias
 */
function inputsLabel(l, hasBias) {
  if (l === 0) return t(hasBias ? "matrices.label.inputsWithBias" : "matrices.label.inputs");
  return t(hasBias ? "matrices.label.outputsWithBias" : "matrices.label.outputs", { layer: l });
}
