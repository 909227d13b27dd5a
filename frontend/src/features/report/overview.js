/** @import {Report, ReviewedQuestion} from "../../model/protocol.js" */
import { rightOptions } from "../../model/question.js";
import { mostTempting, percent, replayAt, sceneLabel, sharesRight, votedRounds } from "../../model/review.js";
import { t, tNodes } from "../../model/text.js";
import { button, find, html, set } from "../../ui/dom.js";
import { drawRuns } from "../../ui/prose.js";
import { wordsOf } from "../../ui/reviewed-question.js";

const MOST_RANKED = 5;

/**
 * Names the hardest question, and ranks the worst few beside it.
 * @param {Report} report
 * @param {HTMLElement[]} cards One for each question.
 */
export function drawOverview(report, cards) {
  const graded = report.questions.filter((question) => sharesRight(question).length > 0);
  const ranks = graded.slice(0, MOST_RANKED).map((question, k) => drawRank(question, cards[k]));
  find("#ranking ol").replaceChildren(...ranks);
  set(find("#ranking"), { hidden: graded.length < 2 });
  const none = report.questions.length === 0 ? t("report.noQuestions") : t("report.noneGraded");
  find("#hardest").replaceChildren(
    html("h2", {}, t("report.hardest")),
    ...(graded.length > 0 ? drawHardest(graded[0], report) : [html("p", { class: "aside" }, none)]),
  );
}

/**
 * A question that was dismissed after one wrong vote ranks as the hardest, so a share never stands without its count.
 * @param {ReviewedQuestion} question
 */
function placeAndVoters(question) {
  return `${sceneLabel(question)} · ${t("report.voters", { count: votedRounds(question)[0].voters })}`;
}

/**
 * @param {ReviewedQuestion} question
 * @param {Report} report
 */
function drawHardest(question, report) {
  const [{ text, options }, [first, second]] = [wordsOf(question), sharesRight(question)];
  const [tempting, href] = [mostTempting(question), replayAt(report, question.seq)];
  const quoted = (/** @type {number} */ option) => html("b", {}, ...drawRuns(options[option]));
  const right = rightOptions(question);
  const lines = [
    second === undefined ? [] : [t("report.thenRight", { share: percent(second) })],
    tempting ? tNodes("report.tempted", { share: percent(tempting.share), option: quoted(tempting.option) }) : [],
    right.length === 1 ? tNodes("report.answerWas", { option: quoted(right[0]) }) : [],
  ].flatMap((line) => (line.length > 0 ? html("p", {}, ...line) : []));
  return [
    html("p", { class: "question" }, ...drawRuns(text)),
    html("p", { class: "aside" }, placeAndVoters(question)),
    html(
      "div",
      { class: "outcome" },
      html("p", { class: "score" }, ...tNodes("report.rightAtFirst", { share: html("b", {}, percent(first)) })),
      html("div", {}, ...lines),
    ),
    href ? html("a", { class: "moment", href }, t("review.watch")) : "",
  ];
}

/**
 * @param {ReviewedQuestion} question
 * @param {HTMLElement} card
 */
function drawRank(question, card) {
  const [share] = sharesRight(question);
  // A link within the page would change the fragment, which names the class.
  const rank = button("", () => {
    card.scrollIntoView({ block: "start" });
    card.focus({ preventScroll: true });
  });
  rank.style.setProperty("--share", String(share));
  rank.append(
    html("span", {}, ...drawRuns(wordsOf(question).text)),
    html("small", {}, placeAndVoters(question)),
    html("b", {}, percent(share)),
  );
  return html("li", {}, rank);
}
