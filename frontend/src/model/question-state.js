/**
 * How far a question has got. Its wording is in question.js, which a phone loads later.
 * @import {Question} from "./protocol.js"
 * @import {Screen} from "./screen.js"
 * @import {State} from "./types.js"
 */
import { isBeforeOutcome } from "./walk.js";

const LATE_PRESS_MS = 1000;

/** @param {Question} question */
export function isAnswered({ answer, solution }) {
  return answer !== undefined || solution !== undefined;
}

/**
 * Reports whether a weight's answer is known, but the class's walk has yet to reach the page on which that weight moves.
 * @param {State} state
 */
export function isAnswerHeldBack(state) {
  const { question } = state;
  return question?.kind === "weight" && isAnswered(question) && isBeforeOutcome(state.classLab ?? state);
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
  return !exploration || Boolean(question.open || question.explanation) || isAnswered(question);
}

/**
 * Reports whether a countdown has only just closed the vote, so that a press of Next was meant to close it too.
 * @param {Screen} screen
 */
export function hasJustRunOut(screen) {
  const { open, closesAt } = screen.state?.question ?? {};
  return !open && closesAt !== undefined && screen.roomTime() - closesAt < LATE_PRESS_MS;
}
