/**
 * The forward pass, so that a screen can paint the field from the weights alone.
 * It is the only maths that the browser repeats, and a test holds it to Go's.
 * @import {Shape} from "./protocol.js"
 */

/**
 * @typedef {{inputs: number, neurons: number, weightsAt: number, biasesAt: number}} Layer
 */

/** @type {Record<string, (x1: number, x2: number, x3: number) => number>} */
const FEATURES = {
  x1: (x1) => x1,
  x2: (_, x2) => x2,
  x3: (_, __, x3) => x3,
  "x1^2": (x1) => x1 * x1,
  "x2^2": (_, x2) => x2 * x2,
  "x1*x2": (x1, x2) => x1 * x2,
  "sin(x1)": (x1) => Math.sin(x1),
  "sin(x2)": (_, x2) => Math.sin(x2),
};

/** @type {Record<string, (z: number) => number>} */
export const ACTIVATIONS = {
  tanh: (z) => 1 - 2 / (Math.exp(2 * z) + 1),
  sigmoid: (z) => 1 / (1 + Math.exp(-z)),
  relu: (z) => Math.max(z, 0),
  linear: (z) => z,
};

/** @type {Record<string, number>} The largest slope of each activation. */
const STEEPEST_SLOPE = { tanh: 1, sigmoid: 0.25, relu: 1, linear: 1, softmax: 0 };

/**
 * Says where each layer sits in the flat weights: its rows, and then its biases.
 * @param {Shape} shape
 * @returns {Layer[]}
 */
export function layersOf(shape) {
  let inputs = shape.features.length;
  let at = 0;
  return [...shape.hidden, shape.outputs].map((neurons) => {
    const layer = { inputs, neurons, weightsAt: at, biasesAt: at + neurons * inputs };
    at = layer.biasesAt + (shape.bias ? neurons : 0);
    inputs = neurons;
    return layer;
  });
}

/**
 * Returns the layer, neuron and input of the weight at an index. A bias's input is -1.
 * @param {Shape} shape
 * @param {number} index
 */
export function locate(shape, index) {
  const layers = layersOf(shape);
  const l = layers.filter(({ weightsAt }) => weightsAt <= index).length - 1;
  const { inputs, weightsAt, biasesAt } = layers[l];
  if (index >= biasesAt) return { l, j: index - biasesAt, i: -1 };
  return { l, j: Math.floor((index - weightsAt) / inputs), i: (index - weightsAt) % inputs };
}

/**
 * Returns the indices of a neuron's weights, and then of its bias.
 * @param {Shape} shape
 * @param {number} l
 * @param {number} j
 */
export function indicesOf(shape, l, j) {
  const { inputs, weightsAt, biasesAt } = layersOf(shape)[l];
  const indices = Array.from({ length: inputs }, (_, i) => weightsAt + j * inputs + i);
  return shape.bias ? [...indices, biasesAt + j] : indices;
}

/**
 * Counts the labels that a network tells apart: 0 for regression.
 * @param {Shape} shape
 */
export function classesOf(shape) {
  return shape.output === "linear" ? 0 : Math.max(shape.outputs, 2);
}

/** Runs one network on a fixed set of places, again and again, without allocating. */
export class Forward {
  /**
   * @param {Shape} shape
   * @param {{x1: number, x2: number, x3: number}[]} places
   */
  constructor(shape, places) {
    this.shape = shape;
    this.layers = layersOf(shape);
    this.inputs = shape.features.map((name) => {
      const [feature, column] = [FEATURES[name], new Float64Array(places.length)];
      for (let p = 0; p < places.length; p++) column[p] = feature(places[p].x1, places[p].x2, places[p].x3);
      return column;
    });
    /** Each neuron's value at each place. The last layer's are left as z. */
    this.values = this.layers.map(({ neurons }) =>
      Array.from({ length: neurons }, () => new Float64Array(places.length)),
    );
    /** The inputs and then the hidden neurons, in order. */
    this.nodes = [this.inputs, ...this.values.slice(0, -1)].flat();
  }

