/**
 * @import {View} from "../../model/screen.js"
 * @import {Question} from "../../model/protocol.js"
 * @import {State} from "../../model/types.js"
 * @import {App} from "../../ui/app.js"
 */

import { optionsOf, questionText, rightOptions } from "../../model/question.js";
import { changeDetector } from "../../model/screen.js";
import { t } from "../../model/text.js";
import { button, find, html, measure, set, setText } from "../../ui/dom.js";
import { fitType } from "../../ui/fit.js";
import { toast } from "../../ui/notices.js";

// Options this short sit side by side on a phone, which leaves the plot in view.
const SHORT_OPTION = 14;
const SMALLEST_PERCENT = 60;

/**
 * Draws the question being asked. A student votes on it, and a replay's viewer answers for themselves.
 * @param {App} app
 */
export function mount({ page, screen, room }) {
  const [card, list] = [find("#question"), find("#options")];
  const [asked, tallied, resized] = [changeDetector(), changeDetector(), changeDetector()];
  const canScroll = page === "student" || page === "replay";
  const box = measure(card, () => {
    document.body.style.setProperty("--question-height", `${card.offsetHeight}px`);
    screen.redraw();
  });

  /** @type {boolean | undefined} The viewer's own choice, which lasts until the question has news. */
  let isFoldedByHand;
  const hasNews = changeDetector();
  const isFolded = (/** @type {State} */ state) =>
    isFoldedByHand ?? (!state.question?.open && needsTheWholeScreen(state));
  const toggleFold = (/** @type {State} */ state) => {
    isFoldedByHand = !isFolded(state);
    screen.redraw();
  };
  /** @param {number} choice */
  const choose = async (choice) => {
    const { id: question = 0, round = 1 } = screen.state?.question ?? {};
    const [before, vote] = [screen.vote, { question, round, choice }];
    screen.change({ vote });
    const { error } = (await room?.send({ type: "vote", question, round, choice })) ?? {};
    if (!error) return;
    toast(error.message);
    if (screen.vote === vote) screen.change({ vote: before });
  };

  /** @type {View} */
  const draw = ({ state }) => {
    const { question } = state;
    if (!question) return;
    set(document.body, { "data-question": subjectOf(state) });
    const { id, kind, round, open, answer, totals = [] } = question;
    const [options, right] = [optionsOf(question, state), rightOptions(question)];
    if (hasNews(id, round, open, answer) && isFoldedByHand !== undefined) {
      isFoldedByHand = undefined;
      screen.redraw();
    }
    set(card, { "data-kind": kind, "data-folded": isFolded(state), "data-closed": !open });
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
    // The teacher alone sees an open vote, and not while the console is on the projector.
    const isCurrent = open && tally?.question === id && tally?.round === round && !screen.isStage;
    const rounds = isCurrent && tally?.totals ? [...totals, tally.totals] : totals;
    const mayVote = open && (!room || you?.role === "student");
    const hasNewVotes = tallied(id, options.join("\n"), rounds.join(";"));
    list.querySelectorAll("button").forEach((option, k) => {
      set(option, { disabled: !mayVote, "aria-pressed": String(mine === k), "data-right": right.includes(k) });
      const shareOf = (/** @type {number[]} */ row) => row[k] / (row.reduce((sum, votes) => sum + votes) || 1);
      if (hasNewVotes) drawShares(option, rounds.map(shareOf));
    });
    setText(find("#question-text"), questionText(question, state));
    setText(
      find("#question-state"),
      mayVote && mine === undefined && room
        ? invitation(question, isFolded(state))
        : progress(question, mine, Boolean(mayVote && !room)),
    );
    if (resized(id, rounds.length, open, answer, box.width, box.height) && !canScroll) shrinkToFit(card);
  };
  const leave = () => set(document.body, { "data-question": false });
  return { draw, element: card, leave, isFolded, toggleFold };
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
    const bar = html("span", { class: "round" }, t("vote.roundShare", { round: k + 1, share: percent }));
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
  option.append(html("span", { "data-own-label": t("vote.yours") }, text), html("b"));
  return option;
}

/**
 * @param {Question} question
 * @param {boolean} isFolded
 */
function invitation({ round }, isFolded) {
  if (isFolded) return t("vote.open");
  return t(round === 2 ? "vote.again" : "vote.tap");
}

/**
 * @param {Question} question
 * @param {number | undefined} mine
 * @param {boolean} inReplay
 */
function progress(question, mine, inReplay) {
  const { kind, open, round, voters: count = 0 } = question;
  const right = rightOptions(question);
  const votes = t(round === 2 ? "vote.secondCount" : "vote.count", { count });
  if (inReplay) return t("vote.inReplay");
  if (open) return mine === undefined ? votes : t("vote.mayChange", { votes });
  if (right.length === 0) return kind === "choice" ? votes : t("vote.awaitsNetwork", { votes });
  if (mine === undefined) return votes;
  return t(right.includes(mine) ? "vote.right" : "vote.wrong");
}
