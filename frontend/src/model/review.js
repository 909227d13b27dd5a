/**
 * What a report and a recap make of a question's votes.
 * @import {ClassSummary, ReviewedQuestion, RoundScore, SceneName, Update} from "./protocol.js"
 */
import { rightOptions } from "./question.js";
import { apply } from "./state.js";
import { language, t } from "./text.js";

const percents = new Intl.NumberFormat(language, { style: "percent" });

/** @param {number} share From 0 to 1. */
export const percent = (share) => percents.format(share);

/**
 * Returns the rounds in which anyone voted, each with its place from 0.
 * @param {{rounds: RoundScore[]}} question
 */
export function votedRounds({ rounds }) {
  return rounds.flatMap(({ voters, right }, index) => (voters > 0 ? { voters, right, index } : []));
}

/**
 * Returns the share that was right in each round with votes, or none if there is no right answer.
 * @param {{rounds: RoundScore[]}} question
 */
export function sharesRight(question) {
  return votedRounds(question).flatMap(({ voters, right }) => (right === undefined ? [] : right / voters));
}

/**
 * Returns the wrong option that drew most votes at the first try. A tie has none, nor has the one wrong option of two unless it won.
 * @param {ReviewedQuestion} question
 */
export function mostTempting(question) {
  const [first, right] = [votedRounds(question).at(0), rightOptions(question)];
  if (!first || right.length === 0 || !question.totals) return undefined;
  const wrong = question.totals[first.index].map((votes, option) => (right.includes(option) ? 0 : votes));
  const most = Math.max(...wrong);
  if (most === 0 || wrong.indexOf(most) !== wrong.lastIndexOf(most)) return undefined;
  if (wrong.length === 2 && 2 * most <= first.voters) return undefined;
  return { option: wrong.indexOf(most), share: most / first.voters };
}

/**
 * Returns the screen as it was when a question was asked, if the recording has it.
 * @param {ReviewedQuestion} question
 */
export function stateWhenAsked({ picture }) {
  return picture ? apply(undefined, /** @type {Update} */ (picture)) : undefined;
}

/** @param {SceneName} name */
export function sceneLabel({ scene, title }) {
  if (!scene) return title || t("title.classPoints");
  return title ? t("review.sceneWithTitle", { scene, title }) : t("review.scene", { scene });
}

/**
 * Returns the address of a moment of the replay, unless the link has been withdrawn.
 * @param {ClassSummary} summary
 * @param {number} seq
 */
export function replayAt({ replayKey }, seq) {
  return replayKey ? `replay#${replayKey}.${seq}` : undefined;
}

/**
 * Returns the date at one of the room's times.
 * @param {ClassSummary} summary
 * @param {number} time
 */
export function dateAt({ started }, time) {
  return new Date(Date.parse(started) + time);
}
