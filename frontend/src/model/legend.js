/**
 * The names and units that a table's points had before they were scaled.
 * @import {Setup} from "./types.js"
 */
import { brief, CLASS_NAMES, plain } from "./words.js";

/**
 * @param {Setup} setup
 * @param {"x1" | "x2" | "y"} axis
 * @param {number} value
 */
export function inRealUnits({ legend }, axis, value) {
  return legend ? legend[axis].centre + legend[axis].scale * value : value;
}

/**
 * Writes a value in real units, to about a thousandth of the plot.
 * @param {Setup} setup
 * @param {"x1" | "x2" | "y"} axis
 * @param {number} value
 * @param {number} [digits]
 */
export function realFigure(setup, axis, value, digits = 2) {
  if (!setup.legend) return brief(value);
  const step = 10 ** (Math.floor(Math.log10(Math.abs(setup.legend[axis].scale) || 1)) - digits);
  return plain(Math.round(inRealUnits(setup, axis, value) / step) * step);
}

/**
 * @param {Setup} setup
 * @param {number} kind
 */
export function className({ legend }, kind) {
  return legend?.classes?.[kind] ?? CLASS_NAMES[kind];
}
