/**
 * A student's own answers, after the class.
 * @import {OwnVote, Recap, ReviewedQuestion} from "../../model/protocol.js"
 */
import { request, roomPath } from "../../link/api.js";
import { noteAttended } from "../../link/recaps.js";
import { plain } from "../../model/notation.js";
import { isRight } from "../../model/question.js";
import { isAnswered } from "../../model/question-state.js";
import { dateAt } from "../../model/review.js";
import { t, tNodes } from "../../model/text.js";
import { find, html, set, setText } from "../../ui/dom.js";
import { loadPatiently, offerCopies, showPaper, titleOfClass } from "../../ui/paper.js";
import { drawRuns } from "../../ui/prose.js";
import { drawReviewedQuestion, wordsOf } from "../../ui/reviewed-question.js";
import { drawCode } from "./code.js";

/**
 * @param {string} code
 * @param {string} token
 */
export async function showRecap(code, token) {
  /** @type {Recap | undefined} */
  const recap = await loadPatiently(() => request("GET", `${roomPath(code)}/recap`, { token }), t("recap.cannotShow"));
  if (!recap) return;
  const { questions, replayKey, ended, alias } = recap;
  const title = t("recap.title", { title: titleOfClass(recap) });
  noteAttended(code, recap.title);
  setText(find("main h1"), title);
  const date = dateAt(recap, questions.at(0)?.t ?? 0).toLocaleDateString([], { dateStyle: "medium" });
  setText(find("#facts"), `${alias} · ${date}`);
  set(find("#replay"), { href: `replay#${replayKey}`, hidden: !replayKey });
  find("#summary").prepend(html("h2", {}, summaryOf(recap)), drawCode(recap, ended));
  find("#questions").append(
    ...questions.map((question, k) =>
      drawReviewedQuestion(question, recap, { number: k + 1, verdict: verdictOf(question), notes: notesOn(question) }),
    ),
  );
  offerCopies();
  showPaper(title);
}

/** @param {Recap} recap */
function summaryOf({ questions, ended }) {
  if (questions.length === 0) return ended ? t("recap.noQuestions") : t("recap.notYet");
  const marks = questions.flatMap((question) => {
    const last = question.votes?.at(-1);
    return last && isAnswered(question) ? isRight(question, last) : [];
  });
  if (marks.length === 0) return t("recap.nothingMarked");
  return t("recap.score", { right: marks.filter(Boolean).length, count: marks.length });
}

/** @param {ReviewedQuestion} question */
function verdictOf(question) {
  const { votes = [], round: rounds = 1 } = question;
  return Array.from({ length: votes.length > 0 ? rounds : 1 }, (_, k) => {
    const vote = votes.find(({ round }) => round === k + 1);
    const mark = vote && isAnswered(question) ? isRight(question, vote) : undefined;
    return html(
      "p",
      { class: "verdict" },
      rounds > 1 && votes.length > 0 ? html("small", {}, t("histogram.round", { round: k + 1 })) : "",
      mark === undefined ? "" : html("b", { "data-right": mark }, mark ? t("recap.right") : t("recap.wrong")),
      html("span", {}, ...answerOf(question, vote)),
    );
  });
}

/**
 * @param {ReviewedQuestion} question
 * @param {OwnVote | undefined} vote
 */
function answerOf(question, vote) {
  if (!vote) return [t("recap.noVote")];
  if (vote.spot) return [t("recap.yourSpot")];
  const words = vote.choice === undefined ? [{ text: plain(vote.value ?? 0) }] : wordsOf(question).options[vote.choice];
  return tNodes("recap.yourAnswer", { answer: html("b", {}, ...drawRuns(words)) });
}

/** @param {ReviewedQuestion} question */
function notesOn(question) {
  return isAnswered(question) ? [] : [t("recap.noAnswerShown")];
}
