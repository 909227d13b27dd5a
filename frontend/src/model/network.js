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
    /** Neurons are summed in pairs, and this partners an odd one. */
    this.spare = new Float64Array(places.length);
    /** The inputs and then the hidden neurons, in order. */
    this.nodes = [this.inputs, ...this.values.slice(0, -1)].flat();
  }

  /**
   * Returns each output neuron's z at each place.
   * @param {ArrayLike<number>} weights
   * @param {boolean} [isRough] Lets each activation be out by up to 0.0001, which is twice as fast.
   */
  run(weights, isRough) {
    const { activation, bias } = this.shape;
    let inputs = this.inputs;
    for (const [l, { neurons, weightsAt, biasesAt }] of this.layers.entries()) {
      const sums = this.values[l];
      for (let j = 0; j < neurons; j++) sums[j].fill(bias ? weights[biasesAt + j] : 0);
      for (let j = 0; j < neurons; j += 2)
        addWeighted(sums[j], sums[j + 1] ?? this.spare, inputs, weights, weightsAt + j * inputs.length);
      if (l < this.layers.length - 1) for (const z of sums) activate(z, activation, isRough);
      inputs = sums;
    }
    return inputs;
  }
}

const block = new Float64Array(8);

/**
 * Adds each input times its weight to two neurons' sums. Taking four inputs a sweep saves most of the loads and stores.
 * @param {Float64Array} y
 * @param {Float64Array} z
 * @param {Float64Array[]} inputs
 * @param {ArrayLike<number>} weights
 * @param {number} at Where y's first weight is. Those of z follow y's.
 */
function addWeighted(y, z, inputs, weights, at) {
  const count = inputs.length;
  for (let i = 0; i < count; i += 4) {
    block.fill(0);
    for (let k = 0; k < 4 && i + k < count; k++) {
      block[k] = weights[at + i + k];
      block[k + 4] = weights[Math.min(at + count + i + k, weights.length - 1)];
    }
    const [a, b = a, c = a, d = a] = inputs.slice(i, i + 4);
    addBlock(y, z, a, b, c, d);
  }
}

/** @type {(y: Float64Array, z: Float64Array, a: Float64Array, b: Float64Array, c: Float64Array, d: Float64Array) => void} */
const addBlock = (y, z, a, b, c, d) => {
  // Destructuring would leave these boxed, and the loop would unbox each again and again.
  const ya = block[0];
  const yb = block[1];
  const yc = block[2];
  const yd = block[3];
  const za = block[4];
  const zb = block[5];
  const zc = block[6];
  const zd = block[7];
  for (let p = 0; p < y.length; p++) {
    const ap = a[p];
    const bp = b[p];
    const cp = c[p];
    const dp = d[p];
    y[p] += ya * ap + yb * bp + yc * cp + yd * dp;
    z[p] += za * ap + zb * bp + zc * cp + zd * dp;
  }
};

/**
 * @param {Float64Array} values
 * @param {string} name
 * @param {boolean} [isRough]
 */
function activate(values, name, isRough) {
  if (isRough && name === "tanh") return roughTanh(values, 1);
  if (isRough && name === "sigmoid") return roughTanh(values, 0.5);
  const activation = ACTIVATIONS[name];
  for (let p = 0; p < values.length; p++) values[p] = activation(values[p]);
}

/**
 * Applies 1 − k + k·tanh(kz), which is the sigmoid for k = ½. The fraction is Padé's, and reaches 1 where it is cut off.
 * @param {Float64Array} values
 * @param {number} k
 */
function roughTanh(values, k) {
  for (let p = 0; p < values.length; p++) {
    const z = k * values[p];
    const s = z * z;
    const tanh =
      s > 24.7
        ? z > 0
          ? 1
          : -1
        : (z * (135135 + s * (17325 + s * (378 + s)))) / (135135 + s * (62370 + s * (3150 + 28 * s)));
    values[p] = 1 - k + k * tanh;
  }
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