  /**
   * Returns each output neuron's z at each place.
   * @param {ArrayLike<number>} weights
   */
  run(weights) {
    const { activation, bias } = this.shape;
    let inputs = this.inputs;
    for (const [l, layer] of this.layers.entries()) {
      for (const [j, z] of this.values[l].entries()) {
        addWeighted(
          z.fill(bias ? weights[layer.biasesAt + j] : 0),
          inputs,
          weights,
          layer.weightsAt + j * layer.inputs,
        );
        if (l < this.layers.length - 1) activate(z, ACTIVATIONS[activation]);
      }
      inputs = this.values[l];
    }
    return inputs;
  }
}

/**
 * Adds each input times its weight to z. Taking four a sweep saves most of the loads and stores.
 * @param {Float64Array} z
 * @param {Float64Array[]} inputs
 * @param {ArrayLike<number>} weights
 * @param {number} at Where the first input's weight is.
 */
function addWeighted(z, inputs, weights, at) {
  for (let i = 0; i < inputs.length; i += 4) {
    const [a, b = a, c = a, d = a] = inputs.slice(i, i + 4);
    const [wa, wb, wc, wd] = [0, 1, 2, 3].map((k) => (i + k < inputs.length ? weights[at + i + k] : 0));
    for (let p = 0; p < z.length; p++) z[p] += wa * a[p] + wb * b[p] + wc * c[p] + wd * d[p];
  }
}

/**
 * @param {Float64Array} values
 * @param {(z: number) => number} activation
 */
function activate(values, activation) {
  for (let p = 0; p < values.length; p++) values[p] = activation(values[p]);
}

/**
 * Reports whether a network predicts a number from x₁ alone, so that its plot is of y against x.
 * @param {Shape} shape
 */
export function isCurve({ output, features }) {
  return output === "linear" && !/x[23]/.test(features.join());
}

/**
 * Returns the output above which class 1 is predicted, if it has been moved from the middle. Only a sigmoid's can be.
 * @param {Shape} shape
 */
export function movedThreshold({ output, threshold }) {
  return output === "sigmoid" && threshold !== 0.5 ? threshold : undefined;
}

/**
 * Returns the z above which a single output predicts class 1. It is infinite for a threshold of 0 or 1.
 * @param {Shape} shape
 */
export function cutOf(shape) {
  const threshold = movedThreshold(shape) ?? 0.5;
  return Math.log(threshold / (1 - threshold));
}

/**
 * Returns the class that the outputs give to place p.
 * @param {Float64Array[]} z
 * @param {number} p
 * @param {number} [cut] From cutOf. Without it, the class is the likeliest.
 */
export function predict(z, p, cut = 0) {
  if (z.length === 1) return z[0][p] > cut ? 1 : 0;
  let best = 0;
  for (let j = 1; j < z.length; j++) if (z[j][p] > z[best][p]) best = j;
  return best;
}

/**
 * Returns the output a at place p. For softmax it is that of the likeliest class.
 * @param {Shape} shape
 * @param {Float64Array[]} z
 * @param {number} p
 */
export function outputAt(shape, z, p) {
  if (z.length === 1) return ACTIVATIONS[shape.output](z[0][p]);
  const top = z[predict(z, p)][p];
  return 1 / z.reduce((sum, row) => sum + Math.exp(row[p] - top), 0);
}

/**
 * Returns the first layer's lines a·x₁ + b·x₂ + c = 0 on the plot, where x₃ is 1.
 * With curved features a neuron is no line, and there are none. Nor are there on a curve's plot.
 * @param {Shape} shape
 * @param {ArrayLike<number>} weights
 */
export function linesOf(shape, weights) {
  if (shape.hidden.length === 0 || isCurve(shape) || shape.features.some((name) => name.length > 2)) return [];
  return Array.from({ length: shape.hidden[0] }, (_, j) => {
    const own = indicesOf(shape, 0, j).map((index) => weights[index]);
    const on = (/** @type {string} */ name) => own[shape.features.indexOf(name)] ?? 0;
    return { a: on("x1"), b: on("x2"), c: on("x3") + (own[shape.features.length] ?? 0) };
  });
}

/**
 * A neuron is saturated where its curve has lost nine tenths of its slope.
 * @param {string} activation
 * @param {number} slope
 */
export function isSaturated(activation, slope) {
  return slope < 0.1 * STEEPEST_SLOPE[activation];
}
