/**
 * @import {Key} from "../../model/text.js"
 */

import { request } from "../../link/api.js";
import { dateAndTime } from "../../model/dates.js";
import { t } from "../../model/text.js";
import { confirmed } from "../../ui/confirm.js";
import { button, find, html, set } from "../../ui/dom.js";
import { coverFrom } from "../../ui/lesson-cover.js";
import { toast, toastFailure } from "../../ui/notices.js";

/**
 * @typedef {object} SharedCopy
 * @property {string} id
 * @property {string} title
 * @property {number} scenes
 * @property {string} saved
 * @property {string} sharedBy It is empty for the host.
 * @property {boolean} isOwn
 * @property {boolean} mayWithdraw
 * @property {string} [original] The id of the lesson that was shared, if this teacher has it.
 * @property {boolean} [isBehind]
 */

/** @param {{title: string}} lesson */
const titleOf = ({ title }) => title || t("library.untitledLesson");

/** The lessons that teachers have shared with the department. */
export class Shelf {
  /** @type {SharedCopy[]} */
  copies = [];

  /**
   * @param {string} token
   * @param {() => Promise<void>} refreshLessons It shows the teacher's own lessons afresh.
   */
  constructor(token, refreshLessons) {
    this.token = token;
    this.refreshLessons = refreshLessons;
    const show = () => this.refresh().catch(toastFailure);
    void show();
    // The browser's Back from the editor may bring this page back as it was left.
    addEventListener("pageshow", ({ persisted }) => persisted && show());
  }

  /** Reads the shelf without drawing it, so that a warning is true and the pressed button keeps its focus. */
  async read() {
    const { lessons, hasTeachers } = await request("GET", "department", { token: this.token });
    this.copies = lessons;
    return /** @type {boolean} */ (hasTeachers);
  }

  async refresh() {
    set(find("main"), { "data-has-teachers": await this.read() });
    set(find("#department"), { hidden: this.copies.length === 0 });
    find("#department ul").replaceChildren(...this.copies.map((each) => this.cardOf(each)));
  }

  /**
   * Reports whether one of the teacher's own lessons has a copy here.
   * @param {string} lessonId
   */
  has(lessonId) {
    return this.copies.some(({ original }) => original === lessonId);
  }

  /**
   * Returns the button for the menu of one of the teacher's own lessons.
   * @param {{id: string, title: string}} lesson
   */
  shareButton(lesson) {
    return this.action("department.share", lesson, () => this.share(lesson), "share-lesson");
  }

  /**
   * A failure may mean that somebody has changed the shelf, so it is read again.
   * @param {Key} label
   * @param {{title: string}} lesson
   * @param {() => Promise<void>} run
   * @param {string} [kind]
   */
  action(label, lesson, run, kind) {
    const name = t("common.actionOn", { action: t(label), subject: titleOf(lesson) });
    const recover = (/** @type {unknown} */ error) => {
      toastFailure(error);
      return this.refresh().catch(() => {});
    };
    return button(t(label), () => run().catch(recover), { class: kind, "aria-label": name });
  }

  /** @param {{id: string, title: string}} lesson */
  async share(lesson) {
    const { token } = this;
    const title = titleOf(lesson);
    await this.read();
    const warning = t(this.has(lesson.id) ? "department.replaceWarning" : "department.shareWarning", { title });
    if (!(await confirmed(warning, t("department.shareIt")))) return;
    await request("PUT", `lessons/${lesson.id}/shared`, { token });
    await this.refresh();
    toast(t("department.shared", { title }));
    if (document.activeElement === document.body) find("#department-title").focus();
  }

  /** @param {SharedCopy} copy */
  async take(copy) {
    await request("POST", `department/${copy.id}/copies`, { token: this.token });
    await this.refreshLessons();
    find("#lessons .card a").focus();
    toast(t("department.taken", { title: titleOf(copy) }));
  }

  /** @param {SharedCopy} copy */
  async withdraw(copy) {
    await this.read();
    const hasOriginal = this.copies.some(({ id, original }) => id === copy.id && original);
    const warning = t(hasOriginal ? "department.withdrawWarning" : "department.withdrawLast", { title: titleOf(copy) });
    if (!(await confirmed(warning, t("library.withdrawIt")))) return;
    await request("DELETE", `department/${copy.id}`, { token: this.token });
    await this.refresh();
    find(this.copies.length > 0 ? "#department-title" : "#new-lesson").focus();
  }

  /** @param {SharedCopy} copy */
  cardOf(copy) {
    const { id, title, scenes, saved, original, isBehind } = copy;
    const notes = [sharerOf(copy), `${t("library.scenes", { count: scenes })} · ${dateAndTime(saved)}`];
    const actions = [];
    if (!original || isBehind) actions.push(this.action("department.take", copy, () => this.take(copy)));
    if (original && isBehind) {
      notes.push(t("department.behind"));
      actions.push(this.action("department.shareAgain", copy, () => this.share({ id: original, title })));
    }
    if (copy.mayWithdraw) actions.push(this.action("department.withdraw", copy, () => this.withdraw(copy), "danger"));
    const words = [html("h3", {}, titleOf(copy)), ...notes.map((note) => html("p", { class: "aside" }, note))];
    return html(
      "li",
      { class: "card" },
      coverFrom(`department/${id}/cover`, this.token),
      html("div", { class: "words" }, ...words),
      html("div", { class: "row" }, ...actions),
    );
  }
}

/** @param {SharedCopy} copy */
function sharerOf({ isOwn, sharedBy: name }) {
  if (isOwn) return t("department.byYou");
  return name ? t("department.by", { name }) : t("department.byHost");
}
