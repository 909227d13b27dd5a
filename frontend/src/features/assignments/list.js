/**
 * The home page's list of assignments and practice links.
 * @import {Assignment} from "../../model/assignment.js"
 * @import {Key} from "../../model/text.js"
 */

import { request } from "../../link/api.js";
import { courses, isInView, onCourses, titleOfCourse } from "../../link/courses.js";
import { Enrolment } from "../../link/enrolment.js";
import { staffLink } from "../../link/staff.js";
import { describeCounts, statusOfAssignment, titleOfAssignment } from "../../model/assignment.js";
import { t } from "../../model/text.js";
import { confirmed } from "../../ui/confirm.js";
import { button, find, html, onClick, set, setText } from "../../ui/dom.js";
import { moreMenu } from "../../ui/more-menu.js";
import { leaveFor } from "../../ui/presses.js";
import { assigner } from "./form.js";

/**
 * @typedef {(action: () => Promise<void>) => Promise<unknown>} Attempt It shows why an action failed.
 * @typedef {{token: string, attempt: Attempt, refresh: () => Promise<void>, dialogs: ReturnType<typeof assigner>}} Context
 */

const PAGE = 10;

/** @type {Map<string, string>} Each one's last count of students, which is shown until the next has come. */
const counts = new Map();

/**
 * Shows the list, and returns ways to assign a lesson and to fetch the list again.
 * @param {string} token The host key.
 * @param {Attempt} attempt
 */
export function showAssignments(token, attempt) {
  const list = find("#assignments ul");
  let [most, requests] = [PAGE, 0];
  /** @type {Assignment[]} */
  let all = [];
  const refresh = async () => {
    const mine = ++requests;
    const answer = await request("GET", "assignments", { token });
    if (mine !== requests) return;
    all = answer.assignments;
    draw();
  };
  const draw = () => {
    const [assignments, title] = [all.filter(isInView), courses.chosen?.title];
    setText(find("#assignments h2"), title ? t("course.assignmentsOf", { title }) : t("assign.heading"));
    const focused = list.querySelector("li:focus-within")?.id;
    list.replaceChildren(
      ...assignments.slice(0, most).map((each) => rowOf(each, { token, attempt, refresh, dialogs })),
    );
    if (focused) (document.getElementById(focused)?.querySelector("summary") ?? newPractice).focus();
    set(find("#no-assignments"), { hidden: assignments.length > 0 });
    const count = Math.max(assignments.length - most, 0);
    setText(set(find("#older-assignments"), { hidden: count === 0 }), t("library.showOlder", { count }));
  };
  const dialogs = assigner(token, () => attempt(refresh));
  const newPractice = onClick("#new-practice", dialogs.makePractice);
  onClick("#older-assignments", () => {
    most += 3 * PAGE;
    return attempt(refresh);
  });
  void attempt(refresh).then(() => set(find("#assignments"), { hidden: false }));
  // The counts have moved on when the teacher comes back from another tab, or by the browser's Back.
  document.addEventListener("visibilitychange", () => document.hidden || attempt(refresh));
  onCourses(draw);
  return { assign: dialogs.assign, refresh };
}

/**
 * @param {Assignment} assignment
 * @param {Context} context
 */
function rowOf(assignment, context) {
  const { id, practice, closed } = assignment;
  const { token, attempt, refresh, dialogs } = context;
  const title = titleOfAssignment(assignment);
  const labelled = (/** @type {Key} */ label) => ({
    "aria-label": t("common.actionOn", { action: t(label), subject: title }),
  });
  /** @type {(label: Key, run: () => unknown, kind?: string) => HTMLElement} */
  const action = (label, run, kind) =>
    button(t(label), () => attempt(async () => void (await run())), { class: kind, ...labelled(label) });
  /** @type {(method: string, body?: object) => Promise<void>} */
  const change = (method, body) => request(method, `assignments/${id}`, { token, body }).then(refresh);
  const tryIt = async () => {
    const own = await request("POST", `assignments/${id}/trials`, { token });
    new Enrolment(id).forget(); // or the page would offer the trial before, which has just been deleted
    await leaveFor(staffLink(practice ? "practice" : "homework", own.code, own.token));
  };
  const close = async () => {
    const warning = t(practice ? "assign.closePracticeWarning" : "assign.closeWarning", { title });
    if (await confirmed(warning, t("assign.closeNow"))) await change("PATCH", { closes: "now" });
  };
  const remove = async () => {
    if (await confirmed(t("assign.deleteWarning", { title }), t("library.deleteForGood"))) await change("DELETE");
  };
  const results = practice ? "assign.students" : "assign.results";
  return html(
    "li",
    { id: `assignment-${id}`, "data-closed": closed },
    html("div", {}, html("h3", {}, title), factsOf(assignment, token)),
    html(
      "div",
      { class: "row" },
      html("a", { class: "button", href: `results#${id}`, ...labelled(results) }, t(results)),
      action("assign.link", () => dialogs.showLink(assignment)),
      moreMenu(
        title,
        ...(closed ? [] : [action("assign.tryIt", tryIt)]),
        action("assign.edit", () => dialogs.edit(assignment)),
        closed ? action("library.reopen", () => change("PATCH", { closes: null })) : action("assign.closeNow", close),
        action("common.delete", remove, "danger"),
      ),
    ),
  );
}

/**
 * @param {Assignment} assignment
 * @param {string} token
 */
function factsOf(assignment, token) {
  const { id, practice, created } = assignment;
  const facts = html("p", { class: "aside" });
  const date = new Date(created).toLocaleDateString([], { dateStyle: "medium" });
  const made = t(practice ? "assign.practiceSince" : "assign.assignedOn", { date });
  const draw = () =>
    setText(
      facts,
      [titleOfCourse(assignment), made, counts.get(id), statusOfAssignment(assignment)].filter(Boolean).join(" · "),
    );
  draw();
  request("GET", `assignments/${id}/summary`, { token }).then(
    (summary) => {
      counts.set(id, describeCounts(assignment, summary));
      draw();
    },
    () => {}, // the row works without its count
  );
  return facts;
}
