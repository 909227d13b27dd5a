/**
 * @import {OwnVote} from "../../model/protocol.js"
 * @import {Screen} from "../../model/screen.js"
 * @import {Ballot, Voting} from "./voting.js"
 */

import { figure, plain } from "../../model/notation.js";
import { isForNetwork, isRight } from "../../model/question.js";
import { isAnswered } from "../../model/question-state.js";
import { t } from "../../model/text.js";
import { figuresOf } from "./status.js";
import { NO_RESULTS } from "./voting.js";

/**
 * In homework a vote cannot be changed, so a tap only chooses, and a second press sends the choice.
 * @param {Screen} screen
 * @param {(ballot: Ballot) => Promise<void>} cast
 */
export function finalVote(screen, cast) {
  /** @type {OwnVote | undefined} */
  let choice;

  /** Reports whether there is a choice that can still be sent. */
  const isChosen = () => {
    const { id, open } = screen.state?.question ?? {};
    return Boolean(open) && choice?.question === id && screen.vote?.question !== id && !screen.homework?.closed;
  };

  /** @param {Ballot | undefined} ballot */
  const choose = (ballot) => {
    const { id: question = 0, round = 1 } = screen.state?.question ?? {};
    choice = ballot && { question, round, ...ballot };
    screen.redraw();
  };

  /**
   * @param {Voting} voting As it would be in a class.
   * @returns {Voting}
   */
  const apply = (voting) => ({
    ...voting,
    mine: isChosen() ? choice : voting.mine,
    mayVote: voting.mayVote && !voting.mine && !screen.homework?.closed,
    isAlone: true,
    totals: [],
    results: NO_RESULTS,
  });

  /** @param {Voting} voting */
  const statusOf = (voting) => {
    const { question, mine, mayVote } = voting;
    const { closed, scene = 0, scenes = [] } = screen.homework ?? {};
    if (isAnswered(question)) return verdictOn(voting);
    if (mayVote) return invitation(voting, Boolean(scenes[scene - 1]?.question));
    if (!mine) return closed ? t("answer.tooLate") : "";
    if (question.open) return t("answer.sending");
    return t(isForNetwork(question) || question.withheld ? "answer.awaited" : "answer.taken");
  };

  return { isChosen, choose, confirm: () => choice && isChosen() && cast(choice), apply, statusOf };
}

/**
 * A number is said back as it was understood, since 1,000 is one and not a thousand.
 * @param {Voting} voting
 * @param {boolean} wasAnswered
 */
function invitation({ question: { kind }, mine, state }, wasAnswered) {
  const stakes = t(wasAnswered ? "answer.secondTry" : "answer.oneTry");
  if (mine?.value !== undefined) return `${t("answer.number", { value: plain(mine.value) })} ${stakes}`;
  if (mine?.spot) return `${t("answer.spot", figuresOf(mine.spot, state))} ${stakes}`;
  if (mine) return stakes;
  return t(kind === "number" ? "answer.type" : kind === "spot" ? "answer.tapSpot" : "answer.choose");
}

/**
 * An option shows by itself which was right, but a number or a spot needs words.
 * @param {Voting} voting
 */
function verdictOn({ question, mine }) {
  const { kind, solution: { value = 0, low = 0, high = 0 } = {} } = question;
  const write = (/** @type {number} */ x) => (question.measure && !Number.isInteger(x) ? figure(x) : plain(x));
  const isCorrect = mine && isRight(question, mine);
  const sentences = [mine && t(isCorrect ? "answer.right" : "answer.wrong")];
  if (kind === "spot") sentences.push(t("answer.region"));
  if (kind === "number") {
    sentences.push(t("answer.value", { value: write(value) }));
    if (mine?.value !== undefined && mine.value !== value) {
      sentences.push(t("answer.yoursWas", { value: plain(mine.value) }));
      if (low < high) sentences.push(t("answer.range", { low: write(low), high: write(high) }));
    }
  }
  return sentences.filter(Boolean).join(" ");
}
