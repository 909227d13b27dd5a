/** @import {Draft} from "./draft.js" */

import { request, roomPath } from "../../link/api.js";
import { staffLink } from "../../link/staff.js";
import { say, t } from "../../model/text.js";
import { askForCourse } from "../../ui/course-choice.js";
import { find, onClick, set, setText } from "../../ui/dom.js";
import { toast, toastFailure } from "../../ui/notices.js";
import { leaveFor, setWaiting } from "../../ui/presses.js";
import { downloadLesson, saveLesson } from "../../ui/save.js";
import { mayPass } from "./draft.js";
import { patched } from "./lesson.js";
import { groupOf, showText, withCaretFollowing } from "./typing.js";

const SIMULATED_STUDENTS = 20;

/**
 * Wires what concerns the whole lesson: its title, whether it is saved, undo, and the ways out.
 * @param {Draft} draft
 * @param {string} token The host key.
 */
export function mountTopBar(draft, token) {
  const title = find("#lesson-title", HTMLInputElement);
  title.addEventListener("input", (event) =>
    draft.edit(patched(draft.lesson, { title: title.value || undefined }), { group: groupOf(event, "title") }),
  );

  const travel = (/** @type {"undo" | "redo"} */ direction) => withCaretFollowing(() => draft.travel(direction));
  const [undo, redo] = [onClick("#undo", () => travel("undo")), onClick("#redo", () => travel("redo"))];
  const isDialogOpen = () => document.querySelector("dialog[open]");
  addEventListener("keydown", (event) => {
    // A keyboard in another alphabet has these shortcuts at the Latin letters' places.
    const key = (/^[a-z]$/i.test(event.key) ? event.key : String(event.code).replace("Key", "")).toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || event.altKey || !["z", "y", "s"].includes(key) || isDialogOpen()) return;
    event.preventDefault();
    if (key === "s") void draft.save();
    else travel(key === "y" || event.shiftKey ? "redo" : "undo");
  });
  // The browser's own Undo, from its menu or a shake of the phone, knows of only one field.
  addEventListener("beforeinput", (event) => {
    if (!event.inputType.startsWith("history") || isDialogOpen()) return;
    event.preventDefault();
    travel(event.inputType === "historyUndo" ? "undo" : "redo");
  });

  async function download() {
    await draft.save();
    // What cannot be saved can still be carried away, though without its pictures.
    if (draft.failure) saveLesson(draft.lesson);
    else await downloadLesson(draft.saved.id, draft.lesson.title || t("edit.untitled"), token);
  }

  /** @param {number} students How many to simulate. */
  async function start(students) {
    await draft.save();
    if (draft.failure) return toast(draft.failure.message);
    const course = students > 0 ? "" : await askForCourse(token);
    if (course === undefined) return;
    const body = { lesson: draft.saved.id, course, hidden: students > 0 };
    const { code, teacherToken } = await request("POST", "rooms", { token, body });
    if (students > 0) await request("PUT", `${roomPath(code)}/rehearsal`, { token: teacherToken, body: { students } });
    await leaveFor(staffLink("console", code, teacherToken));
  }

  onClick("#download", () => download().catch(toastFailure));
  onClick("#rehearse", () => start(SIMULATED_STUDENTS).catch(toastFailure));
  onClick("#start-class", () => start(0).catch(toastFailure));
  onClick("#save-as-new", () => draft.saveAsNew().catch(toastFailure));
  find("#go-home").addEventListener("click", (event) => {
    if (draft.isSaved || draft.failure || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    void draft.save().then(() => leaveFor("./"));
  });

  draft.watch(() => {
    const { failure, lesson } = draft;
    showText(title, lesson.title ?? "");
    document.title = t("edit.pageTitleOf", { title: lesson.title || t("edit.untitled") });
    setWaiting(undo, !draft.history.can("undo"));
    setWaiting(redo, !draft.history.can("redo"));
    setText(set(find("#save-status"), { "data-failed": Boolean(failure) }), statusOf(draft));
    const trouble = troubleOf(draft);
    set(find("#trouble"), { "data-shown": trouble !== "" });
    setText(find("#trouble p"), trouble);
    set(find("#save-as-new"), { hidden: failure?.code !== "not-found" });
  });
}

/** @param {Draft} draft */
function statusOf({ failure, isSaved, saved }) {
  if (failure) return t("edit.notSaved");
  if (!isSaved) return t("edit.saving");
  return saved.builtIn ? t("edit.builtIn") : t("edit.saved");
}

/**
 * Says why the lesson is not saved, or else what is wrong with it as a whole.
 * @param {Draft} draft
 */
function troubleOf(draft) {
  const { failure } = draft;
  if (!failure) return draft.problemsOf().map(say).join(" ");
  if (failure.code === "not-found") return t("edit.deletedElsewhere");
  if (failure.code === "unauthorized") return t("edit.keyChanged");
  return mayPass(failure) ? t("edit.willRetry") : t("edit.refused", { reason: failure.message });
}
