/**
 * Puts the gradients into figures and words.
 * @import {LayerGradient} from "../../model/protocol.js"
 */

import { t } from "../../model/text.js";

/** Two layers whose gradients differ by less than this factor are called alike. */
const ALIKE = 2;

/** @typedef {{digits: string, power?: number}} Figure A number, perhaps times a power of ten. */

/**
 * Writes a size to two digits. One with many zeros has a power of ten.
 * @param {number} size
 * @returns {Figure}
 */
function rounded(size) {
  const [digits, exponent] = size.toExponential(1).split("e");
  const power = Number(exponent);
  if (power < -3 || power > 4) return { digits, power };
  return { digits: Number(size.toPrecision(2)).toFixed(Math.max(1 - power, 0)) };
}

/**
 * Writes a figure as plain text.
 * @param {Figure} figure
 */
export function textOf({ digits, power }) {
  if (power === undefined) return digits;
  return `${digits}×10${String(power).replace(/./g, (mark) => (mark === "-" ? "⁻" : "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(mark)]))}`;
}

/**
 * Returns what stands over a layer's bar.
 * @param {LayerGradient} layer
 * @returns {Figure}
 */
export function figureOf({ size, overflows }) {
  if (overflows) return { digits: t("gradients.tooLarge") };
  return size === 0 ? { digits: t("gradients.zero") } : rounded(size);
}

/**
 * Says in one sentence what the bars show.
 * @param {LayerGradient[]} layers
 */
export function summaryOf(layers) {
  if (layers.length === 0) return t("gradients.noPoints");
  const [first, last] = [layers[0].size, layers[layers.length - 1].size];
  if (layers.some(({ overflows }) => overflows)) return t("gradients.overflows");
  if (layers.every(({ size }) => size === 0)) return t("gradients.allZero");
  if (layers.length === 1) return t("gradients.oneLayer");
  if (first === 0) return t("gradients.firstZero");
  if (last === 0) return t("gradients.lastZero");
  const factor = Math.max(first / last, last / first);
  if (factor < ALIKE) return t("gradients.alike");
  const times = textOf(rounded(Math.min(factor, Number.MAX_VALUE)));
  return t(first < last ? "gradients.smaller" : "gradients.larger", { times });
}
