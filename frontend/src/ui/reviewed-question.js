/**
 * A question after the class, as the teacher's report and a student's recap both show it. A page that uses it needs reviewed-question.css.
 * @import {ClassSummary, ReviewedQuestion, Words} from "../model/protocol.js"
 * @import {State} from "../model/types.js"
 */
import { isCurve } from "../model/network.js";
import { optionRunsOf, rightOptions, textRunsOf } from "../model/question.js";
import { mostTempting, percent, replayAt, sceneLabel, stateWhenAsked } from "../model/review.js";
import { t } from "../model/text.js";
import { drawCloud } from "./cloud.js";
import { html } from "./dom.js";
import { drawHistogram } from "./histogram.js";
import { drawProse, drawRuns } from "./prose.js";
import { drawSmallLab, drawSmallPlotOf } from "./scene-thumbnail.js";
import { drawSlide } from "./slide.js";

/**
 * Returns the words of a question and of its options. Past the limit on pictures, the server's English has to do.
 * @param {ReviewedQuestion} question
 * @returns {{text: Words[], options: Words[][]}}
 */
export function wordsOf(question, state = stateWhenAsked(question)) {
  if (state) return { text: textRunsOf(question, state), options: optionRunsOf(question, state) };
  const { text = "", options = [], textRuns, optionRuns } = question;
  return { text: textRuns ?? [{ text }], options: optionRuns ?? options.map((option) => [{ text: option }]) };
}

/**
 * @param {ReviewedQuestion} question
 * @param {ClassSummary} summary
 * @param {object} own What only one of the pages says.
 * @param {number} own.number
 * @param {Node[]} own.verdict
 * @param {string[]} own.notes
 */
export function drawReviewedQuestion(question, summary, { number, verdict, notes }) {
  const state = stateWhenAsked(question);
  const [words, href] = [wordsOf(question, state), replayAt(summary, question.seq)];
  const header = html(
    "header",
    {},
    html("b", { class: "number" }, String(number)),
    html("p", { class: "aside" }, sceneLabel(question)),
    href ? html("a", { class: "moment", href }, t("review.watch")) : "",
    html("h3", {}, ...drawRuns(words.text)),
  );
  const body = html("div", { class: "votes" }, ...verdict, drawVotes(question, words.options, state));
  if (question.prose) body.append(html("div", { class: "prose explanation" }, ...drawProse(question.prose)));
  body.append(...notes.map((note) => html("p", { class: "aside" }, note)));
  return html(
    "article",
    { class: "reviewed", tabindex: -1 },
    header,
    (state && drawScene(question, state)) ?? "",
    body,
  );
}

/**
 * @param {ReviewedQuestion} question
 * @param {Words[][]} options
 * @param {State | undefined} state
 */
function drawVotes(question, options, state) {
  const { kind, results = [], solution, votes = [] } = question;
  if (kind === "spot") return drawSpots(question, state);
  if (kind !== "number")
    return html("ul", { class: "options" }, ...options.map((runs, k) => drawOption(question, runs, k)));
  return results.length > 0 ? drawHistogram(results, { solution, own: votes.at(-1)?.value }) : "";
}

/**
 * Words and shapes mark the options, and shades tell the rounds apart, so that nothing is lost in black and white.
 * @param {ReviewedQuestion} question
 * @param {Words[]} runs
 * @param {number} option
 */
function drawOption(question, runs, option) {
  const { totals = [], rounds, votes } = question;
  const isRight = rightOptions(question).includes(option);
  // Of two options, the wrong one is the most tempting whatever the votes.
  const isTempting = totals[0]?.length > 2 && mostTempting(question)?.option === option;
  const label = html("p", {}, html("span", {}, ...drawRuns(runs)));
  if (isRight) label.append(" ", html("b", { class: "tag" }, t("review.rightAnswer")));
  if (isTempting) label.append(" ", html("b", { class: "tag" }, t("review.mostTempting")));
  const bars = totals.flatMap((row, round) => {
    if (!rounds.some(({ voters }) => voters > 0)) return [];
    const share = row[option] / (rounds[round].voters || 1);
    const bar = html("span", { class: "bar" });
    bar.style.setProperty("--share", String(share));
    const isOwn = votes?.some((vote) => vote.round === round + 1 && vote.choice === option);
    return html(
      "div",
      { class: "share" },
      totals.length > 1 ? html("small", {}, t("histogram.round", { round: round + 1 })) : "",
      html("span", { class: "track" }, bar, isOwn ? html("b", { class: "own" }, t("vote.yours")) : ""),
      html("span", { class: "count" }, t("review.shareAndVotes", { share: percent(share), votes: row[option] })),
    );
  });
  return html("li", { "data-right": isRight, "data-tempting": isTempting }, label, ...bars);
}

/**
 * Returns a plot for each round, with the spots that were tapped.
 * @param {ReviewedQuestion} question
 * @param {State | undefined} state
 */
function drawSpots(question, state) {
  const { results = [], votes, range = [-1, 1], solution } = question;
  const plots = (results.length > 0 ? results : [undefined]).map((result, round) => {
    const own = votes?.find((vote) => vote.round === round + 1)?.spot;
    // The boundary from before training would be taken for the answer.
    const plot = pictureOf(
      state ? drawSmallPlotOf(state, solution ? false : undefined) : "",
      drawCloud(question, result),
    );
    if (own) plot.append(pin(own, range, t("vote.yours")));
    const caption = results.length > 1 ? html("figcaption", {}, t("histogram.round", { round: round + 1 })) : "";
    return html("figure", {}, plot, caption);
  });
  return html("div", { class: "spots" }, ...plots, solution ? html("p", { class: "aside" }, t("review.spotsKey")) : "");
}

/**
 * Returns the slide and the plot as they were. A plot that was tapped is drawn with its votes instead.
 * @param {ReviewedQuestion} question
 * @param {State} state
 */
function drawScene({ kind, spot }, state) {
  const { slide, setup } = state;
  const parts = slide?.page || slide?.text ? [pictureOf(drawSlide(slide))] : [];
  const lab = spot ? drawSmallPlotOf(state) : kind !== "spot" && drawSmallLab(state);
  if (lab) parts.push(pictureOf(lab, spot ? pin(isCurve(setup.network) ? [spot[0]] : spot, setup.range, "?") : ""));
  return parts.length > 0 ? html("div", { class: "scene" }, ...parts) : undefined;
}

/** @param {...(Node | string)} layers */
function pictureOf(...layers) {
  return html("div", { class: "still on-stage", "aria-hidden": "true", inert: true }, ...layers);
}

/**
 * @param {number[]} place On a curve it has only x, and the pin stands near the top.
 * @param {number[]} range
 * @param {string} label
 */
function pin(place, [low, high], label) {
  const [across, up = 0.88] = place.map((x) => (x - low) / (high - low));
  const element = html("b", { class: "pin", "data-on-curve": place.length === 1 }, label);
  element.style.setProperty("--across", String(across));
  element.style.setProperty("--up", String(up));
  return element;
}
