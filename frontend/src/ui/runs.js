/**
 * How pinned runs are told apart wherever they are drawn: by letter, by dash, and by the colours in runs.css.
 * @import {Pin} from "../model/protocol.js"
 */

/** In widths of the line. The present run is solid. */
const DASHES = [
  [4, 1.5],
  [1, 1.2],
  [4, 1.2, 1, 1.2],
  [8, 2],
];

/** @param {Pick<Pin, "slot">} pin */
export function letterOf({ slot }) {
  return "ABCD"[slot];
}

/**
 * @param {Pick<Pin, "slot">} pin
 * @param {number} [width] Of the line, in pixels.
 */
export function dashOf({ slot }, width = 1) {
  return DASHES[slot].map((length) => length * width);
}
