/**
 * Decides what the chart of the students' results shows, apart from where on the screen.
 * @import {Experiment, ExperimentAxis, Group} from "../../model/protocol.js"
 * @import {State} from "../../model/types.js"
 * @import {Dot} from "./dots.js"
 */

import { t } from "../../model/text.js";
import { nameOf, SETTINGS } from "../../ui/setting-names.js";
import { readDots } from "./dots.js";

/**
 * @typedef {object} Measure What one panel has on its upright axis.
 * @property {string} title
 * @property {(dot: Mark) => number} of
 * @property {(group: Group) => number | undefined} medianOf
 *
 * @typedef {Dot & {group: number, series?: number, isOwn: boolean, isOff: boolean}} Mark A dot that is drawn. One that is off lies in the band.
 * @typedef {ReturnType<typeof studyOf>} Study
 */

/** A cost this many times the starting one has blown up, and would flatten all the others. */
const BLOWN_UP = 100;
const MAX_SERIES = 4;

/**
 * @param {Experiment} experiment
 * @param {State} state
 * @param {number} [student] Whose screen this is.
 */
export function studyOf(experiment, state, student) {
  const { display, curve } = state.classLab ?? state;
  const { axes } = experiment;
  const place = axes.findIndex(({ setting }) => setting === (display.against || experiment.against));
  const axis = axes[place];
  const isThreshold = axis.setting === "threshold";
  const second = axes.findIndex((other) => other !== axis && !isThreshold && splitsTheClass(other));
  const ceiling = BLOWN_UP * 10 ** Math.ceil(Math.log10(Math.max(curve[0]?.cost ?? 1, 1)));

  const dots = readDots(experiment);
  const all =
    experiment.finished + experiment.uneven + experiment.training + experiment.diverged + experiment.untrained;
  const isSample = dots.length < all;
  if (isSample && student && !dots.some((dot) => dot.student === student)) dots.push(...ownDot(axes, state, student));
  /** @type {Mark[]} */
  const marks = dots
    .filter((dot) => axis.groups[dot.groups[place]] && (isThreshold || dot.outcome !== "untrained"))
    .map((dot) => ({
      ...dot,
      outcome: isThreshold ? "finished" : dot.outcome,
      group: dot.groups[place],
      series: axes[second]?.groups[dot.groups[second]] && dot.groups[second],
      isOwn: dot.student === student,
      isOff: !isThreshold && (dot.outcome === "diverged" || Math.max(dot.cost, dot.testCost) > ceiling),
    }));
  const series = axes[second]?.groups.map((_, k) => wordsOf(axes[second], k, "phrase")) ?? [];
  return { axis, isThreshold, isSample, marks, series, ceiling, measures: measuresOf(experiment, axis) };
}

/**
 * Reports whether enough students differ in a setting, in few enough ways, for it to colour their dots.
 * @param {ExperimentAxis} axis
 */
function splitsTheClass({ setting, groups }) {
  const sizes = groups.map(({ labs }) => labs);
  const all = sizes.reduce((sum, size) => sum + size, 0);
  return setting !== "threshold" && groups.length <= MAX_SERIES && all - Math.max(...sizes, 0) > all / 10;
}

/**
 * In a very large class the dots are a sample, so a phone may have to place its own.
 * @param {ExperimentAxis[]} axes
 * @param {State} state
 * @param {number} student
 * @returns {Dot[]}
 */
function ownDot(axes, { classLab, setup, frame, run }, student) {
  if (!classLab) return [];
  const groups = axes.map(({ setting, groups }) => {
    const { value = 0, name = "" } = SETTINGS[setting].of(setup);
    const distances = groups.map((group) => Math.abs((group.value ?? 0) - value) + Number((group.name ?? "") !== name));
    return distances.indexOf(Math.min(...distances));
  });
  const outcome = run.problem?.code === "diverged" ? "diverged" : frame.epoch > 0 ? "finished" : "untrained";
  return [{ student, outcome, cost: frame.cost, testCost: frame.heldOut, groups }];
}

/**
 * @param {Experiment} experiment
 * @param {ExperimentAxis} axis
 * @returns {Measure[]}
 */
function measuresOf({ hasTest }, { setting, groups }) {
  if (setting === "threshold") {
    const titles = {
      misses: t(hasTest ? "experiment.testMisses" : "experiment.misses"),
      falseAlarms: t(hasTest ? "experiment.testFalseAlarms" : "experiment.falseAlarms"),
    };
    return /** @type {const} */ (["misses", "falseAlarms"]).map((key) => ({
      title: titles[key],
      of: ({ group }) => groups[group][key] ?? 0,
      medianOf: (group) => group[key],
    }));
  }
  /** @type {Measure[]} */
  const both = [
    { title: t(hasTest ? "compare.trainingCost" : "experiment.cost"), of: (d) => d.cost, medianOf: (g) => g.cost },
    { title: t("compare.testCost"), of: (d) => d.testCost, medianOf: (g) => g.testCost },
  ];
  return both.slice(0, hasTest ? 2 : 1);
}

/**
 * Reports whether a setting's groups differ in kind as well as in number, as L1 does from L2.
 * @param {ExperimentAxis} axis
 */
export function hasKinds({ setting, groups }) {
  return ["scale", "penalty"].includes(setting) && new Set(groups.flatMap(({ name }) => name ?? [])).size > 1;
}

/**
 * @param {ExperimentAxis} axis
 * @param {number} place
 * @param {"tick" | "phrase"} form
 */
export function wordsOf(axis, place, form) {
  const [setting, group] = [SETTINGS[axis.setting], axis.groups[place]];
  const words = (setting[form] ?? setting.phrase)(group);
  const lacksKind = hasKinds(axis) && group.name && (form === "tick" || axis.setting === "scale");
  return lacksKind ? `${nameOf(group)} ${words}` : words;
}
