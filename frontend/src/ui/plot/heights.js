/**
 * A curve's plot is of y against x₁. Places on it keep the square's own coordinates, as on any plot,
 * and only the value that a height stands for differs.
 * @import {Shape} from "../../model/protocol.js"
 * @import {Point} from "../../model/types.js"
 */

import { Forward } from "../../model/network.js";
import { Outline } from "./outline.js";

// Students' taps cannot leave the axis, so only a script's point goes further than this many times the range.
const STUDENTS_REACH = 4;

/**
 * Returns the values at the foot and the top of the y axis. They are the range, unless points need more.
 * Each end moves out in steps, and never for a point that is on the plot already.
 * @param {number[]} range
 * @param {Point[]} points
 */
export function heightsOf([low, high], points) {
  const [middle, half] = [(low + high) / 2, (high - low) / 2];
  return [-1, 1].map((side) => {
    let needed = 1;
    for (const { y, author } of points) {
      // The margin keeps the centre of a marker off the very edge.
      const reach = (1.005 * side * (y - middle)) / half;
      needed = Math.max(needed, author ? Math.min(reach, STUDENTS_REACH) : reach);
    }
    const quarter = 2 ** Math.floor(Math.log2(needed)) / 4;
    return middle + side * half * quarter * Math.ceil(needed / quarter);
  });
}

/**
 * Returns the value that lies as far along one span as the given value does along another.
 * @param {number} value
 * @param {number[]} from
 * @param {number[]} to
 */
export function rescale(value, from, to) {
  return to[0] + ((value - from[0]) / (from[1] - from[0])) * (to[1] - to[0]);
}

/**
 * Drops the digits that are finer than about a thousandth of a span.
 * @param {number} value
 * @param {number[]} span
 */
export function shortened(value, [low, high]) {
  return Number(value.toFixed(Math.min(Math.max(3 - Math.floor(Math.log10(high - low)), 0), 100)));
}

/**
 * Returns a forward pass over evenly spaced places, from the plot's left edge to its right.
 * @param {Shape} network
 * @param {number[]} range
 * @param {number} count
 */
export function sweepOf(network, range, count) {
  const places = Array.from({ length: count }, (_, p) => ({ x1: rescale(p, [0, count - 1], range), x2: 0, x3: 1 }));
  return new Forward(network, places);
}

/**
 * Returns the pixel at which a value is drawn. One that is far off the plot is brought nearer, since a canvas drops a line that long.
 * @param {number} value
 * @param {number[]} heights
 * @param {number} size
 */
export function topOf(value, heights, size) {
  return Math.min(Math.max(rescale(value, heights, [size, 0]), -99 * size), 99 * size);
}

/**
 * Joins the values of a sweep across a square.
 * @param {Float64Array} values
 * @param {number[]} heights
 * @param {number} size
 */
export function outlineThrough(values, heights, size) {
  const outline = new Outline();
  for (let p = 0; p < values.length; p++)
    outline.lineTo((size * p) / (values.length - 1), topOf(values[p], heights, size));
  return outline;
}

/** @param {Parameters<typeof outlineThrough>} sweep */
export function pathThrough(...sweep) {
  return outlineThrough(...sweep).toPath();
}
