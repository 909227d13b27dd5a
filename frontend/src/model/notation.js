/**
 * How numbers and the parts of a network are written. Nothing here depends on the
 * device's language, so every screen shows the same digits.
 * @import {Shape} from "./protocol.js"
 */

import { layersOf, locate } from "./network.js";

/**
 * Writes a number to so many decimals, and a small one to two digits, so that it never reads as zero.
 * @param {number} value
 * @param {number} [decimals]
 */
export function figure(value, decimals = 3) {
  const size = Math.abs(value);
  if (size === 0) return "0";
  // Nor does a value just short of 1 read as 1, since what it lacks is often the point.
  const lack = size < 1 ? Math.min(Math.ceil(-Math.log10(1 - size)) + 1, 9) : 0;
  let digits = size.toFixed(size < 1 && size > 1 - 10 ** -decimals ? lack : decimals);
  if (size >= 1e5 || size < 1e-5) digits = size.toExponential(1).replace("+", "");
  else if (size < 10 ** (1 - decimals)) digits = size.toPrecision(2);
  return value < 0 ? `−${digits}` : digits;
}

/**
 * Writes two values with enough decimals to tell them apart.
 * @param {number} before
 * @param {number} after
 */
export function beforeAndAfter(before, after) {
  let decimals = 3;
  while (decimals < 6 && before !== after && figure(before, decimals) === figure(after, decimals)) decimals++;
  return `${figure(before, decimals)} → ${figure(after, decimals)}`;
}

/** @param {number} ms */
export function clock(ms) {
  const seconds = Math.floor(ms / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/**
 * Writes a number in few characters of nearly fixed width, for a value that moves.
 * @param {number} value
 * @param {number} [decimals]
 */
export function brief(value, decimals = 2) {
  const size = Math.abs(value);
  const digits =
    size >= 1e4
      ? size.toExponential(0).replace("+", "")
      : size.toFixed(size >= 99.995 ? 0 : size >= 9.995 ? 2 : decimals);
  return value < 0 && Number(digits) > 0 ? `−${digits}` : digits;
}

/**
 * Writes a round number, such as an axis's, with no needless digits.
 * @param {number} value
 */
export function plain(value) {
  const size = Math.abs(value);
  const digits =
    size >= 1e7 || (size > 0 && size < 1e-4)
      ? Number(size.toPrecision(7)).toExponential()
      : String(Number(size.toPrecision(7)));
  return (value < 0 ? "−" : "") + digits.replace("+", "");
}

/** @param {string | number} digits */
function subscript(digits) {
  return String(digits).replace(/\d/g, (digit) => "₀₁₂₃₄₅₆₇₈₉"[Number(digit)]);
}

/** @param {string} feature */
export function featureName(feature) {
  return subscript(
    feature
      .replace("^2", "²")
      .replace("*", "")
      .replace(/\((.*)\)/, " $1"),
  );
}

/**
 * Names layer l's neuron j and its parts, counting from 0. One hidden layer is
 * written w, b and h, and the output v, c and a. More get the layer as a mark.
 * @param {Shape} shape
 * @param {number} l
 * @param {number} j
 */
export function namesOf(shape, l, j) {
  const isOutput = l === shape.hidden.length;
  const mark = !isOutput && shape.hidden.length > 1 ? `⁽${"¹²³⁴⁵⁶"[l]}⁾` : "";
  const own = isOutput && shape.outputs === 1 ? "" : subscript(j + 1);
  const [weight, bias] = isOutput && l > 0 ? "vc" : "wb";
  return {
    sum: `${isOutput && own ? "u" : "z"}${own}${mark}`,
    output: `${isOutput ? "a" : "h"}${own}${mark}`,
    // A numbered output's δ must not read as a hidden neuron's.
    delta: `δ${own}${isOutput && own && l > 0 ? "⁽ᵒᵘᵗ⁾" : mark}`,
    bias: `${bias}${own}${mark}`,
    weight: (/** @type {number} */ i) => `${weight}${own}${subscript(i + 1)}${mark}`,
  };
}

/**
 * Names what layer l reads.
 * @param {Shape} shape
 * @param {number} l
 */
export function inputNames(shape, l) {
  if (l === 0) return shape.features.map(featureName);
  return Array.from({ length: shape.hidden[l - 1] }, (_, i) => namesOf(shape, l - 1, i).output);
}

/**
 * Returns the first-layer neuron whose colour layer l's neuron j takes, if any.
 * @param {Shape} shape
 * @param {number} l
 * @param {number} j
 */
export function tintOf(shape, l, j) {
  return l === 0 && shape.hidden.length > 0 && j >= 0 ? j : undefined;
}

/**
 * Returns the name and the colour of the weight at an index.
 * @param {Shape} shape
 * @param {number} index
 */
export function weightLabel(shape, index) {
  const { l, j, i } = locate(shape, index);
  const names = namesOf(shape, l, j);
  return { name: i < 0 ? names.bias : names.weight(i), tint: tintOf(shape, l, j) ?? tintOf(shape, l - 1, i) };
}

/**
 * Names every weight and bias, in a frame's order.
 * @param {Shape} shape
 */
export function weightNamesOf(shape) {
  const count = layersOf(shape).reduce((sum, { inputs, neurons }) => sum + neurons * (inputs + Number(shape.bias)), 0);
  return Array.from({ length: count }, (_, k) => weightLabel(shape, k).name);
}

/**
 * Reads a number as people type it, with a decimal comma or a true minus sign. Anything else is NaN.
 * @param {string} text
 */
export function readNumber(text) {
  const value = Number(text.trim().replace(",", ".").replace("−", "-") || Number.NaN);
  return Number.isFinite(value) ? value : Number.NaN;
}
