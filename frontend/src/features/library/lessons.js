/** @import {Attempt} from "./library.js" */

import { request } from "../../link/api.js";
import { counted } from "../../model/notation.js";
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
  const rowOf = ({ id, title, scenes, saved }) => {
    /** @type {(label: string, run: () => Promise<void>, kind?: string) => HTMLElement} */
    const action = (label, run, kind) =>
      button(label, () => attempt(run), { class: kind, "aria-label": `${label}: ${title}` });
    const remove = async () => {
      if (
        !(await confirmed(`“${title}” will be gone from this list. Rooms that have it keep their copy.`, "Delete it"))
      )
        return;
      await request("DELETE", `lessons/${id}`, { token });
      await refresh();
    };
    const when = saved ? new Date(saved).toLocaleString([], { dateStyle: "medium", timeStyle: "short" }) : "built in";
    return html(
      "li",
      { class: "item row" },
      html("span", {}, html("b", {}, title), html("span", { class: "aside" }, `${counted(scenes, "scene")} · ${when}`)),
      ...(saved ? [action("Delete", remove, "quiet danger")] : []),
      action("Download", async () => saveLesson(await request("GET", `lessons/${id}`, { token })), "quiet"),
      action("Start class", () => start(id)),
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
