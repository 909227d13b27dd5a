/**
 * The home page's choice of a course, and the panel of the chosen one.
 * @import {Course, CoursePage, LiveClass} from "../../model/course.js"
 */

import { Refused, request, send } from "../../link/api.js";
import { chooseCourse, courses, loadCourses, onCourses } from "../../link/courses.js";
import { poll } from "../../link/poll.js";
import { holderOf } from "../../link/sign-in.js";
import { t } from "../../model/text.js";
import { confirmed } from "../../ui/confirm.js";
import { button, find, html, onClick, set, setText } from "../../ui/dom.js";
import { moreMenu } from "../../ui/more-menu.js";
import { save } from "../../ui/save.js";
import { courseForm } from "./form.js";

/**
 * @typedef {object} Uses What the rest of the page does for this part.
 * @property {(action: () => Promise<unknown>) => Promise<unknown>} attempt It shows why an action failed.
 * @property {(link: {title: string, url: string, note: string, path: string}) => void} showLink
 * @property {() => Promise<unknown>} refresh Lists the lessons, assignments and rooms again.
 *
 * @typedef {Uses & {token: string, openForm: ReturnType<typeof courseForm>}} Context
 */

const POLL_MS = 5000;

/** @type {ReturnType<typeof poll> | undefined} It follows what the chosen course's link shows students. */
let watch;

/**
 * @param {string} token
 * @param {Uses} uses
 */
export async function showCourses(token, uses) {
  await loadCourses(token);
  const context = { ...uses, token, openForm: courseForm(token, uses.refresh) };
  const draw = () => {
    drawTabs(context);
    drawPanel(context);
  };
  draw();
  onCourses(draw);
  onClick("#first-course", () => context.openForm());
  // Another tab may have made a course or deleted one. If the network is down, the list that is shown will do.
  document.addEventListener("visibilitychange", () => document.hidden || loadCourses(token).catch(() => {}));
}

/** @param {Context} context */
function drawTabs({ openForm, token }) {
  const { all, chosen, isFixed } = courses;
  const tabs = find("#course-tabs");
  const hadFocus = tabs.contains(document.activeElement);
  /** @type {(title: string, id?: string) => HTMLElement} */
  const tab = (title, id) => button(title, () => chooseCourse(id), { "aria-pressed": String(id === chosen?.id) });
  set(tabs, { hidden: isFixed }).replaceChildren(
    ...(all.length > 0 ? [tab(t("course.everything"))] : []),
    ...all.map(({ title, id }) => tab(title, id)),
    button(t("course.new"), () => openForm(), { class: all.length > 0 && "quiet" }),
  );
  if (hadFocus) find(all.length > 0 ? "[aria-pressed=true]" : "button", HTMLElement, tabs).focus();
  // The host may be on a laptop, whose page stays plain until it has a course.
  const isInUse = all.length > 0 || holderOf(token) !== "";
  set(find("#courses"), { hidden: !isInUse });
  set(find("#first-course"), { hidden: isInUse });
  set(find("#course-deleted"), { hidden: !isFixed || Boolean(chosen) });
  set(find("main"), { "data-one-course": isFixed });
}

/** @param {Context} context */
function drawPanel(context) {
  const course = courses.chosen;
  watch?.stop();
  set(find("#course"), { hidden: !course });
  if (!course) return;
  const { id, title, url } = course;
  const { attempt, showLink, openForm, token } = context;
  setText(find("#course h2"), title);
  setText(find("#course-state"), "");
  find("#course-notices").replaceChildren();
  const link = { title, url, note: t(course.lms ? "course.linkNoteLMS" : "course.linkNote"), path: `courses/${id}` };
  find("#course-actions").replaceChildren(
    button(t("course.link"), () => showLink(link)),
    html("a", { class: "button", href: `course#${id}`, target: "_blank" }, t("course.asStudent")),
    moreMenu(
      title,
      button(t("library.rename"), () => openForm(course)),
      button(t("course.export"), () => attempt(() => exportCourse(course, token))),
      button(t("common.delete"), () => attempt(() => deleteCourse(course, context)), { class: "danger" }),
    ),
  );
  watch = poll(`courses/${id}`, {
    token: "",
    everyMs: POLL_MS,
    changed: (/** @type {CoursePage} */ page) => drawState(page, course, context),
    status: (refusal) => refusal?.code === "not-found" && attempt(() => loadCourses(token)),
  });
}

/**
 * @param {CoursePage} page
 * @param {Course} course
 * @param {Context} context
 */
function drawState({ live, replays, assignments }, course, { token, attempt }) {
  const titleOf = (/** @type {LiveClass} */ room) => room.title || t("title.untitledClass");
  const counts = { replays: replays.length, assignments: assignments.length };
  const state =
    live.length > 0
      ? t("course.leadsToClass", { count: live.length, title: titleOf(live[0]) })
      : t("course.leadsToList", counts);
  setText(find("#course-state"), state);
  const letIn = async (/** @type {LiveClass} */ room) => {
    await request("PATCH", `library/${room.id}`, { token, body: { course: course.id } });
    await watch?.ask();
    find("#course-actions button").focus();
  };
  const noticeOf = (/** @type {LiveClass} */ room) =>
    html(
      "p",
      { class: "row" },
      t("course.codeChanged", { title: titleOf(room) }),
      button(t("course.letIn"), () => attempt(() => letIn(room))),
    );
  find("#course-notices").replaceChildren(...live.filter((room) => !room.code).map(noticeOf));
}

/**
 * @param {Course} course
 * @param {string} token
 */
async function exportCourse({ id, title }, token) {
  const progress = find("#course-progress");
  let bytes = 0;
  const say = () => setText(progress, t("course.exporting", { megabytes: Math.floor(bytes / 2 ** 20) }));
  const counter = new TransformStream({
    transform(chunk, next) {
      bytes += chunk.length;
      say();
      next.enqueue(chunk);
    },
  });
  say();
  try {
    const { body, headers } = await send("GET", `courses/${id}/export`, { token });
    const file = await new Response(body?.pipeThrough(counter), { headers }).blob().catch(() => undefined);
    if (!file) throw new Refused({ code: "unavailable", message: t("course.exportBroke") });
    save(file, `${title}.zip`);
  } finally {
    setText(progress, "");
  }
}

/**
 * @param {Course} course
 * @param {Context} context
 */
async function deleteCourse({ id, title, lms }, { token }) {
  const counts = await request("GET", `courses/${id}/summary`, { token });
  const warning = [
    t("course.deleteWarning", { title, ...counts }),
    counts.open > 0 && t("course.deleteOpen", { count: counts.open }),
    lms && t("course.deleteLMS"),
  ];
  if (!(await confirmed(warning.filter(Boolean).join("\n\n"), t("library.deleteForGood")))) return;
  await request("DELETE", `courses/${id}`, { token });
  await loadCourses(token);
  if (!courses.isFixed) find(find("#courses").hidden ? "#first-course" : "#course-tabs button").focus();
}
