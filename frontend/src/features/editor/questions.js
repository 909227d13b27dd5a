/**
 * The types of question that the form offers. A type is a kind together with what the network grades it by.
 * @import {Question, Scene} from "./lesson.js"
 */

import { rightOptions } from "../../model/question.js";
import { t } from "../../model/text.js";
import { patched } from "./lesson.js";

/** @param {Question | undefined} question */
export function typeOf(question) {
  return [question?.kind, question?.measure ?? question?.target].filter(Boolean).join("-");
}

/**
 * Reports whether the network answers the question, which settles the scene's action.
 * @param {Question | undefined} question
 */
export function isGradedByNetwork(question) {
  return !["", "choice", "number", "spot"].includes(typeOf(question));
}

/**
 * Gives a scene a question of another type. It keeps what still applies, and starts with no mistake in it.
 * @param {Scene} scene
 * @param {string} type
 */
export function withQuestionType(scene, type) {
  if (!type) return patched(scene, { question: undefined, rounds: undefined });
  const [kind, detail] = type.split("-");
  const { text, explanation, seconds, spot } = scene.question ?? {};
  const sample = t("edit.sampleQuestion");
  /** @type {Question} */
  const question = { kind, explanation, seconds };
  if (detail) question[kind === "number" ? "measure" : "target"] = detail;
  if (!isGradedByNetwork(question)) question.text = text || sample;
  else if (detail && text !== sample) question.text = text;
  if (kind === "choice") question.options = [t("option.yes"), t("option.no")];
  if (kind === "colour" || detail === "output") question.spot = spot ?? [0, 0];
  return patched(scene, {
    question: patched(question, {}),
    action: isGradedByNetwork(question) ? undefined : scene.action,
  });
}

/** @typedef {{text: string, isRight: boolean}} Option */

/**
 * @param {Question} question
 * @returns {Option[]}
 */
export function optionsIn(question) {
  const right = rightOptions(question);
  return (question.options ?? []).map((text, k) => ({ text, isRight: right.includes(k) }));
}

/**
 * @param {Question} question
 * @param {Option[]} options
 */
export function withOptions(question, options) {
  const right = options.flatMap(({ isRight }, k) => (isRight ? k : []));
  return patched(question, {
    options: options.map(({ text }) => text),
    answer: right.length === 1 ? right[0] : undefined,
    answers: right.length > 1 ? right : undefined,
  });
}
