/**
 * @import {Setup} from "../model/types.js"
 * @import {Surface} from "./surface.js"
 */
import { classesOf, predict } from "../model/network.js";
import { traceContour } from "./contour.js";
import { Grid } from "./grid.js";
import { stroke } from "./surface.js";

const DEEPEST_SHADE = 0.27;
// The z at which a is 0.1, 0.25, 0.75 and 0.9.
const FAINT_LEVELS = [-Math.log(9), -Math.log(3), Math.log(3), Math.log(9)];
// Roughly the multiplications that a slow phone can spare for one frame.
const WORK_PER_FRAME = 1.2e6;

/** Paints the network's output over the whole plot, and its decision boundary. */
export class Field {
  /**
   * @param {Pick<Setup, "network" | "range">} setup
   * @param {number} weightCount
   * @param {number} [finest] The most values across.
   */
  constructor(setup, weightCount, finest = 101) {
    const neurons = setup.network.hidden.reduce((sum, count) => sum + count, 0);
    this.output = setup.network.output;
    this.grid = new Grid(setup, Math.min(Math.round(Math.sqrt(WORK_PER_FRAME / (weightCount + 8 * neurons))), finest));
    this.margins = new Float64Array(this.grid.side ** 2);
  }

  /**
   * Paints the wash and the faint contours, and returns the boundary to be drawn on top.
   * @param {CanvasRenderingContext2D} context
   * @param {Surface} surface
   * @param {Float32Array} weights
   * @param {number} labelScale The size of label that gets the full colour, for regression.
   */
  paint(context, { size, unit, palette }, weights, labelScale) {
    const z = this.grid.forward.run(weights);
    const spacing = { side: this.grid.side, step: size / (this.grid.side - 1) };
    const [boundary, faint] = [new Path2D(), new Path2D()];
    const wash = (/** @type {(p: number) => number} */ sureness) =>
      this.grid.wash(
        context,
        size,
        palette.classes,
        (p) => predict(z, p),
        (p) => DEEPEST_SHADE * sureness(p),
      );

    if (this.output === "linear") {
      wash((p) => Math.min(Math.abs(z[0][p]) / labelScale, 1));
      for (const level of [-0.5, 0, 0.5]) traceContour(faint, z[0], spacing, level * labelScale);
    } else if (this.output === "softmax") {
      wash((p) => Math.tanh(lead(z, predict(z, p), p) / 2));
      z.forEach((_, k) => {
        for (let p = 0; p < this.margins.length; p++) this.margins[p] = lead(z, k, p);
        traceContour(boundary, this.margins, spacing, 0);
      });
    } else {
      const steepness = this.output === "tanh" ? 2 : 1;
      wash((p) => 1 - 2 / (Math.exp(steepness * Math.abs(z[0][p])) + 1));
      for (const level of FAINT_LEVELS) traceContour(faint, z[0], spacing, level / steepness);
      traceContour(boundary, z[0], spacing, 0);
    }
    context.lineCap = "butt"; // rounding a thousand faint segments is slow, and would not show
    stroke(context, faint, palette.ink, 0.7 * unit, 0.14);
    context.lineCap = "round";
    return boundary;
  }
}

/**
 * Returns the size of label that gets the full colour.
 * @param {Setup["network"]} network
 * @param {{y: number}[]} points
 */
export function labelScaleOf(network, points) {
  return classesOf(network) ? 1 : Math.max(1e-9, ...points.map(({ y }) => Math.abs(y)));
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
