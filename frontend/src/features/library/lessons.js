/**
 * @import {Key} from "../../model/text.js"
 * @import {Attempt} from "./library.js"
 */

import { request } from "../../link/api.js";
import { t } from "../../model/text.js";
import { confirmed } from "../../ui/confirm.js";
import { button, find, html, onFile, set } from "../../ui/dom.js";
import { saveLesson } from "../../ui/save.js";

/** @typedef {{id: string, title: string, scenes: number, saved?: string}} Listing */

/**
 * Shows the teacher's own lessons and the built-in ones.
 * @param {string} token The host key.
 * @param {Attempt} attempt
 * @param {(lesson: string) => Promise<void>} start
 */
export async function showLessons(token, attempt, start) {
  /** @param {Listing} listing */
  const rowOf = ({ id, title: ownTitle, scenes, saved }) => {
    const title = ownTitle || t("editor.untitledLesson");
    /** @type {(label: Key, run: () => Promise<void>, kind?: string) => HTMLElement} */
    const action = (label, run, kind) =>
      button(t(label), () => attempt(run), {
        class: kind,
        "aria-label": t("common.actionOn", { action: t(label), subject: title }),
      });
    const remove = async () => {
      if (!(await confirmed(t("library.deleteLessonWarning", { title }), t("common.deleteIt")))) return;
      await request("DELETE", `lessons/${id}`, { token });
      await refresh();
    };
    const when = saved
      ? new Date(saved).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })
      : t("library.builtIn");
    return html(
      "li",
      { class: "item row" },
      html(
        "span",
        {},
        html("b", {}, title),
        html("span", { class: "aside" }, `${t("library.scenes", { count: scenes })} · ${when}`),
      ),
      ...(saved ? [action("common.delete", remove, "quiet danger")] : []),
      action("common.download", async () => saveLesson(await request("GET", `lessons/${id}`, { token })), "quiet"),
      action("common.startClass", () => start(id)),
    );
  };
  const refresh = async () => {
    const { lessons } = await request("GET", "lessons", { token });
    find("#lessons ul").replaceChildren(...lessons.map(rowOf));
  };
  await refresh();
  set(find("#lessons"), { hidden: false });
  onFile("#upload-lesson", (body) => attempt(() => request("POST", "lessons", { token, body }).then(refresh)));
}
