/**
 * The teacher's report of a class.
 * @import {Report, ReviewedQuestion} from "../../model/protocol.js"
 */
import { isForNetwork } from "../../model/question.js";
import { isAnswered } from "../../model/question-state.js";
import { dateAt, percent, sharesRight, votedRounds } from "../../model/review.js";
import { t } from "../../model/text.js";
import { codeCheck } from "../../ui/code-check.js";
import { find, html, onClick, set, setText } from "../../ui/dom.js";
import { toastFailure } from "../../ui/notices.js";
import { loadPatiently, offerCopies, showPaper, titleOfClass } from "../../ui/paper.js";
import { drawReviewedQuestion } from "../../ui/reviewed-question.js";
import { drawOverview } from "./overview.js";
import { drawTimeline } from "./timeline.js";

/** @param {() => Promise<Report>} load */
export async function showReport(load) {
  const first = await loadPatiently(load, t("report.cannotShow"));
  if (!first) return;
  let report = first;
  draw(report);
  offerCopies();
  const refresh = async () => {
    report = await load();
    draw(report);
  };
  onClick("#refresh", () => refresh().catch(toastFailure));
  const students = async () => (report.ended ? report : await load()).students ?? [];
  find("#codes").append(
    codeCheck({ students, fileName: () => t("report.codesFile", { title: titleOfClass(report) }) }),
  );
  onClick("#to-codes", () => find("#codes textarea").focus());
}

/** @param {Report} report */
function draw(report) {
  const { replayKey, questions, students } = report;
  const title = t("report.title", { title: titleOfClass(report) });
  setText(find("main h1"), title);
  setText(find("#facts"), factsOf(report).join(" · "));
  set(find("#refresh"), { hidden: report.ended });
  set(find("#replay"), { href: `replay#${replayKey}`, hidden: !replayKey });
  set(find("#votes"), { href: `api/recordings/${replayKey}/votes`, hidden: !replayKey || questions.length === 0 });
  for (const id of ["#codes", "#to-codes"]) set(find(id), { hidden: !students?.length });

  const cards = questions.map((question, k) =>
    drawReviewedQuestion(question, report, { number: k + 1, verdict: verdictOf(question), notes: notesOn(question) }),
  );
  find("#questions").replaceChildren(...cards);
  set(find("#all-questions"), { hidden: cards.length === 0 });
  drawOverview(report, cards);
  find("#timeline").replaceChildren(...drawTimeline(report));
  showPaper(title);
}

/** @param {Report} report */
function factsOf(report) {
  const { sittings, mostHeads, tookPart, simulated, ended } = report;
  const minutes = Math.round(sittings.reduce((sum, { from, to }) => sum + to - from, 0) / 60_000);
  return [
    dateAt(report, sittings.at(0)?.from ?? 0).toLocaleString([], { dateStyle: "medium", timeStyle: "short" }),
    minutes < 1 ? t("library.underAMinute") : t("library.minutes", { count: minutes }),
    t("report.mostHeads", { count: mostHeads }),
    tookPart ? t("report.tookPart", { count: tookPart }) : [],
    simulated ? t("report.simulated", { count: simulated }) : [],
    ended ? [] : t("report.stillOpen"),
  ].flat();
}

/** @param {ReviewedQuestion} question */
function verdictOf(question) {
  const [rounds, [first, second]] = [votedRounds(question), sharesRight(question).map(percent)];
  const voters = t("report.voters", { count: Math.max(0, ...rounds.map((round) => round.voters)) });
  if (question.rounds.length === 0) return [];
  if (rounds.length === 0) return [html("p", { class: "verdict" }, html("b", {}, t("report.noVotes")))];
  let headline = t("report.noRightAnswer");
  if (first) headline = second ? t("report.rightTwice", { first, second }) : t("report.right", { share: first });
  return [html("p", { class: "verdict" }, html("b", {}, headline), " ", html("span", { class: "aside" }, voters))];
}

/** @param {ReviewedQuestion} question */
function notesOn(question) {
  const { unrevealed, answerUnshown, withheld, simulated, rounds } = question;
  const hasTotals = rounds.length === question.round;
  return [
    unrevealed && !(hasTotals && votedRounds(question).length === 0)
      ? t(hasTotals ? "report.unrevealed" : "report.notRecorded")
      : [],
    answerUnshown || withheld ? t("report.answerUnshown") : [],
    isForNetwork(question) && !isAnswered(question) ? t("report.neverRun") : [],
    simulated ? t("report.simulatedVoters", { count: simulated }) : [],
  ].flat();
}
