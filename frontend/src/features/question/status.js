/** @import {Voting} from "./voting.js" */

import { realFigure } from "../../model/legend.js";
import { isCurve } from "../../model/network.js";
import { plain } from "../../model/notation.js";
import { isForNetwork, isRight } from "../../model/question.js";
import { isAnswered } from "../../model/question-state.js";
import { t } from "../../model/text.js";
import { heightsOf, rescale } from "../../ui/plot/heights.js";

/**
 * Returns the line under a question: what to do, how many have voted, or whether this screen's vote was right.
 * @param {Voting} voting
 * @param {boolean} isFolded
 */
export function statusOf(voting, isFolded) {
  const { question, mine, mayVote, isLive } = voting;
  const { kind, open, round, voters: count = 0, closesAt } = question;
  const votes = t(round === 2 ? "vote.secondCount" : "vote.count", { count });
  if (mayVote && !isLive) return inReplay(voting);
  if (mayVote && !mine) return isFolded ? t("vote.open") : invitation(voting);
  if (open && mine) return afterVoting(voting, votes);
  if (open && kind === "number") return t("vote.hallTypes", { votes });
  if (open && kind === "spot") return t("vote.hallTaps", { votes });
  if (open) return votes;
  if (isAnswered(question)) return mine ? t(isRight(question, mine) ? "vote.right" : "vote.wrong") : votes;
  if (isForNetwork(question)) return t("vote.awaitsNetwork", { votes });
  return closesAt ? t("vote.timeIsUp", { votes }) : votes;
}

/** @param {Voting} voting */
function invitation({ question: { kind, round } }) {
  if (kind === "number") return t(round === 2 ? "vote.typeAgain" : "vote.type");
  if (kind === "spot") return t(round === 2 ? "vote.tapSpotAgain" : "vote.tapSpot");
  return t(round === 2 ? "vote.again" : "vote.tap");
}

/**
 * A number is said back as it was understood, since 1,000 is one and not a thousand.
 * @param {Voting} voting
 * @param {string} votes
 */
function afterVoting({ mine: { value, spot } = { question: 0, round: 0 }, state }, votes) {
  if (value !== undefined) return t("vote.sentNumber", { value: plain(value), votes });
  return spot ? t("vote.sentSpot", { ...figuresOf(spot, state), votes }) : t("vote.mayChange", { votes });
}

/**
 * Writes a spot in the plot's own units.
 * @param {number[]} spot
 * @param {Voting["state"]} state
 */
export function figuresOf(spot, { setup, points }) {
  const x2 = isCurve(setup.network)
    ? realFigure(setup, "y", rescale(spot[1], setup.range, heightsOf(setup.range, points)))
    : realFigure(setup, "x2", spot[1]);
  return { x1: realFigure(setup, "x1", spot[0]), x2 };
}

/** @param {Voting} voting */
function inReplay({ question: { kind }, mine }) {
  if (mine?.value !== undefined) return t("vote.numberInReplay", { value: plain(mine.value) });
  if (kind === "number") return t("vote.typeInReplay");
  return t(kind === "spot" ? "vote.tapInReplay" : "vote.inReplay");
}
