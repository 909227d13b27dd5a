/**
 * How the evaluation writes its numbers and its classes.
 * @import {Setup} from "../../model/protocol.js"
 */

import { className, shortNames } from "../../model/legend.js";
import { classesOf } from "../../model/network.js";
import { plain } from "../../model/notation.js";
import { t } from "../../model/text.js";

/**
 * Rounds a part of a whole, but never to none or all of it unless it is: one missed case must not read as 100%.
 * @param {number} value
 * @param {number} whole
 * @param {number} decimals
 * @returns {string}
 */
export function roundedPart(value, whole, decimals) {
  const text = value.toFixed(decimals);
  const misleads = [0, whole].some((end) => Number(text) === end && value !== end);
  return misleads && decimals < 8 ? roundedPart(value, whole, decimals + 1) : text;
}

/** @param {number} share */
export function percent(share) {
  return t("evaluation.percent", { value: roundedPart(100 * share, 100, 0) });
}

/**
 * Writes a threshold at a steady width, unless a script has set one between the slider's steps.
 * @param {number} threshold
 */
export function thresholdText(threshold) {
  return Number(threshold.toFixed(2)) === threshold ? threshold.toFixed(2) : plain(threshold);
}

/** @param {number[]} counts */
export function sum(counts) {
  return counts.reduce((total, count) => total + count, 0);
}

/**
 * Names the classes, in few enough letters for the heading of a column.
 * @param {Setup} setup
 */
export function classNames(setup) {
  return shortNames(Array.from({ length: classesOf(setup.network) }, (_, kind) => className(setup, kind)));
}
