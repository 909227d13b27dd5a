/**
 * Bends a curve's plot: each x moves across to the network's answer for it, which lays the curve along the diagonal.
 * @import {Setup} from "../../model/protocol.js"
 * @import {Point} from "../../model/types.js"
 * @import {Plot} from "../../ui/plot/plot.js"
 * @import {Surface} from "../../ui/plot/surface.js"
 */

import { Forward } from "../../model/network.js";
import { rescale, sweepOf, topOf } from "../../ui/plot/heights.js";
import { stroke } from "../../ui/plot/surface.js";

const SAMPLES = 193;
const SAMPLES_A_LINE = 16;

/**
 * Draws the graph paper and the curve, and returns the points where they now are.
 * @param {CanvasRenderingContext2D} context
 * @param {{surface: Surface, heights: number[], placeOf: Plot["placeOf"]}} plot
 * @param {{setup: Setup, weights: Float32Array, points: Point[]}} lab
 * @param {number} part How far it has gone, from 0 to 1.
 */
export function straighten(
  context,
  { surface, heights, placeOf },
  { setup: { network, range }, weights, points },
  part,
) {
  const { size, unit, palette } = surface;
  /** @type {(x1: number, answer: number) => number} */
  const moved = (x1, answer) => x1 + part * (rescale(size - topOf(answer, heights, size), [0, size], range) - x1);
  const [paper, curve] = [new Path2D(), new Path2D()];
  for (const [p, answer] of sweepOf(network, range, SAMPLES).run(weights)[0].entries()) {
    const left = surface.left(moved(rescale(p, [0, SAMPLES - 1], range), answer));
    curve.lineTo(left, topOf(answer, heights, size));
    if (p % SAMPLES_A_LINE === 0) paper.addPath(new Path2D(`M${left} 0V${size}`));
  }
  stroke(context, paper, palette.ink, 0.8 * unit, 0.25);
  stroke(context, curve, palette.ink, 2.6 * unit);
  const [answers] = new Forward(network, points).run(weights);
  return points.map((point, p) => ({ ...placeOf(point), x1: moved(point.x1, answers[p]) }));
}
