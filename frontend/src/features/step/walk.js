/**
 * @import {Focus, Page, Point, Row, Setup, Shape, Trace} from "../../model/types.js"
 */
import { indicesOf, layersOf, locate } from "../../model/network.js";
import { CLASS_NAMES, inputNames, namesOf, tintOf, weightLabel } from "../../model/notation.js";
import { frameShown } from "../../model/walk.js";
import { tinted } from "./math.js";

/**
 * @typedef {object} Slide What the board shows.
 * @property {string} title
 * @property {Node[]} work
 * @property {string} caption
 * @property {{title: string, draw: (box: import("../../ui/dom.js").Box) => Element}} [beside]
 * @property {number[]} [weights] Those to light in the diagram.
 * @property {string[]} [nodes] Likewise, as "layer.neuron".
 * @property {{neuron: Neuron, value: number}} [flight] An error to send back along its edges.
 * @property {string} [note] For P's label on the plot.
 * @property {number} [line] The neuron to light on the plot.
 * @property {(weights: Float32Array) => void} [paint] For a slide that follows the weights.
 * @property {(cell: number[] | undefined) => string | undefined} [point] Lights a cell, and spells it out.
 *
 * @typedef {ReturnType<Walk["neuron"]>} Neuron
 */

/**
 * Each activation's name, its slope in terms of its output and its sum, and that slope's largest value.
 * @type {Record<string, {name: string, slope: (a: string, z: string) => string, steepest: number}>}
 */
export const FUNCTIONS = {
  tanh: { name: "tanh", slope: (a) => (a.includes("⁽") ? `(1 − (${a})²)` : `(1 − ${a}²)`), steepest: 1 },
  sigmoid: { name: "σ", slope: (a) => `${a}(1 − ${a})`, steepest: 0.25 },
  relu: { name: "relu", slope: (_, z) => `relu′(${z})`, steepest: 1 },
  linear: { name: "", slope: () => "1", steepest: 1 },
  softmax: { name: "softmax", slope: () => "", steepest: 0 },
};

/**
 * A neuron is saturated where its curve has lost nine tenths of its slope.
 * @param {string} activation
 * @param {number} slope
 */
export function isSaturated(activation, slope) {
  return slope < 0.1 * FUNCTIONS[activation].steepest;
}

/**
 * Names a class within a sentence.
 * @param {Setup} setup
 * @param {number} kind
 */
export function classWord({ legend }, kind) {
  return legend?.classes?.[kind] ?? CLASS_NAMES[kind].toLowerCase();
}

/**
 * Reports whether x₃ does a bias's job: it is an input, it is 1 at every point, and there is no other bias.
 * @param {Shape} shape
 * @param {Point[]} points
 */
export function x3ActsAsBias({ features, bias }, points) {
  return features.includes("x3") && !bias && points.every(({ x3 }) => x3 === 1);
}

/** One page of a walk, for one point, with the names that its numbers go by. */
export class Walk {
  /**
   * @param {{setup: Setup, focus: Focus, trace: Trace, points: Point[]}} state
   * @param {Row} row
   * @param {boolean} isOwn Whether the row is this student's, and not the class's P.
   */
  constructor({ setup, focus, trace, points }, row, isOwn) {
    /** @type {Shape} */
    this.shape = setup.network;
    this.setup = setup;
    this.focus = focus;
    this.trace = trace;
    this.row = row;
    this.isOwn = isOwn;
    this.points = points;
    const page = trace.pages[focus.page ?? 0];
    const frame = frameShown(trace, focus);
    /** @type {Page} A check that is asked for after the update goes back to the gradient. */
    this.page = frame === page.frame ? page : { ...page, frame, phase: "average" };
    this.outputLayer = this.shape.hidden.length;
    this.isMean = trace.training.reduction === "mean";
    this.isBatched = trace.batches > 1;
    /** C is the cost of all the training points, so a batch's has a name of its own. */
    this.costName = this.isBatched ? "Cᵦ" : "C";
    this.allPoints = `all ${trace.frames[0].total} ${trace.frames[0].heldOutTotal > 0 ? "training " : ""}points`;
    const { penalty, penaltyRate } = trace.training;
    this.penaltyName = trace.penalty && penaltyRate > 0 ? `${penalty.toUpperCase()} penalty` : undefined;
    /** Undefined in a recording that does not say. */
    this.isFirstUpdate = trace.memory && !trace.memory.velocity;
    const inMatrices = focus.view === "matrices";
    this.words = {
      epoch: inMatrices ? "iteration" : "epoch",
      cost: inMatrices && setup.error === "target-output" ? "error" : "cost",
    };
    this.chosen = this.weight(focus.weight ?? 0);
    // Of several outputs, the one that matters is the point's own class.
    this.output = this.neuron(this.outputLayer, this.shape.outputs > 1 ? row.targets.indexOf(1) : 0);
  }

  /** The neuron that the page is about. */
  get subject() {
    const { layer, neuron } = this.page;
    if (layer === this.outputLayer) return this.output;
    return this.neuron(layer, neuron >= 0 ? neuron : this.chosen.l === layer ? this.chosen.j : 0);
  }

  /**
   * @param {number} l
   * @param {number} j
   */
  neuron(l, j) {
    const { z, a, error, slope, delta } = this.row.layers[l];
    const names = namesOf(this.shape, l, j);
    const tint = tintOf(this.shape, l, j);
    const activation = l === this.outputLayer ? this.shape.output : this.shape.activation;
    return {
      ...{ l, j, names, tint, activation, key: `${l}.${j}`, weights: indicesOf(this.shape, l, j) },
      ...{ z: z[j], a: a[j], error: error[j], slope: slope[j], delta: delta[j] },
      saturated: isSaturated(activation, slope[j]),
      target: `y${l === this.outputLayer ? names.output.slice(1) : ""}`,
      symbol: (/** @type {"sum" | "output" | "delta"} */ part) => tinted(names[part], tint),
    };
  }

  /** @param {number} l */
  layer(l) {
    return this.row.layers[l].z.map((_, j) => this.neuron(l, j));
  }

  /** @param {number} index */
  weight(index) {
    const { l, j, i } = locate(this.shape, index);
    const { name, tint } = weightLabel(this.shape, index);
    const inputName = i < 0 ? "" : inputNames(this.shape, l)[i];
    return {
      ...{ index, l, j, i, name, tint, inputName, value: this.trace.before[index] },
      input: i < 0 ? 1 : (this.row.layers[l - 1]?.a ?? this.row.inputs)[i],
      symbol: () => tinted(name, tint),
      inputSymbol: () => tinted(inputName, tintOf(this.shape, l - 1, i)),
    };
  }

  /**
   * Returns the weights that leave a hidden neuron.
   * @param {Neuron} neuron
   */
  leaving({ l, j }) {
    const { neurons, inputs, weightsAt } = layersOf(this.shape)[l + 1];
    return Array.from({ length: neurons }, (_, k) => this.weight(weightsAt + k * inputs + j));
  }

  /** Returns every weight and neuron through which the chosen weight reaches the cost. */
  path() {
    const { index, l, j } = this.chosen;
    const later = this.row.layers.flatMap((_, k) => (k > l ? this.layer(k) : []));
    const onward = later.flatMap((neuron) =>
      neuron.weights.filter((_, i) => (neuron.l === l + 1 ? i === j : i < this.row.layers[neuron.l - 1].a.length)),
    );
    return {
      weights: [index, ...onward],
      nodes: [`${l}.${j}`, ...later.map(({ key }) => key)],
      line: tintOf(this.shape, l, j),
    };
  }
}
