/**
 * The teacher's list of rooms and recordings.
 * @import {Key} from "../../model/text.js"
 */

import { postCommand, request, roomPath, send } from "../../link/api.js";
import { courses, hasChoiceOfCourse, isInView, onCourses, titleOfCourse } from "../../link/courses.js";
import { staffLink } from "../../link/staff.js";
import { dateAndTime, describeLength } from "../../model/dates.js";
import { MAX_TITLE } from "../../model/protocol.js";
import { t } from "../../model/text.js";
import { confirmed } from "../../ui/confirm.js";
import { courseOptions, idOfChoice, NO_COURSE } from "../../ui/course-choice.js";
import { button, find, html, onClick, onFile, onSubmit, set, setText } from "../../ui/dom.js";
import { leaveFor } from "../../ui/presses.js";
import { save } from "../../ui/save.js";

/**
 * @typedef {object} Item
 * @property {string} id
 * @property {string} [code]
 * @property {string} [course]
 * @property {boolean} [hidden] From its course's page.
 * @property {string} title
 * @property {string} started
 * @property {number} length
 * @property {number} heads
 * @property {boolean} ended
 * @property {boolean} [cutShort]
 * @property {boolean} [sound]
 * @property {boolean} [captions]
 * @property {string} [replayKey]
 * @property {string} [replayUrl]
 *
 * @typedef {(action: () => Promise<void>) => Promise<unknown>} Attempt It shows why an action failed.
 * @typedef {{token: string, attempt: Attempt, open: boolean, changed: (id: string, now?: Item) => void}} RowOptions
 */

const FIRST_PAGE = 10;

/**
 * Shows the list, and returns a way to fetch it again.
 * @param {string} token The host key.
 * @param {Attempt} attempt
 */
export async function showLibrary(token, attempt) {
  const [list, note, more] = [find("#library ul"), find("#library-note"), find("#show-more")];
  /** @type {Item[]} */
  let items = [];
  /** @type {Item[]} */
  let unshown = [];

  /** @type {(item: Item, open?: boolean) => HTMLElement} */
  const rowOf = (item, open = item === items[0] && isOpen(item)) => itemRow(item, { token, attempt, open, changed });
  /** @type {RowOptions["changed"]} */
  const changed = (id, now) => {
    items = items.flatMap((each) => (each.id === id ? (now ?? []) : each));
    if (!now && find("#resume").dataset.id === id) drawResume(undefined, token, attempt);
    if (now?.ended) drawResume(items[0], token, attempt);
  };
  const showNext = (/** @type {number} */ count) => {
    list.append(...unshown.splice(0, count).map((item) => rowOf(item)));
    setText(set(more, { hidden: unshown.length === 0 }), t("library.showOlder", { count: unshown.length }));
  };
  const draw = () => {
    const title = courses.chosen?.title;
    unshown = items.filter(isInView);
    setText(find("#library h2"), title ? t("course.roomsOf", { title }) : t("home.roomsAndRecordings"));
    setText(note, unshown.length > 0 ? "" : t(title ? "course.noRooms" : "library.empty"));
    drawResume(items[0], token, attempt);
    list.replaceChildren();
    showNext(FIRST_PAGE);
  };
  const refresh = async () => {
    ({ items } = await request("GET", "library", { token }));
    draw();
  };
  await refresh();
  onCourses(draw);
  onClick("#show-more", () => showNext(10 * FIRST_PAGE));
  set(find("#library"), { hidden: false });

  onFile("#upload", (body) =>
    attempt(async () => {
      setText(note, t("library.uploading"));
      const path = courses.chosen ? `recordings?course=${courses.chosen.id}` : "recordings";
      const item = await request("POST", path, { token, body }).finally(() => setText(note, ""));
      items.unshift(item);
      list.prepend(rowOf(item, true));
    }),
  );
  return refresh;
}

/** @param {Item} item */
const isOpen = ({ code, ended }) => Boolean(code) && !ended;

/**
 * The newest room, if it is still open, is what a teacher who lost the console is looking for.
 * @param {Item | undefined} newest
 * @param {string} token
 * @param {Attempt} attempt
 */
function drawResume(newest, token, attempt) {
  const resume = set(find("#resume"), { hidden: true, "data-id": newest?.id });
  const isGone = newest?.course && !courses.all.some(({ id }) => id === newest.course);
  if (!newest || !isOpen(newest) || isGone) return;
  const { title, code = "" } = newest;
  set(resume, { hidden: false }).replaceChildren(
    html("span", {}, t("library.stillOpen", { title: title || t("title.untitledClass"), code })),
    button(t("library.backToIt"), () => attempt(() => openConsole(newest, token))),
  );
}

/**
 * @param {Item} room
 * @param {string} token The host key.
 */
async function openConsole({ code = "", ended }, token) {
  const { teacherToken } = await request("POST", `${roomPath(code)}/teachers`, { token });
  if (ended) await postCommand(code, teacherToken, { type: "reopen" });
  await leaveFor(staffLink("console", code, teacherToken));
}

