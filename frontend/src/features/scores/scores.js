/**
 * Shows how a course's scores, or one assignment's, are getting on to the LMS.
 * @import {Message} from "../../model/protocol.js"
 */
import { request } from "../../link/api.js";
import { courses, onCourses } from "../../link/courses.js";
import { poll } from "../../link/poll.js";
import { dateAndTime } from "../../model/dates.js";
import { changeDetector } from "../../model/screen.js";
import { loadServerSentences, say, t } from "../../model/text.js";
import { button, html, set, setText } from "../../ui/dom.js";
import { toastFailure } from "../../ui/notices.js";

/**
 * @typedef {{sent: number, waiting: number, refused: number}} Counts
 * @typedef {{alias?: string, scores: number, reason: Message, refused: boolean, next?: string}} Failure
 * @typedef {Counts & {title: string, columns: number, failures: Failure[]}} Work
 * @typedef {{id: string, title: string, held: string, tookPart: number, counts: boolean}} HeldClass
 * @typedef {Counts & {lms: boolean, takesScores: boolean, takingPart: boolean, work: Work[], classes?: HeldClass[]}} Status
 */

const POLL_EVERY_MS = 3000;
const HOUR_MS = 3_600_000;

/** @param {Counts} counts */
function summaryOf({ sent, waiting, refused }) {
  if (waiting + refused > 0) return t("scores.summary", { sent, waiting, refused });
  return sent > 0 ? t("scores.summaryAllSent", { count: sent }) : t("scores.summaryNone");
}

/** @param {Failure} failure */
function failureItem({ alias, scores, reason, next = "" }) {
  const isSoon = Date.parse(next) - Date.now() < HOUR_MS;
  const time = isSoon ? new Date(next).toLocaleTimeString() : dateAndTime(next);
  return html(
    "li",
    {},
    html("b", {}, alias ?? t("scores.someScores", { count: scores })),
    html("span", {}, say(reason)),
    html("span", { class: "aside" }, next ? t("scores.nextTry", { time }) : t("scores.tryingNow")),
  );
}

/**
 * @param {Work} work
 * @param {boolean} isNamed
 */
function workSection({ title, columns, failures, sent, waiting, refused }, isNamed) {
  const section = html("div");
  const untold = failures.reduce((left, { scores }) => left - scores, waiting + refused);
  const counts = html("span", { class: "aside" }, t("scores.workCounts", { sent, waiting, refused }));
  if (isNamed) section.append(html("p", { class: "scores-work" }, html("b", {}, title), counts));
  if (columns > 1) section.append(html("p", { class: "aside" }, t("scores.manyColumns", { count: columns })));
  if (failures.length === 0) return section;
  section.append(html("ul", {}, ...failures.map(failureItem)));
  if (untold > 0) section.append(html("p", { class: "aside" }, t("scores.moreFailures", { count: untold })));
  return section;
}

/**
 * Returns the teacher's choices about taking part. Their boxes outlast a new status, and so keep the focus.
 * @param {(choices: object) => void} choose
 */
function takingPartChoices(choose) {
  const isOn = html("input", { type: "checkbox", autocomplete: "off" });
  const legend = html("legend", {}, t("scores.classesThatCount"));
  const list = html("fieldset");
  const how = html("p", { class: "aside" }, t("scores.howTakingPart"));
  const element = html("div", {}, html("label", {}, isOn, t("scores.takingPart")), how, list);
  const hasNewClasses = changeDetector();
  isOn.addEventListener("change", () => choose({ takingPart: isOn.checked }));

  /** @param {HeldClass} held */
  function rowOf({ id, title }) {
    const box = html("input", { type: "checkbox", autocomplete: "off" });
    box.addEventListener("change", () => choose({ classes: { [id]: box.checked } }));
    return html(
      "label",
      {},
      box,
      html("span", {}, title || t("title.untitledClass"), html("small", { class: "aside" })),
    );
  }

  /** @param {Status} status */
  function draw({ takesScores, takingPart, classes = [] }) {
    if (hasNewClasses(classes.map(({ id, title }) => id + title).join()))
      list.replaceChildren(legend, ...classes.map(rowOf));
    const [boxes, facts] = [list.querySelectorAll("input"), list.querySelectorAll("small")];
    for (const [k, { held, tookPart, counts }] of classes.entries()) {
      boxes[k].checked = counts;
      setText(facts[k], t("scores.classFacts", { time: dateAndTime(held), count: tookPart }));
    }
    isOn.checked = takingPart;
    set(list, { hidden: !takingPart || classes.length === 0 });
    set(element, { hidden: !takesScores });
  }
  return { element, draw };
}

