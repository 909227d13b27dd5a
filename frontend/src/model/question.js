/**
 * How a question is worded and marked. The server sends only the kind of a question that the network answers.
 * @import {Question} from "./protocol.js"
 * @import {State} from "./types.js"
 */
import { className } from "./legend.js";
import { weightLabel } from "./notation.js";
import { t } from "./text.js";
import { isBeforeOutcome } from "./walk.js";

/**
 * @param {Question} question
 * @param {State} state
 */
export function questionText({ kind, text = "", weight = 0, trainingOnly }, state) {
  if (kind === "colour") return t("question.colour");
  if (kind === "score") return t(trainingOnly ? "question.trainingScore" : "question.score");
  if (kind !== "weight") return text;
  const { setup, frame } = state.classLab ?? state;
  if (weight >= frame.weights.length) return t("question.weight");
  // With mini-batches the walk shows one update of several, and the answer is about them all.
  const isBatched = setup.training.batch > 0 && setup.training.batch < frame.total;
  return t(isBatched ? "vote.weightOverEpoch" : "vote.weightOnStep", {
    weight: weightLabel(setup.network, weight).name,
  });
}

/**
 * @param {Question} question
 * @param {State} state
 */
export function optionsOf({ kind, options = [] }, state) {
  if (kind === "colour") return options.map((_, k) => className((state.classLab ?? state).setup, k));
  if (kind === "score") return [t("option.yes"), t("option.no")];
  if (kind === "weight") return [t("option.rise"), t("option.fall"), t("option.same")].slice(0, options.length);
  return options;
}

/**
 * Returns the places of the right options, or none if they are not known yet.
 * @param {{answer?: number, answers?: number[]}} question
 */
export function rightOptions({ answer, answers }) {
  return answers ?? (answer === undefined ? [] : [answer]);
}

/**
 * Reports whether a weight's answer is known, but the class's walk has yet to reach the page on which that weight moves.
 * @param {State} state
 */
function isAnswerHeldBack(state) {
  const { question } = state;
  return question?.kind === "weight" && question.answer !== undefined && isBeforeOutcome(state.classLab ?? state);
}

/**
 * Reads one option a line, with each right one marked by a star.
 * @param {string} text
 */
export function readOptions(text) {
  const lines = text.split("\n").flatMap((line) => line.trim() || []);
  const right = lines.flatMap((line, k) => (line.startsWith("*") ? k : []));
  const options = lines.map((line) => line.replace(/^\*\s*/, ""));
  return right.length > 1 ? { options, answers: right } : { options, answer: right.at(0) };
}

/** @param {{options?: string[], answer?: number, answers?: number[]}} question */
export function writeOptions(question) {
  return question.options?.map((text, k) => (rightOptions(question).includes(k) ? `*${text}` : text)).join("\n");
}

/**
 * Reports whether a screen shows the question.
 * @param {State} state
 * @param {boolean} isLive
 */
export function showsQuestion(state, isLive) {
  const { question, exploration } = state;
  if (!question || isAnswerHeldBack(state) || (state.class.ended && isLive)) return false;
  // While it waits for the network, it would only cover a student's own lab.
  return !exploration || Boolean(question.open) || question.answer !== undefined;
}
