/**
 * What a course's link shows a student.
 * @import {CoursePage, Homework, LiveClass, Replay} from "../../model/course.js"
 */

import { isTemporary } from "../../link/api.js";
import { pass } from "../../link/learner.js";
import { poll } from "../../link/poll.js";
import { browserStorage } from "../../link/storage.js";
import { inOrderOfWork } from "../../model/course.js";
import { dateAndTime, describeLength } from "../../model/dates.js";
import { closingOf } from "../../model/terms.js";
import { t } from "../../model/text.js";
import { find, html, onSubmit, set, setText } from "../../ui/dom.js";
import { forgetLearnerButton } from "../../ui/forget-learner.js";
import { clearNotice, isDeadEnd, showDeadEnd, showStillTrying } from "../../ui/notices.js";
import { leaveFor } from "../../ui/presses.js";
import { autoJoin } from "./auto-join.js";
import { links } from "./links.js";

// Phones that opened the link together drift apart, so that a class does not begin with one burst.
const POLL_MS = 3000 + 2000 * Math.random();

/** @param {string} id */
export function showCourse(id) {
  const leadIn = autoJoin();
  // A window of its own has the browser's real storage, where a later scan of a QR code finds the learner's pass.
  set(find("#new-window"), { href: links.course(id), hidden: !pass || window === top });
  if (pass && window === top)
    find("main").append(html("p", {}, set(forgetLearnerButton(t("learner.forgetMe")), { class: "quiet" })));
  const codeField = find("#code", HTMLInputElement);
  // The room's page offers the way back once its class has ended. The room itself never tells anyone its course.
  const noteWayBack = (/** @type {string} */ code) => browserStorage.set(`course.${code}`, id);
  onSubmit(find("#code-form"), () => {
    const code = codeField.value.replace(/[^a-z\d]/gi, "").toUpperCase() || "-";
    noteWayBack(code);
    return leaveFor(links.room({ code }));
  });
  poll(`courses/${id}`, {
    token: "",
    everyMs: POLL_MS,
    changed(/** @type {CoursePage} */ page) {
      draw(page);
      for (const { code } of page.live) if (code) noteWayBack(code);
      leadIn(page.live);
    },
    status(refusal) {
      setText(find("#offline"), refusal ? t("course.offline") : "");
      if (!refusal || isDeadEnd()) return;
      if (isTemporary(refusal)) return showStillTrying();
      leadIn([]);
      showDeadEnd(t("course.gone"), t("course.goneNote"));
    },
  });
}

/** @param {CoursePage} page */
function draw({ title, live, replays, assignments }) {
  document.title = title;
  clearNotice();
  set(document.body, { "data-ready": true });
  setText(find("main h1"), title);
  const isEmpty = replays.length + assignments.length === 0;
  const waiting = t(isEmpty ? "course.emptyWaiting" : "course.waiting");
  setText(find("#state"), live.length > 0 ? t("course.liveNow", { count: live.length }) : waiting);
  set(find("#live"), { "data-live": live.length > 0 });
  set(find("#code-form"), { hidden: live.every((each) => each.code) });
  fill("#live ul", live.map(liveRow));
  fill("#homework ul", inOrderOfWork(assignments).map(homeworkRow));
  fill("#replays ul", replays.map(replayRow));
  set(find("#homework"), { hidden: assignments.length === 0 });
  set(find("#replays"), { hidden: replays.length === 0 });
}

/**
 * Leaves alone the rows that have not changed, and so the keyboard's focus.
 * @param {string} selector
 * @param {HTMLElement[]} rows
 */
function fill(selector, rows) {
  const list = find(selector);
  const wanted = rows.map((row) => [...list.children].find((old) => old.isEqualNode(row)) ?? row);
  for (const old of [...list.children]) if (!wanted.includes(old)) old.remove();
  for (const [k, row] of wanted.entries())
    if (list.children[k] !== row) list.insertBefore(row, list.children[k] ?? null);
}

/**
 * @param {string | undefined} href
 * @param {string} title
 * @param {(string | false | undefined)[]} facts
 * @param {...HTMLElement} more
 */
function rowOf(href, title, facts, ...more) {
  const words = html(
    "span",
    {},
    html("b", {}, title),
    html("span", { class: "aside" }, facts.filter(Boolean).join(" · ")),
  );
  return html("li", {}, href ? html("a", { href }, words, ...more) : words);
}

/** @param {LiveClass} room */
function liveRow(room) {
  const facts = [dateAndTime(room.started), room.locked && t("course.locked")];
  const join = html("span", { class: "button" }, t("home.join"));
  return rowOf(room.code && links.room(room), room.title || t("title.untitledClass"), facts, join);
}

/** @param {Homework} each */
function homeworkRow(each) {
  const title = each.title || t(each.practice ? "assign.practiceLab" : "library.untitledLesson");
  const facts = [closingOf(each) || t("assign.staysOpen")];
  return set(rowOf(links.homework(each), title, facts), { "data-closed": each.closed });
}

/** @param {Replay} replay */
function replayRow(replay) {
  const facts = [dateAndTime(replay.started), describeLength(replay.length), replay.sound && t("library.withSound")];
  return rowOf(links.replay(replay), replay.title || t("title.untitledClass"), facts);
}
