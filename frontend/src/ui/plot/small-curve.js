/**
 * @import {Shape} from "../../model/protocol.js"
 * @import {Point} from "../../model/types.js"
 * @import {Surface} from "./surface.js"
 */

import { heightsOf, pathThrough, sweepOf, topOf } from "./heights.js";
import { fill, stroke } from "./surface.js";

const SAMPLES = 81;

/**
 * Draws a small plot of y against x, with the same y axis as the large one.
 * @param {CanvasRenderingContext2D} context
 * @param {Surface} surface
 * @param {{network: Shape, weights?: Float32Array, points: Point[]}} lab Without weights, only its points are drawn.
 */
export function drawSmallCurve(context, { size, low, high, left, palette }, { network, weights, points }) {
  const heights = heightsOf([low, high], points);
  const radius = size / (points.length > 40 ? 80 : 45);
  const [training, test] = [new Path2D(), new Path2D()];
  for (const { x1, y, heldOut } of points) {
    const [dots, top] = [heldOut ? test : training, topOf(y, heights, size)];
    dots.moveTo(left(x1) + radius, top);
    dots.arc(left(x1), top, radius, 0, 2 * Math.PI);
  }
  fill(context, training, palette.ink, 0.45);
  stroke(context, test, palette.ink, radius / 2, 0.45);
  if (!weights) return;
  const [answers] = sweepOf(network, [low, high], SAMPLES).run(weights);
  stroke(context, pathThrough(answers, heights, size), palette.ink, size / 60);
}
