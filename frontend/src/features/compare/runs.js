/**
 * Turns the pins and the present run into one list to be drawn.
 * @import {Pin, Setup} from "../../model/protocol.js"
 * @import {Frame, Sample, State} from "../../model/types.js"
 */

import { classesOf } from "../../model/network.js";
import { readCurve, readFrame } from "../../model/state.js";
import { t } from "../../model/text.js";
import { bestEpochOf } from "../../ui/curve.js";
import { letterOf } from "../../ui/runs.js";
import { settingsInUse, settingsThatDiffer } from "../../ui/setting-names.js";

/**
 * @typedef {object} Run
 * @property {Pin} [pin] The present run has none.
 * @property {string} name Its letter, or "Now".
 * @property {Setup} setup
 * @property {Frame} frame
 * @property {Sample[]} curve
 * @property {number} [best]
 * @property {boolean} [diverged]
 * @property {boolean} isCostAlike Its cost is measured as the present one is.
 */

/** A run that passes this many times its starting cost has blown up, and would flatten all the others. */
const BLOWN_UP = 30;

/**
 * @param {State} state
 * @returns {Run[]}
 */
export function pinnedRuns({ pinned = [], setup }) {
  return pinned.map((pin) => ({
    pin,
    name: letterOf(pin),
    setup: pin.setup,
    frame: readFrame(pin.frame),
    curve: readCurve(pin.curve),
    best: pin.best,
    diverged: pin.diverged,
    isCostAlike: costKindOf(pin.setup) === costKindOf(setup),
  }));
}

/**
 * Adds the present run, unless it has no points or has just been pinned.
 * @param {Run[]} pins
 * @param {State} state
 * @returns {Run[]}
 */
export function withPresentRun(pins, { setup, frame, curve, run }) {
  const isPinned = pins.some(
    (each) =>
      each.frame.epoch === frame.epoch &&
      each.frame.cost === frame.cost &&
      each.frame.heldOut === frame.heldOut &&
      settingsThatDiffer([each.setup, setup])[0].length === 0,
  );
  if (frame.total === 0 || (isPinned && !run.running)) return pins;
  const soFar = curve.filter(({ epoch }) => epoch <= frame.epoch);
  const outcome = { best: bestEpochOf(run), diverged: run.problem?.code === "diverged" };
  return [...pins, { name: t("compare.now"), setup, frame, curve: soFar, ...outcome, isCostAlike: true }];
}

/**
 * Squared error depends on what the output's targets are, and cross-entropy only on the number of classes.
 * @param {Setup} setup
 */
function costKindOf({ network, training: { loss, reduction } }) {
  return [loss, reduction, classesOf(network), loss === "squared" && network.output].join();
}

/**
 * Returns each run's label, or else just the settings that set it apart.
 * @param {Pick<Run, "pin" | "setup">[]} runs
 */
export function titlesOf(runs) {
  const differences = settingsThatDiffer(runs.map(({ setup }) => setup));
  return runs.map(({ pin, setup }, k) => {
    const words = runs.length === 1 ? settingsInUse(setup) : differences[k];
    return pin?.label || words.map(unbroken).join("\u00a0· ") || t("compare.sameSettings");
  });
}

/** Keeps a short phrase, such as η = 0.1, on one line. */
const unbroken = (/** @type {string} */ words) => (words.length > 14 ? words : words.replaceAll(" ", "\u00a0"));

/**
 * Says what a reader must know before comparing a run with the others.
 * @param {Run} run
 */
export function caveatsOf({ pin, diverged, isCostAlike }) {
  return [
    diverged && t("compare.diverged"),
    !isCostAlike && t("compare.otherCost"),
    isCostAlike && pin?.otherPoints && t("compare.otherPoints"),
    isCostAlike && pin?.otherTestPoints && !pin.otherPoints && t("compare.otherTestPoints"),
    pin?.mixed && t("compare.mixed"),
  ].filter((words) => typeof words === "string");
}

/**
 * Returns the highest cost that a chart of these runs makes room for.
 * @param {Run[]} runs
 */
export function ceilingOf(runs) {
  return (
    BLOWN_UP * Math.max(...runs.map(({ curve: [first] }) => (first ? Math.max(first.cost, first.heldOut) : 0)), 0.1)
  );
}

/**
 * Keeps a curve under a ceiling. One that never comes back ends where it left.
 * @param {Sample[]} curve
 * @param {number} ceiling
 */
export function clipped(curve, ceiling) {
  const end = curve.map(({ cost }) => cost <= ceiling).lastIndexOf(true) + 2;
  const under = (/** @type {number} */ cost) => Math.min(cost, ceiling);
  return curve.slice(0, end).map(({ epoch, cost, low, high, heldOut }) => ({
    epoch,
    cost: under(cost),
    low: under(low),
    high: under(high),
    heldOut: under(heldOut),
  }));
}
