/**
 * The dialog that makes a course, imports one from its file, or renames one.
 * @import {Course} from "../../model/course.js"
 */

import { asRefusal, Refused, request } from "../../link/api.js";
import { loadCourses } from "../../link/courses.js";
import { randomName } from "../../link/ids.js";
import { sendFile } from "../../link/upload.js";
import { t } from "../../model/text.js";
import { find, onClick, onFile, onSubmit, set, setText } from "../../ui/dom.js";
import { setWaiting } from "../../ui/presses.js";

/** The server's limit. */
const MOST_MEGABYTES = 2000;

/**
 * Returns a way to open the dialog, for a course or with none for a new one.
 * @param {string} token
 * @param {() => Promise<unknown>} imported Lists again all that an import adds to.
 */
export function courseForm(token, imported) {
  const dialog = find("#course-form", HTMLDialogElement);
  const part = (/** @type {string} */ selector) => find(selector, HTMLElement, dialog);
  const title = find("[name=title]", HTMLInputElement, dialog);
  /** @type {{course?: Course, name: string, closed: AbortController}} Each opening of the dialog. */
  let job;

  /** @param {(signal: AbortSignal) => Promise<unknown>} work */
  async function finish(work) {
    const { signal } = job.closed;
    setText(part(".error"), "");
    try {
      await work(signal);
      if (signal.aborted) return;
      dialog.close();
      // The first course is made from the foot of the page, and appears near its head.
      document.querySelector("#course")?.scrollIntoView({ block: "center" });
      find("#course-actions button").focus();
    } catch (error) {
      if (!signal.aborted) setText(part(".error"), asRefusal(error).message);
    }
  }

  async function submit() {
    const { course, name } = job;
    const saved = await (course
      ? request("PATCH", `courses/${course.id}`, { token, body: { title: title.value } })
      : request("POST", "courses", { token, body: { title: title.value, request: name } }));
    await loadCourses(token, saved.id);
  }

  /**
   * @param {File} file
   * @param {AbortSignal} signal
   */
  async function importFile(file, signal) {
    if (file.size > MOST_MEGABYTES * 2 ** 20)
      throw new Refused({ code: "too-large", message: t("courseFile.tooLarge", { megabytes: MOST_MEGABYTES }) });
    const [words, bar] = [part("[role=status]"), part("progress")];
    setText(words, t("home.sending", { name: file.name }));
    set(bar, { value: undefined, max: undefined });
    showImporting(true);
    const made = await sendFile("course-imports", {
      token,
      file,
      signal,
      onSent: (fraction) => void set(bar, { value: fraction < 1 && fraction }),
      onProgress({ done, total }) {
        setText(words, t("course.importing", { done, total }));
        set(bar, { value: done, max: total });
      },
    }).finally(() => showImporting(false));
    // The course is there whether or not these arrive, and an error here would invite a second import.
    await Promise.allSettled([loadCourses(token, made.id), imported()]);
  }

  /** @param {boolean} isImporting */
  function showImporting(isImporting) {
    set(part("#course-importing"), { hidden: !isImporting });
    setWaiting(part("[type=submit]"), isImporting);
  }

  onSubmit(part("form"), () => finish(submit));
  onFile("#import-course", (file) => finish((signal) => importFile(file, signal)));
  onClick("#course-form .cancel", () => dialog.close());
  dialog.addEventListener("close", () => dialog.open || job.closed.abort());

  return (/** @type {Course | undefined} */ course = undefined) => {
    job = { course, name: randomName(), closed: new AbortController() };
    title.value = course?.title ?? "";
    setText(part("h2"), t(course ? "course.renameIt" : "course.new"));
    setText(part("[type=submit]"), t(course ? "library.rename" : "course.make"));
    setText(part(".error"), "");
    for (const each of [".file", "#course-form-note"]) set(part(each), { hidden: Boolean(course) });
    dialog.showModal();
  };
}