/**
 * Fills an element and keeps it up to date. It stays hidden for work that has no LMS.
 * @param {HTMLElement} holder
 * @param {{course: string} | {assignment: string}} whose
 * @param {string} token
 * @returns {() => void} What stops it, and empties the element.
 */
export function showScores(holder, whose, token) {
  const isCourse = "course" in whose;
  const path = isCourse ? `courses/${whose.course}/scores` : `assignments/${whose.assignment}/scores`;
  const [summary, note, works] = [
    html("summary"),
    html("p", { class: "aside" }),
    html("div", { class: "scores-list" }),
  ];
  const retry = button(t("scores.retry"), () => change("POST", `${path}/retries`));
  const choices = isCourse ? takingPartChoices((body) => change("PATCH", path, body)) : undefined;
  const body = html("div", {}, note, works, retry, choices?.element ?? "");
  const panel = html("details", { class: "scores", "data-testid": "scores" }, summary, body);
  const hasNewWork = changeDetector();
  let [hasShownFailure, changesUnderWay, isStopped] = [false, 0, false];
  let lastChange = Promise.resolve();

  /** @param {Status} status */
  async function draw(status) {
    if (!status.lms) return stop();
    const hasFailures = status.work.some(({ failures }) => failures.length > 0);
    if (hasFailures) await loadServerSentences();
    // An answer from before a change would put its box back for a moment.
    if (isStopped || changesUnderWay > 0) return;
    const shown = status.work.filter(({ sent, waiting, refused }) => sent + waiting + refused > 0);
    setText(summary, summaryOf(status));
    shown.sort((a, b) => Math.sign(b.failures.length) - Math.sign(a.failures.length));
    const how = hasFailures ? t("scores.nothingLost") : t("scores.howHomework");
    setText(note, status.takesScores ? how : t("scores.notTaken"));
    if (hasNewWork(JSON.stringify(shown))) works.replaceChildren(...shown.map((work) => workSection(work, isCourse)));
    if (!hasFailures && document.activeElement === retry) summary.focus();
    set(retry, { hidden: !hasFailures });
    set(works, { tabindex: hasFailures && 0, role: "group", "aria-label": summary.textContent ?? "" });
    set(panel, { "data-failing": hasFailures });
    choices?.draw(status);
    if (hasFailures && !hasShownFailure) panel.open = hasShownFailure = true;
    if (!panel.isConnected) holder.replaceChildren(panel);
  }

  /**
   * Sends changes one at a time, so that a box pressed twice ends as it was left.
   * @param {string} method
   * @param {string} address
   * @param {object} [choice]
   */
  function change(method, address, choice) {
    changesUnderWay++;
    lastChange = lastChange.then(async () => {
      await request(method, address, { token, body: choice }).catch(toastFailure);
      changesUnderWay--;
      if (!isStopped) await updates.ask();
    });
    return lastChange;
  }

  function stop() {
    isStopped = true;
    updates.stop();
    panel.remove();
  }

  // The page that holds this already says when the server cannot be reached.
  const updates = poll(path, { token, everyMs: POLL_EVERY_MS, changed: draw, status: () => {} });
  return stop;
}

/**
 * Shows the scores of whichever course the home page has chosen.
 * @param {HTMLElement} holder
 * @param {string} token
 */
export function showScoresOfChosenCourse(holder, token) {
  const hasNewChoice = changeDetector();
  let stop = () => {};
  function follow() {
    if (!hasNewChoice(courses.chosen?.id ?? "")) return;
    stop();
    if (courses.chosen?.lms) stop = showScores(holder, { course: courses.chosen.id }, token);
  }
  onCourses(follow);
  follow();
}
