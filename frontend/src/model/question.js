/**
 * How a question is worded and marked. The server sends only the kind of a question that the network answers.
 * @import {OwnVote, Question, Words} from "./protocol.js"
 * @import {State} from "./types.js"
 */
import { className } from "./legend.js";
import { isCurve } from "./network.js";
import { weightLabel } from "./notation.js";
import { REGION_SIDE } from "./protocol.js";
import { t } from "./text.js";

/**
 * @param {Question} question
 * @param {State} state
 */
export function questionText(question, state) {
  const { kind, text = "", weight = 0, measure, target, trainingOnly } = question;
  const { setup, frame } = state.classLab ?? state;
  if (question.ownText) return text;
  if (measure === "cost") return t(trainingOnly ? "question.trainingCost" : "question.cost");
  if (measure === "correct" && frame.total > 1)
    return t(trainingOnly ? "vote.trainingCorrectOf" : "vote.correctOf", { total: frame.total });
  if (measure === "correct") return t(trainingOnly ? "question.trainingCorrect" : "question.correct");
  if (measure === "output") return t(isCurve(setup.network) ? "question.height" : "question.output");
  if (target === "colour") return t("question.tapColour", { colour: className(setup, question.class ?? 0) });
  if (target === "boundary") return t("question.tapBoundary");
  if (kind === "colour") return t("question.colour");
  if (kind === "score") return t(trainingOnly ? "question.trainingScore" : "question.score");
  if (kind !== "weight") return text;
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
 * Returns the text with its formulas picked out.
 * @param {Question} question
 * @param {State} state
 * @returns {Words[]}
 */
export function textRunsOf(question, state) {
  return question.textRuns ?? [{ text: questionText(question, state) }];
}

/**
 * @param {Question} question
 * @param {State} state
 * @returns {Words[][]}
 */
export function optionRunsOf(question, state) {
  return question.optionRuns ?? optionsOf(question, state).map((text) => [{ text }]);
}

/**
 * Returns the places of the right options, or none if they are not known yet.
 * @param {{answer?: number, answers?: number[]}} question
 */
export function rightOptions({ answer, answers }) {
  return answers ?? (answer === undefined ? [] : [answer]);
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

/**
 * Reports whether the network gives a question's answer.
 * @param {Question} question
 */
export function isForNetwork({ kind, measure, target }) {
  return Boolean(measure || target) || kind === "weight" || kind === "colour" || kind === "score";
}

/**
 * Reports whether a screen's own vote is right. The server grades by the same solution, so the two agree.
 * @param {Question} question One that has been answered.
 * @param {OwnVote} vote
 */
export function isRight(question, { choice = -1, value = NaN, spot }) {
  const { solution, range: [start, end] = [0, 1] } = question;
  if (!solution) return rightOptions(question).includes(choice);
  if (!spot) return (solution.low ?? 0) <= value && value <= (solution.high ?? 0);
  const [column, row] = spot.map((x) =>
    Math.min(Math.floor(((x - start) / (end - start)) * REGION_SIDE), REGION_SIDE - 1),
  );
  return readRegion(solution.region ?? "")(column, row);
}

/**
 * Returns a test of whether a cell is in a solution's region. Rows count from the foot of the plot.
 * @param {string} packed
 */
export function readRegion(packed) {
  const bytes = atob(packed);
  return (/** @type {number} */ column, /** @type {number} */ row) =>
    ((bytes.charCodeAt((row * REGION_SIDE + column) >> 3) >> (column & 7)) & 1) === 1;
}
