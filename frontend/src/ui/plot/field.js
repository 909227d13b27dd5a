/**
 * @import {Detail} from "../../model/detail.js"
 * @import {Setup} from "../../model/protocol.js"
 * @import {Surface} from "./surface.js"
 */
import { classesOf, cutOf, predict } from "../../model/network.js";
import { traceContour } from "./contour.js";
import { Grid } from "./grid.js";
import { Outline } from "./outline.js";

const DEEPEST_SHADE = 0.27;
// The z at which a is 0.1, 0.25, 0.75 and 0.9.
const FAINT_LEVELS = [-Math.log(9), -Math.log(3), Math.log(3), Math.log(9)];
const NODE_SHADE = 0.42;

/** Paints the network's output over the whole plot, and traces its decision boundary. */
export class Field {
  /**
   * @param {Pick<Setup, "network" | "range">} setup
   * @param {number} side How many values across.
   */
  constructor(setup, side) {
    this.network = setup.network;
    this.grid = new Grid(setup, side);
    this.margins = new Float64Array(side ** 2);
  }

  /**
   * Shades the grid's image, and returns the lines to be drawn on top.
   * @param {Surface} surface
   * @param {Float32Array} weights
   * @param {{labelScale: number, hard?: boolean, detail?: Detail, keepsShading?: boolean, node?: number}} options The size of label that gets the
   * full colour, for regression; whether to show only classes; the detail of a moving picture; whether to leave the image as it is;
   * and a node to show in place of the output.
   */
  paint({ size, palette }, weights, { labelScale, hard, detail, keepsShading, node = -1 }) {
    const { grid, network } = this;
    const z = grid.forward.run(weights, Boolean(detail));
    const [first] = z;
    const spacing = { side: grid.side, step: size / (grid.side - 1) };
    const [boundary, faint] = [new Outline(), new Outline()];
    const cut = cutOf(network);
    const shade = (/** @type {(p: number) => number} */ sureness) =>
      !keepsShading &&
      grid.shade(
        palette.classes,
        (p) => predict(z, p, cut),
        hard ? () => DEEPEST_SHADE : (p) => DEEPEST_SHADE * sureness(p),
      );

    const shown = grid.forward.nodes[node];
    if (shown) {
      const { middle, reach } = scaleOf(network, node, shown);
      grid.shade(
        palette.classes,
        (p) => Number(shown[p] > middle),
        (p) => (NODE_SHADE * Math.abs(shown[p] - middle)) / reach,
      );
      traceContour(boundary, shown, spacing, middle);
    } else if (network.output === "linear") {
      shade((p) => Math.min(Math.abs(first[p]) / labelScale, 1));
      for (const level of hard ? [0] : [-0.5, 0, 0.5]) traceContour(faint, first, spacing, level * labelScale);
    } else if (network.output === "softmax") {
      shade((p) => Math.tanh(lead(z, predict(z, p), p) / 2));
      z.forEach((_, k) => {
        for (let p = 0; p < this.margins.length; p++) this.margins[p] = lead(z, k, p);
        traceContour(boundary, this.margins, spacing, 0);
      });
    } else {
      const steepness = network.output === "tanh" ? 2 : 1;
      shade((p) => 1 - 2 / (Math.exp(steepness * Math.abs(first[p] - cut)) + 1));
      for (const level of hard || detail?.level === 0 ? [] : FAINT_LEVELS)
        traceContour(faint, first, spacing, level / steepness);
      traceContour(boundary, first, spacing, cut);
    }
    return { boundary, faint };
  }
}

/**
 * Returns the value at which a node's colour turns from orange to blue, and how far from it the colour is full.
 * @param {Setup["network"]} network
 * @param {number} node
 * @param {Float64Array} values
 */
export function scaleOf({ features, activation }, node, values) {
  const isHidden = node >= features.length;
  if (isHidden && activation === "tanh") return { middle: 0, reach: 1 };
  if (isHidden && activation === "sigmoid") return { middle: 0.5, reach: 0.5 };
  return { middle: 0, reach: values.reduce((most, value) => Math.max(most, Math.abs(value)), 1e-9) };
}

/**
 * Returns the size of label that gets the full colour.
 * @param {Setup["network"]} network
 * @param {{y: number}[]} points
 */
export function labelScaleOf(network, points) {
  return classesOf(network) ? 1 : points.reduce((most, { y }) => Math.max(most, Math.abs(y)), 1e-9);
}

/**
 * Returns how far class k is ahead of its best rival at place p.
 * @param {Float64Array[]} z
 * @param {number} k
 * @param {number} p
 */
function lead(z, k, p) {
  let rival = Number.NEGATIVE_INFINITY;
  for (let j = 0; j < z.length; j++) if (j !== k) rival = Math.max(rival, z[j][p]);
  return z[k][p] - rival;
}
