/**
 * What the page that adds the lines draws on a curve, where each tile is a neuron's share.
 * @import {Setup} from "../../model/protocol.js"
 * @import {Point} from "../../model/types.js"
 * @import {Surface} from "../../ui/plot/surface.js"
 */

import { tintOf } from "../../model/notation.js";
import { heightsOf, pathThrough, sweepOf, topOf } from "../../ui/plot/heights.js";
import { sharesOf, sumOf } from "../../ui/plot/shares.js";
import { drawSmallCurve } from "../../ui/plot/small-curve.js";
import { blank, fill, stroke } from "../../ui/plot/surface.js";

const SAMPLES = 81;

/**
 * Returns a function that draws each share, the sum so far, and the answer among the points.
 * @param {Setup} setup
 * @param {Point[]} points
 * @param {{terms: HTMLCanvasElement[], total: HTMLCanvasElement, output: HTMLCanvasElement}} canvases
 * @param {{added: number, withBias: boolean}} progress
 */
export function shareTiles({ network, range, hideHeldOut }, points, { terms, total, output }, { added, withBias }) {
  const sweep = sweepOf(network, range, SAMPLES);
  const shown = points.filter(({ heldOut }) => !(heldOut && hideHeldOut));
  const [foot, top] = heightsOf(range, points);
  return (/** @type {Float32Array} */ weights, /** @type {Surface} */ surface) => {
    const { size, palette } = surface;
    const [answers] = sweep.run(weights);
    const shares = sharesOf(sweep, weights);
    // The tiles share one scale, which holds on every page, so that their heights can be added by eye.
    const all = [answers, ...shares, ...shares.map((_, i) => sumOf(shares.slice(0, i + 1)))];
    const reach = 1.1 * Math.max((top - foot) / 8, ...all.map((values) => Math.max(...values.map(Math.abs))));
    const heights = [-reach, reach];

    /** @type {(canvas: HTMLCanvasElement, values: Float64Array, colour: string) => void} */
    const draw = (canvas, values, colour) => {
      const [context, zero] = [blank(canvas, surface), topOf(0, heights, size)];
      const line = pathThrough(values, heights, size);
      const area = new Path2D(line);
      area.lineTo(size, zero);
      area.lineTo(0, zero);
      fill(context, area, colour, 0.15);
      stroke(context, new Path2D(`M0 ${zero}H${size}`), palette.muted, 1);
      stroke(context, line, colour, Math.max(size / 60, 2));
    };
    for (const [i, canvas] of terms.entries())
      draw(canvas, shares[i], palette.neurons[tintOf(network, network.hidden.length - 1, i) ?? -1] ?? palette.muted);
    draw(total, withBias ? answers : sumOf(shares.slice(0, added)), palette.ink);
    drawSmallCurve(blank(output, surface), surface, { network, weights, points: shown });
  };
}
