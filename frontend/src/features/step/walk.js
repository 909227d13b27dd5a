/**
 * @import {Focus, Page, Row, Setup, Shape} from "../../model/protocol.js"
 * @import {Point, Trace} from "../../model/types.js"
 */
import { indicesOf, isSaturated, layersOf, locate } from "../../model/network.js";
import { figure, inputNames, namesOf, tintOf, weightLabel } from "../../model/notation.js";
import { t } from "../../model/text.js";
import { frameShown } from "../../model/walk.js";
import { tinted } from "./mathml.js";

/** @typedef {ReturnType<Walk["neuron"]>} Neuron */

/**
 * Each activation's name, and its slope in terms of its output and its sum.
 * @type {Record<string, {name: string, slope: (a: string, z: string) => string}>}
 */
export const FUNCTIONS = {
  tanh: { name: "tanh", slope: (a) => (a.includes("⁽") ? `(1 − (${a})²)` : `(1 − ${a}²)`) },
  sigmoid: { name: "σ", slope: (a) => `${a}(1 − ${a})` },
  relu: { name: "relu", slope: (_, z) => `relu′(${z})` },
  linear: { name: "", slope: () => "1" },
  softmax: { name: "softmax", slope: () => "" },
};

/**
 * Reports whether x₃ does a bias's job: it is an input, it is 1 at every point, and there is no other bias.
 * @param {Shape} shape
 * @param {Point[]} points
 */
export function x3ActsAsBias({ features, bias }, points) {
  return features.includes("x3") && !bias && points.every(({ x3 }) => x3 === 1);
}

/**
 * A walk is the series of pages that follows one point, P, through an update. This holds the numbers of its
 * current page, and the names that they go by. Layers are counted by l, neurons by j and inputs by i, all from 0.
 */
export class Walk {
  /**
   * @param {{setup: Setup, focus: Focus, trace: Trace, points: Point[]}} state
   * @param {Row | undefined} ownRow The numbers for a student's own point, which then takes the place of the class's P.
   */
  constructor({ setup, focus, trace, points }, ownRow) {
    /** @type {Shape} */
    this.shape = setup.network;
    this.setup = setup;
    this.focus = focus;
    this.trace = trace;
    // Only the rows of a matrix leave out their gradients and second pass.
    this.row = /** @type {Row & Required<Pick<Row, "pulls" | "again">>} */ (ownRow ?? trace.row);
    this.isOwnPoint = ownRow !== undefined;
    this.points = points;
    const page = trace.pages[focus.page ?? 0];
    const frame = frameShown(trace, focus);
    /** @type {Page} A check that is asked for after the update goes back to the gradient. */
    this.page = frame === page.frame ? page : { ...page, frame, phase: "average" };
    this.outputLayer = this.shape.hidden.length;
    this.isMean = trace.training.reduction === "mean";
    this.isBatched = trace.batches > 1;
    /** C is the cost of all the training points, so a batch's has a symbol of its own. */
    this.costSymbol = this.isBatched ? "Cᵦ" : "C";
    this.pointCount = trace.frames[0].total;
    this.hasHeldOut = trace.frames[0].heldOutTotal > 0;
    const { penalty, penaltyRate } = trace.training;
    /** This is "L1" or "L2" if a penalty acts on the weights. */
    this.penaltyNorm = trace.penalty && penaltyRate > 0 ? penalty.toUpperCase() : undefined;
    /** @type {"first" | "later" | "unknown"} A recording from the first release does not say which update this is. */
    this.updateOrder = trace.memory ? (trace.memory.velocity ? "later" : "first") : "unknown";
    /** The matrix view calls an epoch an iteration. */
    this.saysIteration = focus.view === "matrices";
    /** It also calls the cost the error, in a scene whose errors are target − output. */
    this.saysError = this.saysIteration && setup.error === "target-output";
    this.chosen = this.weight(focus.weight ?? 0);
    // Of several outputs, the one that matters is the point's own class.
    this.output = this.neuron(this.outputLayer, this.shape.outputs > 1 ? this.row.targets.indexOf(1) : 0);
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
    const isBias = i < 0;
    const inputName = isBias ? "" : inputNames(this.shape, l)[i];
    return {
      ...{ index, l, j, i, name, tint, isBias, value: this.trace.before[index] },
      input: isBias ? 1 : (this.row.layers[l - 1]?.a ?? this.row.inputs)[i],
      symbol: () => tinted(name, tint),
      inputSymbol: () => tinted(inputName, tintOf(this.shape, l - 1, i)),
    };
  }

  /**
   * Returns the weights that leave a hidden neuron.
   * @param {Neuron} neuron
   */
  weightsLeaving({ l, j }) {
    const { neurons, inputs, weightsAt } = layersOf(this.shape)[l + 1];
    return Array.from({ length: neurons }, (_, k) => this.weight(weightsAt + k * inputs + j));
  }

  /**
   * Returns P's label on the plot, with the value that the page has worked out.
   * @param {string} symbol
   * @param {number} value
   */
  pointLabel(symbol, value) {
    return t("step.pointLabel", { symbol, value: figure(value) });
  }

  /** Returns every weight and neuron through which the chosen weight reaches the cost. */
  pathToCost() {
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