/** @param {Item} item */
function facts(item) {
  const { code, started, length, heads, ended, cutShort, sound, captions, hidden } = item;
  return [
    titleOfCourse(item),
    hidden && t("course.hidden"),
    dateAndTime(started),
    describeLength(length),
    ...(sound ? [t("library.withSound")] : []),
    ...(captions ? [t("library.withCaptions")] : []),
    t("common.students", { count: heads }),
    code
      ? t(ended ? "library.ended" : "library.open", { code })
      : t(cutShort ? "library.cutShort" : "library.uploaded"),
  ]
    .filter(Boolean)
    .join(" · ");
}

/**
 * Returns the controls that put an item in a course, and on or off its page. A teacher with no courses has none.
 * @param {Item} item
 * @param {(body: object) => Promise<unknown>} change
 */
function courseControls(item, change) {
  const { course, hidden } = item;
  const controls = [];
  if (hasChoiceOfCourse()) {
    const choice = html("select", { "aria-label": t("course.course") }, ...courseOptions());
    choice.value = course ?? NO_COURSE;
    // Arrow keys change a closed list at each press, so the move waits for its own button.
    const form = html("form", { class: "row" }, choice, html("button", { type: "submit" }, t("course.move")));
    controls.push(onSubmit(form, () => change({ course: idOfChoice(choice.value) })));
  }
  if (course) controls.push(button(t(hidden ? "course.show" : "course.hide"), () => change({ hidden: !hidden })));
  return controls.length > 0 ? [html("div", { class: "row" }, ...controls)] : [];
}

/**
 * @param {Item} item
 * @param {RowOptions} options
 * @returns {HTMLLIElement}
 */
function itemRow(item, options) {
  const { token, attempt, open } = options;
  const { id, code, ended, replayKey, replayUrl } = item;
  const title = item.title || t("title.untitledClass");
  /** @type {(label: Key, action: () => Promise<void>, kind?: string) => HTMLElement} */
  const action = (label, run, kind) => button(t(label), () => attempt(run), { class: kind });
  /** @param {object} body */
  const change = async (body) => {
    // The row is about to be replaced, so an answer to a second change would be shown nowhere.
    row.inert = true;
    const changed = await request("PATCH", `library/${id}`, { token, body }).finally(() => (row.inert = false));
    replaceBy(changed);
  };
  /** @param {Item} changed */
  const replaceBy = (changed) => {
    const replacement = itemRow(changed, { ...options, open: true });
    options.changed(id, changed);
    row.replaceWith(replacement);
    find("summary", HTMLElement, replacement).focus();
  };
  const end = async () => {
    if (!(await confirmed(t("course.endWarning", { title }), t("course.endClass")))) return;
    const { teacherToken } = await request("POST", `${roomPath(code ?? "")}/teachers`, { token });
    await postCommand(code ?? "", teacherToken, { type: "end" });
    replaceBy({ ...item, ended: true });
  };

  const download = async () =>
    save(await (await send("GET", `library/${id}/recording`, { token })).blob(), `${title}.jsonl`);
  const withdraw = async () => {
    if (await confirmed(t("library.withdrawWarning"), t("library.withdrawIt"))) {
      await change({ link: "withdraw" });
    }
  };
  const renew = async () => {
    if (!replayKey || (await confirmed(t("library.renewWarning"), t("library.renewIt"))))
      await change({ link: "renew" });
  };
  const remove = async () => {
    if (!(await confirmed(t("library.deleteWarning", { title }), t("library.deleteForGood")))) return;
    await request("DELETE", `library/${id}`, { token });
    row.remove();
    options.changed(id);
  };

  const name = html("input", { value: title, maxlength: MAX_TITLE, required: true, "aria-label": t("library.title") });
  const rename = html("form", { class: "row" }, name, html("button", { type: "submit" }, t("library.rename")));
  onSubmit(rename, () => attempt(() => change({ title: name.value })));
  const link = (/** @type {string} */ href, /** @type {Key} */ label) =>
    replayKey ? [html("a", { class: "button", href }, t(label))] : [];
  const details = html(
    "details",
    { class: "item", open },
    html("summary", {}, html("span", {}, html("b", {}, title), html("span", { class: "aside" }, facts(item)))),
    html(
      "div",
      { class: "row" },
      ...(code ? [action(ended ? "library.reopen" : "library.openConsole", () => openConsole(item, token))] : []),
      ...(item.course && isOpen(item) ? [action("course.endClass", end)] : []),
      ...link(`replay#${replayKey}`, "library.watch"),
      html("a", { class: "button", href: `edit-replay#${id}` }, t("replayEdit.title")),
      action("report.open", () => leaveFor(staffLink("report", id, token))),
      action("common.download", download),
      ...link(`api/recordings/${replayKey}/html`, "common.savePage"),
    ),
    rename,
    ...courseControls(item, (body) => attempt(() => change(body))),
    html("p", { class: "aside" }, replayUrl ?? t("library.withdrawn")),
    html(
      "div",
      { class: "row" },
      ...(replayKey ? [action("library.withdraw", withdraw)] : []),
      action("library.renew", renew),
      action("common.delete", remove, "danger"),
    ),
  );
  const row = html("li", {}, details);
  return row;
}
