/**
 * The names and units that a table's points had before they were scaled.
 * @import {Setup} from "./protocol.js"
 */
import { brief, figure, plain } from "./notation.js";
import { t } from "./text.js";

/** @param {number} kind */
export function colourName(kind) {
  return t(/** @type {const} */ (["colour.orange", "colour.blue", "colour.green", "colour.purple"])[kind]);
}

/**
 * @param {Setup} setup
 * @param {"x1" | "x2" | "y"} axis
 * @param {number} value
 */
export function inRealUnits({ legend }, axis, value) {
  return legend ? legend[axis].centre + legend[axis].scale * value : value;
}

/**
 * Writes a value in real units, to about a thousandth of the plot. On an axis of two words, it is the nearer.
 * @param {Setup} setup
 * @param {"x1" | "x2" | "y"} axis
 * @param {number} value
 * @param {number} [digits]
 */
export function realFigure(setup, axis, value, digits = 2) {
  if (!setup.legend) return brief(value);
  const word = setup.legend[axis].words?.[Math.round(inRealUnits(setup, axis, value))];
  if (word !== undefined) return word;
  const step = 10 ** (Math.floor(Math.log10(Math.abs(setup.legend[axis].scale) || 1)) - digits);
  return plain(Math.round(inRealUnits(setup, axis, value) / step) * step);
}

/**
 * Returns the name of a class in the table that the points came from, if they did.
 * @param {Setup} setup
 * @param {number} kind
 */
export function tableClassName(setup, kind) {
  if (setup.legend?.classes) return setup.legend.classes[kind];
  return isScaled(setup) && kind < 2 ? sideName(setup, kind) : undefined;
}

/**
 * @param {Setup} setup
 * @param {number} kind
 */
export function className(setup, kind) {
  return tableClassName(setup, kind) ?? colourName(kind);
}

/**
 * Names the numbers that are drawn in orange (0) or in blue (1).
 * @param {Setup} setup
 * @param {number} side
 */
export function sideName(setup, side) {
  return t(side ? "legend.above" : "legend.below", { quantity: quantityName(setup), value: realFigure(setup, "y", 0) });
}

/** @param {Setup} setup */
export function quantityName({ legend }) {
  return legend?.y.name || "y";
}

/**
 * Says whether the network's numbers differ from the real ones.
 * @param {Setup} setup
 */
export function isScaled({ legend }) {
  return legend !== undefined && (legend.y.scale !== 1 || legend.y.centre !== 0);
}

/**
 * Writes the root mean square error of a regression, in real units.
 * @param {Setup} setup
 * @param {number} cost Half the squared error, as a mean or a sum.
 * @param {number} points
 */
export function rmsError({ legend, training }, cost, points) {
  if (points === 0) return "–";
  const mean = training.reduction === "sum" ? cost / points : cost;
  const error = Math.sqrt(2 * mean) * Math.abs(legend?.y.scale ?? 1);
  return error >= 1 && error < 1e7 ? error.toFixed(Math.max(2 - Math.floor(Math.log10(error)), 0)) : figure(error);
}

// What fits on a button, in characters.
const LONGEST_WORD = 10;
const LONGEST_NAME = 15;

/**
 * Returns names that fit on buttons: the classes' own, or else a word that tells each from the others, or else their colours.
 * @param {string[]} names
 */
export function shortNames(names) {
  const words = names.map((name) => name.replace(/(\p{L})-/gu, "$1 ").match(/[^\s_,;:()[\]/]+/g) ?? [name]);
  const fits = (/** @type {string} */ word) => word.length <= LONGEST_WORD;
  if (names.every((name) => name.length <= LONGEST_NAME && name.split(/[ -]/).every(fits))) return names;
  const lower = words.map((each) => each.map((word) => word.toLowerCase()));
  const short = words.map((own, k) =>
    own.find((word) => lower.every((other, j) => j === k || !other.includes(word.toLowerCase()))),
  );
  return short.every((word) => word && fits(word)) ? short.map(String) : names.map((_, kind) => colourName(kind));
}
