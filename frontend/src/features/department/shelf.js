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

  async refresh() {
    /** @type {{lessons: SharedCopy[], hasTeachers: boolean}} */
    const { lessons, hasTeachers } = await request("GET", "department", { token: this.token });
    set(find("main"), { "data-has-teachers": hasTeachers });
    set(find("#department"), { hidden: lessons.length === 0 });
    find("#department ul").replaceChildren(...lessons.map((each) => this.cardOf(each)));
    return lessons;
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
    const { lessons } = await request("GET", "department", { token });
    const replaces = lessons.some((/** @type {SharedCopy} */ { original }) => original === lesson.id);
    const warning = replaces ? t("department.replaceWarning", { title }) : t("department.shareWarning", { title });
    if (!(await confirmed(warning, t("department.shareIt")))) return;
    await request("PUT", `lessons/${lesson.id}/shared`, { token });
    await this.refresh();
    toast(t("department.shared", { title }));
    if (document.activeElement === document.body) find("#department h2").focus();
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
    const title = titleOf(copy);
    const warning = copy.original
      ? t("department.withdrawWarning", { title })
      : t("department.withdrawLast", { title });
    if (!(await confirmed(warning, t("library.withdrawIt")))) return;
    await request("DELETE", `department/${copy.id}`, { token: this.token });
    const left = await this.refresh();
    find(left.length > 0 ? "#department h2" : "#new-lesson").focus();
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
