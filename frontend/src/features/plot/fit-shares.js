/**
 * Each neuron's share of a curve, as a dashed line with the neuron's number.
 * @import {Surface} from "../../ui/plot/surface.js"
 */

import { outlineThrough, rescale, topOf } from "../../ui/plot/heights.js";
import { drawBadge } from "../../ui/plot/lines.js";
import { fill } from "../../ui/plot/surface.js";

/**
 * @typedef {object} DrawnShare
 * @property {Float64Array} values
 * @property {string} colour
 * @property {[number, number]} badge In pixels.
 */

const NEAR_LINE = 7;

/**
 * Returns the y from which shares are measured. A share may well be negative, so that is the middle of the plot if 0 is near an edge or off it.
 * @param {number[]} heights
 */
export function baselineOf(heights) {
  const part = rescale(0, heights, [0, 1]);
  return part > 0.2 && part < 0.8 ? 0 : (heights[0] + heights[1]) / 2;
}

/**
 * Finds each share a place for its number: where it is clear of 0, on the plot, and beside no other number.
 * @param {Float64Array[]} shares
 * @param {number[]} heights Those of the shares, in which the baseline is 0.
 * @param {Pick<Surface, "size" | "em">} surface
 * @returns {[number, number][]}
 */
export function badgesOf(shares, heights, { size, em }) {
  /** @type {[number, number][]} */
  const badges = [];
  const [margin, baseline] = [Math.min(2.4 * em, size / 6), topOf(0, heights, size)];
  for (const [j, values] of shares.entries()) {
    const wish = rescale(j + 0.5, [0, shares.length], [margin, size - margin]);
    let [best, least] = [/** @type {[number, number]} */ ([wish, baseline]), Number.POSITIVE_INFINITY];
    for (const [p, value] of values.entries()) {
      const [x, top] = [(size * p) / (values.length - 1), topOf(value, heights, size)];
      if (x < margin || x > size - margin) continue;
      const y = Math.min(Math.max(top, margin), size - margin);
      const isCrowded = badges.some((other) => Math.hypot(other[0] - x, other[1] - y) < 1.6 * em);
      const flatness = Math.max(1 - Math.abs(y - baseline) / (3 * em), 0);
      const badness = Math.abs(x - wish) / size + 2 * flatness + 4 * Number(isCrowded) + 8 * Number(y !== top);
      if (badness < least) [best, least] = [[x, y], badness];
    }
    badges.push(best);
  }
  return badges;
}

/**
 * Finishes the picture with the shares and their numbers.
 * @param {import("../../ui/plot/pen.js").Pen} pen
 * @param {Surface} surface
 * @param {DrawnShare[]} shares
 * @param {{heights: number[], lit?: number}} manner
 */
export function drawShares(pen, surface, shares, { heights, lit }) {
  const { size, unit, em } = surface;
  const alphaOf = (/** @type {number} */ j) => (lit === undefined || lit === j ? 1 : 0.25);
  const dashes = [6 * unit, 5 * unit];
  for (const [j, { values, colour }] of shares.entries())
    pen.stroke(outlineThrough(values, heights, size), colour, (lit === j ? 3 : 1.8) * unit, alphaOf(j), dashes);
  pen.finish();
  const { context } = pen;
  for (const [j, { values, badge, colour }] of shares.entries()) {
    const [x, y] = badge;
    // A number that could not reach its share points the way to it.
    const gap = topOf(values[Math.round((x / size) * (values.length - 1))], heights, size) - y;
    const way = Math.sign(gap) * em;
    if (Math.abs(gap) > em)
      fill(context, new Path2D(`M${x} ${y + 1.4 * way}l${0.45 * em} ${-0.55 * way}h${-0.9 * em}z`), colour, alphaOf(j));
    drawBadge(pen, surface, { j, at: badge, colour, alpha: alphaOf(j) });
  }
}

/**
 * Reports whether a pixel is on the line through some values.
 * @param {Float64Array} values
 * @param {number[]} pixel
 * @param {{heights: number[], size: number, slack: number}} plot
 */
export function isOnLine(values, [x, y], { heights, size, slack }) {
  const step = size / (values.length - 1);
  const p = Math.min(Math.max(Math.floor(x / step), 0), values.length - 2);
  const [before, after] = [values[p], values[p + 1]].map((value) => topOf(value, heights, size));
  const slope = (after - before) / step;
  return Math.abs(before + slope * (x - p * step) - y) / Math.hypot(1, slope) < NEAR_LINE + slack;
}
