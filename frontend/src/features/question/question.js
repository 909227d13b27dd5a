/**
 * @import {LiveRoom} from "../../link/live.js"
 * @import {Question, State} from "../../model/types.js"
 * @import {Screen, View} from "../../model/screen.js"
 */

import { counted, weightLabel } from "../../model/notation.js";
import { changeDetector } from "../../model/screen.js";
import { isBeforeOutcome } from "../../model/walk.js";
import { button, find, html, measure, onClick, set, setText } from "../../ui/dom.js";
import { fitType } from "../../ui/fit.js";
import { toast } from "../../ui/notices.js";

// Options this short sit side by side on a phone, which leaves the plot in view.
const SHORT_OPTION = 14;
const SMALLEST_PERCENT = 60;

/**
 * Draws the question being asked. A student votes on it, and a replay's viewer answers for themselves.
 * @param {Screen} screen
 * @param {LiveRoom | undefined} room
 * @returns {View}
 */
export function questionCard(screen, room) {
  const [card, list] = [find("#question"), find("#options")];
  const [asked, tallied, resized] = [changeDetector(), changeDetector(), changeDetector()];
  const box = measure(card, () => {
    document.body.style.setProperty("--question-height", `${card.offsetHeight}px`);
    screen.redraw();
  });

  /** @type {boolean | undefined} The viewer's own choice, which lasts until the question has news. */
  let isFoldedByHand;
  const hasNews = changeDetector();
  const fold = onClick("#fold", () => {
    isFoldedByHand = !card.hasAttribute("data-folded");
    screen.redraw();
  });
  /** @param {number} choice */
  const choose = async (choice) => {
    const { id: question = 0, round = 1 } = screen.state?.question ?? {};
    const [before, vote] = [screen.vote, { question, round, choice }];
    screen.change({ vote });
    const { error } = (await room?.send({ type: "vote", question, choice })) ?? {};
    if (!error) return;
    toast(error.message);
    if (screen.vote === vote) screen.change({ vote: before });
  };

  return ({ state }) => {
    const { question } = state;
    // A step's answer waits for the page on which the weights move, and leaves the board clear until then.
    const isHeld = question?.kind === "weight" && question.answer !== undefined && isBeforeOutcome(state);
    const isInTheWay = state.exploration && !question?.open && question?.answer === undefined;
    set(card, { hidden: !question || isHeld || isInTheWay || (state.class.ended && room !== undefined) });
    set(document.body, { "data-question": !card.hidden && subjectOf(state) });
    if (!question) return;
    const { id, kind, round, options = [], open, totals = [] } = question;
    if (hasNews(id, round, open, question.answer)) isFoldedByHand = undefined;
    const isFolded = isFoldedByHand ?? (!open && needsTheWholeScreen(state));
    set(card, { "data-kind": kind, "data-folded": isFolded, "data-closed": !open });
    setText(fold, isFolded ? "Show the question" : "Hide");
    if (asked(id, options.join("\n"))) {
      list.replaceChildren(
        ...options.map((text, k) =>
          html(
            "li",
            {},
            optionButton(text, () => void choose(k)),
          ),
        ),
      );
    }
    const isCompact = totals.length === 0 && options.every((text) => text.length <= SHORT_OPTION);
    list.style.setProperty("--option", isCompact ? "9em" : "100%");
    const { vote, tally, you } = screen;
    const mine = vote?.question === id && vote?.round === round ? vote?.choice : undefined;
    // The teacher alone sees an open vote, and not while the console is the hall's screen.
    const isCurrent =
      open && tally?.question === id && tally?.round === round && !document.documentElement.matches(".hall");
    const rounds = isCurrent && tally ? [...totals, tally.totals] : totals;
    const answer = isHeld ? undefined : question.answer;
    const mayVote = open && (!room || you?.role === "student");
    const hasNewVotes = tallied(id, options.join("\n"), rounds.join(";"));
    list.querySelectorAll("button").forEach((option, k) => {
      set(option, { disabled: !mayVote, "aria-pressed": String(mine === k), "data-right": answer === k });
      const shareOf = (/** @type {number[]} */ row) => row[k] / (row.reduce((sum, votes) => sum + votes) || 1);
      if (hasNewVotes) drawShares(option, rounds.map(shareOf));
    });
    setText(find("#question-text"), textOf(question, state));
    setText(
      find("#question-state"),
      mayVote && mine === undefined && room
        ? invitation(question, isFolded)
        : progress({ ...question, answer }, mine, Boolean(mayVote && !room)),
    );
    if (resized(id, rounds.length, open, answer, box.width, box.height) && !card.closest(".seat")) shrinkToFit(card);
  };
}

/**
 * Reports whether a phone's board would lie under the question. A weight's answer belongs to its page of Step.
 * @param {State} state
 */
function needsTheWholeScreen({ focus, trace, question }) {
  if (focus.view === "network") return trace !== undefined && question?.kind !== "weight";
  return focus.view !== "bend";
}

/**
 * Tells the layout which figure matters: the diagram for a weight, and the cost curve once there is one.
 * @param {State} state
 */
function subjectOf({ question, frame }) {
  if (question?.kind === "weight") return "weight";
  return frame.epoch > 1 ? "trained" : "untrained";
}

/**
 * Nobody can scroll a projector.
 * @param {HTMLElement} card
 */
function shrinkToFit(card) {
  fitType(card, [SMALLEST_PERCENT, 100], () => card.scrollHeight > card.clientHeight + 1);
}

/**
 * @param {HTMLElement} option
 * @param {number[]} shares Its share of each round's votes, from 0 to 1.
 */
function drawShares(option, shares) {
  const percents = shares.map((share) => `${Math.round(100 * share)}%`);
  const bars = percents.map((percent, k) => {
    const bar = html("span", { class: "round" }, `Round ${k + 1}: ${percent}`);
    bar.style.setProperty("--share", percent);
    return bar;
  });
  option.style.setProperty("--share", percents.length === 1 ? percents[0] : "0");
  find("b", HTMLElement, option).replaceChildren(...(bars.length > 1 ? bars : percents));
}

/**
 * @param {string} text
 * @param {() => void} choose
 */
function optionButton(text, choose) {
  const option = button("", choose);
  option.append(html("span", {}, text), html("b"));
  return option;
}

/**
 * @param {Question} question
 * @param {State} state
 */
function textOf({ kind, text = "", weight = 0 }, { setup, frame }) {
  if (kind !== "weight" || weight >= frame.weights.length) return text;
  const named = text.replace("this weight", weightLabel(setup.network, weight).name);
  // With mini-batches the walk shows one update of several, and the answer is about them all.
  const { batch } = setup.training;
  return batch > 0 && batch < frame.total ? named.replace("on the next step", "over the next epoch") : named;
}

/**
 * @param {Question} question
 * @param {boolean} isFolded
 */
function invitation({ round }, isFolded) {
  if (isFolded) return "A vote is open.";
  return round === 2 ? "Vote again. The shares are the first round's." : "Tap your answer.";
}

/**
 * @param {Question} question
 * @param {number | undefined} mine
 * @param {boolean} inReplay
 */
function progress({ kind, open, round, voters = 0, answer }, mine, inReplay) {
  const votes = `${counted(voters, "vote")}${round === 2 ? " in round 2" : ""}`;
  if (inReplay) return "Choose, and then press Play to see.";
  if (open) return mine === undefined ? votes : `${votes}. Tap to change.`;
  if (answer === undefined) return kind === "choice" ? votes : `${votes}. Now the network will tell.`;
  if (mine === undefined) return votes;
  return mine === answer ? "You had it." : "Not this time.";
}
