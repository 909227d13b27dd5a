/**
 * A layer's numbers as labelled matrices.
 * @import {Shape} from "../../model/protocol.js"
 * @import {Matrix} from "./matrix-equation.js"
 * @import {Neuron, Walk} from "./walk.js"
 */

import { indicesOf, layersOf } from "../../model/network.js";
import { inputNames, namesOf, tintOf } from "../../model/notation.js";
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
 * Names what layer l reads, with the 1 that its biases multiply.
 * @param {Shape} shape
 * @param {number} l
 */
function inputHeadings(shape, l) {
  const inputs = inputNames(shape, l).map((name, i) => ({ name, tint: tintOf(shape, l - 1, i) }));
  return shape.bias ? [...inputs, { name: "1" }] : inputs;
}

/**
 * Sets out a number for each of layer l's weights, with a row for each input and a column for each neuron.
 * @param {Shape} shape
 * @param {number} l
 * @param {(index: number) => number} numberFor
 */
export function weightMatrix(shape, l, numberFor) {
  const neurons = Array.from({ length: layersOf(shape)[l].neurons }, (_, j) => indicesOf(shape, l, j));
  const rows = inputHeadings(shape, l);
  return {
    rows,
    columns: neurons.map((_, j) => ({ name: namesOf(shape, l, j).output, tint: tintOf(shape, l, j) })),
    values: rows.map((_, i) => neurons.map((indices) => numberFor(indices[i]))),
  };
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
  const rows = points.map(({ point }, k) => ({
    name: point[0] === trace.row.point[0] ? "P" : String((focus.row ?? 0) + k + 1),
  }));
  const layer = l + 1;

  /** @type {(label: string, part: "z" | "a" | "error" | "slope" | "delta", factor?: number) => Matrix} */
  const byPoint = (label, part, factor = 1) => ({
    ...{ label, rows, columns: neurons.map(({ names, tint }) => ({ name: COLUMN_NAMES[part](names), tint })) },
    values: points.map(({ layers }) => layers[l][part].map((value) => factor * value)),
  });
  /** @type {(label: string, flat: number[], factor?: number) => Matrix} */
  const byWeight = (label, flat, factor = 1) => ({ label, ...weightMatrix(shape, l, (index) => factor * flat[index]) });
  const derivative = derivativeName(neurons[0].activation);
  return {
    ...{ sign, byWeight },
    inputs: {
      label: inputsLabel(l, shape.bias),
      values: points.map((row) => [...(row.layers[l - 1]?.a ?? row.inputs), ...(shape.bias ? [1] : [])]),
      rows,
      columns: inputHeadings(shape, l),
    },
    targets: {
      label: t("matrices.label.targets"),
      values: points.map(({ targets }) => targets),
      rows,
      columns: neurons.map(({ target }) => ({ name: target })),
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
