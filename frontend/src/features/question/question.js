/**
 * @import {View} from "../../model/screen.js"
 * @import {State} from "../../model/types.js"
 * @import {App} from "../../ui/app.js"
 * @import {Ballot, Voting} from "./voting.js"
 */

import { analysisOf } from "../../model/panels.js";
import { isRight, questionText, textRunsOf } from "../../model/question.js";
import { isAnswered } from "../../model/question-state.js";
import { changeDetector } from "../../model/screen.js";
import { find, measure, set, setText } from "../../ui/dom.js";
import { fitType } from "../../ui/fit.js";
import { toast } from "../../ui/notices.js";
import { drawRuns } from "../../ui/prose.js";
import { countdown } from "./countdown.js";
import { finalVote } from "./final-vote.js";
import { numberEntry } from "./number-entry.js";
import { optionList } from "./options.js";
import { outcome } from "./outcome.js";
import { spotLayer } from "./spot.js";
import { statusOf } from "./status.js";
import { votingOn } from "./voting.js";

const SMALLEST_PERCENT = 60;

/**
 * Draws the question being asked. A student votes on it, and a replay's viewer answers for themselves.
 * @param {App} app
 */
export function mount(app) {
  const { page, screen, room } = app;
  const card = find("#question");
  const [reworded, resized] = [changeDetector(), changeDetector()];
  const canScroll = page === "student" || page === "replay";
  const box = measure(card, () => {
    document.body.style.setProperty("--question-height", `${card.offsetHeight}px`);
    screen.redraw();
  });
  // A window may get shorter and leave the card's box as it was.
  const windowBox = measure(document.documentElement, screen.redraw);

  /** @type {boolean | undefined} The viewer's own choice, which lasts until the question has news. */
  let isFoldedByHand;
  const hasNews = changeDetector();
  const isFolded = (/** @type {State} */ state) =>
    isFoldedByHand ?? (!state.question?.open && needsTheWholeScreen(state));
  const toggleFold = (/** @type {State} */ state) => {
    isFoldedByHand = !isFolded(state);
    screen.redraw();
  };
  /** @param {Ballot} ballot */
  const cast = async (ballot) => {
    const { id: question = 0, round = 1 } = screen.state?.question ?? {};
    const [before, vote] = [screen.vote, { question, round, ...ballot }];
    screen.change({ vote });
    const { error } = (await room?.send({ type: "vote", ...vote })) ?? {};
    if (!error) return;
    toast(error.message);
    if (screen.vote === vote) screen.change({ vote: before });
  };
  const final = finalVote(screen, cast);
  const choose = (/** @type {Ballot} */ ballot) => (screen.homework ? final.choose(ballot) : cast(ballot));
  const [spots, number] = [spotLayer(app, choose), numberEntry(screen, cast, final)];
  /** @type {((voting: Voting) => void)[]} */
  const parts = [optionList(choose), number.draw, spots.draw, outcome(), countdown(app)];

  /** @type {View} */
  const draw = ({ state }) => {
    const inClass = votingOn(state, app);
    if (!inClass) return;
    const voting = screen.homework ? final.apply(inClass) : inClass;
    const { question } = voting;
    const { id, kind, round, open, explanation } = question;
    set(document.body, { "data-question": subjectOf(state) });
    if (hasNews(id, round, open, isAnswered(question), explanation) && isFoldedByHand !== undefined) {
      isFoldedByHand = undefined;
      screen.redraw();
    }
    set(card, { "data-kind": kind, "data-folded": isFolded(state), "data-closed": !open });
    const text = questionText(question, state);
    if (reworded(text, question.tex)) find("#question-text").replaceChildren(...drawRuns(textRunsOf(question, state)));
    for (const drawPart of parts) drawPart(voting);
    const status = set(find("#question-state"), { "data-verdict": verdictOf(voting) });
    setText(status, number.problem() || (voting.isAlone ? final.statusOf(voting) : statusOf(voting, isFolded(state))));
    const words = [text, question.options?.join("\n"), explanation];
    const progress = [id, voting.totals.length, voting.results.length, open, isAnswered(question)];
    if (resized(...words, ...progress, box.width, box.height, windowBox.height) && !canScroll) shrinkToFit(card);
  };
  const leave = () => {
    set(document.body, { "data-question": false });
    spots.leave();
  };
  return { draw, element: card, leave, isFolded, toggleFold, final };
}

/** @param {Voting} voting */
function verdictOf({ question, mine }) {
  if (!mine || !isAnswered(question)) return undefined;
  return isRight(question, mine) ? "right" : "wrong";
}

/**
 * Reports whether a phone's board would lie under the question. A weight's answer belongs to its page of Step.
 * @param {State} state
 */
function needsTheWholeScreen(state) {
  const { focus, trace, question } = state;
  if (focus.view === "network") return trace !== undefined && question?.kind !== "weight";
  return focus.view !== "bend" && !analysisOf(state);
}

/**
 * Tells the layout which figure matters: the diagram for a weight, the plot for a spot, and the cost curve once there is one.
 * @param {State} state
 */
function subjectOf({ question, frame }) {
  if (question?.kind === "weight" || question?.kind === "spot") return question.kind;
  return frame.epoch > 1 ? "trained" : "untrained";
}

/**
 * Nobody can scroll a projector.
 * @param {HTMLElement} card
 */
function shrinkToFit(card) {
  fitType(card, [SMALLEST_PERCENT, 100], () => card.scrollHeight > card.clientHeight + 1);
}
