/**
 * @import {OwnVote, Question, RoundResult} from "../../model/protocol.js"
 * @import {State} from "../../model/types.js"
 * @import {App} from "../../ui/app.js"
 */

/**
 * @typedef {Pick<OwnVote, "choice" | "value" | "spot">} Ballot One of the three.
 *
 * @typedef {object} Voting A question as this screen stands to it.
 * @property {State} state
 * @property {Question} question
 * @property {OwnVote | undefined} mine In this round.
 * @property {boolean} mayVote
 * @property {boolean} isLive
 * @property {boolean} [isAlone] It is homework, where a vote is final and there are no others to compare it with.
 * @property {number[][]} totals Those of each round that this screen may see.
 * @property {RoundResult[]} results Likewise, for a number or a spot.
 */

/** @type {RoundResult[]} Always the same array, so that views can tell that nothing has changed. */
export const NO_RESULTS = [];

/**
 * @param {State} state
 * @param {App} app
 * @returns {Voting | undefined}
 */
export function votingOn(state, { screen: { vote, tally, you, isStage }, room }) {
  const { question } = state;
  if (!question) return undefined;
  const { id, round, open, totals = [], results = NO_RESULTS } = question;
  // The teacher alone sees an open vote, and not while the console is on the projector.
  const running = open && tally?.question === id && tally?.round === round && !isStage ? tally : undefined;
  return {
    state,
    question,
    mine: vote?.question === id && vote?.round === round ? vote : undefined,
    mayVote: Boolean(open) && (!room || you?.role === "student"),
    isLive: room !== undefined,
    totals: running?.totals ? [...totals, running.totals] : totals,
    results: running?.results ?? results,
  };
}
