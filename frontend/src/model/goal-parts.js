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
  const { cost, correct, total, epoch, neurons } = goal.now ?? measureRun(goal, state);
  const isTest = goal.of === "test";
  /** @type {GoalPart[]} */
  const parts = [];
  if (goal.cost !== undefined) {
    const holds = total > 0 && cost < goal.cost;
    parts.push({
      text: t(isTest ? "goal.testCost" : "goal.cost", { cost: plain(goal.cost) }),
      now: total > 0 ? figure(cost) : "–",
      holds,
      // A cost falls by factors, so each factor that is left takes a share of the bar.
      nearness: holds ? 1 : total > 0 ? 1 / (1 + Math.log(cost / goal.cost)) || 0 : 0,
    });
  }
  if (goal.share !== undefined) {
    // The product may come out a hair above a whole number.
    const count = Math.ceil(goal.share * total - 1e-9);
    const [every, some] = isTest
      ? /** @type {const} */ (["goal.everyTestPoint", "goal.testPoints"])
      : /** @type {const} */ (["goal.everyPoint", "goal.points"]);
    parts.push({
      text: t(count === total ? every : some, { count, total }),
      now: `${correct} / ${total}`,
      holds: total > 0 && correct >= count,
      nearness: Math.min(correct / count, 1) || 0,
    });
  }
  if (goal.epochs)
    parts.push({ text: t("goal.epochs", { count: goal.epochs }), now: String(epoch), holds: epoch <= goal.epochs });
  if (goal.neurons !== undefined) {
    const text = goal.neurons > 0 ? t("goal.neurons", { count: goal.neurons }) : t("goal.noNeurons");
    parts.push({ text, now: String(neurons), holds: neurons <= goal.neurons });
  }
  return parts;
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
