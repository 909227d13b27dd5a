/**
 * @import {GoalMeasure, GoalStatus} from "./protocol.js"
 * @import {State} from "./types.js"
 */

import { figure, plain } from "./notation.js";
import { t } from "./text.js";

/**
 * @typedef {object} GoalPart One condition of a goal, and how the network stands with it. Only the server says that a goal is met.
 * @property {string} text
 * @property {string} now
 * @property {boolean} holds
 * @property {number} [nearness] From 0 to 1, for something to reach. A limit to stay within has none.
 */

/**
 * @param {GoalStatus} goal
 * @param {State} state
 * @returns {GoalPart[]}
 */
export function partsOf(goal, state) {
  const now = goal.now ?? measureRun(goal, state);
  const { cost, share, epochs, neurons } = goal;
  const isLate = epochs !== undefined && now.epoch > epochs;
  return [
    cost !== undefined && costPart(goal, now, isLate ? state.curve : undefined),
    share !== undefined && sharePart(goal, now, isLate),
    epochs !== undefined && limit(t("goal.epochs", { count: epochs }), now.epoch, epochs),
    neurons !== undefined &&
      limit(neurons > 0 ? t("goal.neurons", { count: neurons }) : t("goal.noNeurons"), now.neurons, neurons),
  ].flatMap((part) => part || []);
}

/**
 * @param {GoalStatus} goal
 * @param {GoalMeasure} now
 * @param {State["curve"]} [pastLimit] The curve of a run that has gone past the goal's epochs. What it had reached by then is what matters.
 * @returns {GoalPart}
 */
function costPart({ cost: wanted = 0, epochs = 0, of }, now, pastLimit) {
  const text = t(of === "test" ? "goal.testCost" : "goal.cost", { cost: plain(wanted) });
  const sample = pastLimit?.filter(({ epoch }) => epoch <= epochs).at(-1);
  const cost = sample ? sample[of === "test" ? "heldOut" : "cost"] : now.cost;
  if (now.total === 0) return { text, now: "", holds: false, nearness: 0 };
  const value = figure(cost);
  return {
    text,
    now: sample ? t("goal.atEpoch", { value, epoch: sample.epoch }) : t("goal.now", { value }),
    holds: cost < wanted && !pastLimit,
    // A cost falls by factors, so each factor that is left takes a share of the bar.
    nearness: 1 / (1 + Math.max(Math.log(cost / wanted), 0)) || 0,
  };
}

/**
 * @param {GoalStatus} goal
 * @param {GoalMeasure} now
 * @param {boolean} isLate
 * @returns {GoalPart}
 */
function sharePart({ share = 0, of }, { correct, total }, isLate) {
  // The product may come out a hair above a whole number.
  const count = Math.ceil(share * total - 1e-9);
  const every = t(of === "test" ? "goal.everyTestPoint" : "goal.everyPoint");
  return {
    text: count === total ? every : t(of === "test" ? "goal.testPoints" : "goal.points", { count, total }),
    now: t("goal.now", { value: correct }),
    holds: total > 0 && correct >= count && !isLate,
    nearness: isLate ? 0 : Math.min(correct / count, 1) || 0,
  };
}

/**
 * @param {string} text
 * @param {number} value
 * @param {number} most
 * @returns {GoalPart}
 */
function limit(text, value, most) {
  return { text, now: t("goal.now", { value }), holds: value <= most };
}

/**
 * During a run the server sends only frames.
 * @param {GoalStatus} goal
 * @param {State} state
 * @returns {GoalMeasure}
 */
function measureRun({ of }, { frame, setup }) {
  const { epoch, heldOut, heldOutCorrect, heldOutTotal } = frame;
  const { cost, correct, total } =
    of === "test" ? { cost: heldOut, correct: heldOutCorrect, total: heldOutTotal } : frame;
  return { cost, correct, total, epoch, neurons: setup.network.hidden.reduce((sum, width) => sum + width, 0) };
}
