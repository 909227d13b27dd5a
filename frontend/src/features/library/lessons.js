/**
 * @import {Key} from "../../model/text.js"
 * @import {Attempt} from "./library.js"
 */

import { request } from "../../link/api.js";
import { randomName } from "../../link/ids.js";
import { dateAndTime } from "../../model/dates.js";
import { MAX_TITLE } from "../../model/protocol.js";
import { t } from "../../model/text.js";
import { confirmed } from "../../ui/confirm.js";
import { button, find, html, onClick, set } from "../../ui/dom.js";
import { coverFrom } from "../../ui/lesson-cover.js";
import { moreMenu } from "../../ui/more-menu.js";
import { leaveFor } from "../../ui/presses.js";
import { downloadLesson } from "../../ui/save.js";
import { offerImport } from "./import.js";

/**
 * @typedef {{id: string, title: string, scenes: number, saved?: string}} Listing
 * @typedef {object} Uses
 * @property {(lesson: string) => Promise<void>} start
 * @property {(lesson: Listing) => void} assign
 * @property {{shareButton(lesson: Listing): HTMLElement, has(id: string): boolean, refresh(): Promise<unknown>}} shelf
 * @typedef {Uses & {token: string, attempt: Attempt, refresh: () => Promise<void>}} Context
 */

/** @param {string} id */
const editorOf = (id) => `editor#${id}`;

/**
 * Shows the teacher's own lessons and the built-in ones, as cards. It returns a way to show them afresh.
 * @param {string} token The host key.
 * @param {Attempt} attempt
 * @param {Uses} uses
 */
export async function showLessons(token, attempt, uses) {
  const refresh = async () => {
    /** @type {{lessons: Listing[]}} */
    const { lessons } = await request("GET", "lessons", { token });
    find("#lessons ul").replaceChildren(...lessons.map((each) => cardOf(each, { ...uses, token, attempt, refresh })));
  };
  await refresh();
  set(find("#lessons"), { hidden: false });
  onClick("#new-lesson", () =>
    attempt(async () => {
      const body = { version: 2, scenes: [{ id: randomName(), slide: `# ${t("home.firstSlide")}` }] };
      await leaveFor(editorOf((await request("POST", "lessons", { token, body })).id));
    }),
  );
  offerImport(token, attempt, refresh);
  // The browser's Back from the editor may bring this page back as it was left.
  addEventListener("pageshow", ({ persisted }) => persisted && attempt(refresh));
  return refresh;
}

/**
 * @param {Listing} listing
 * @param {Context} context
 */
function cardOf(listing, { token, attempt, start, assign, shelf, refresh }) {
  const { id, title: ownTitle, scenes, saved } = listing;
  const title = ownTitle || t("library.untitledLesson");
  const labelled = (/** @type {Key} */ label) => ({
    "aria-label": t("common.actionOn", { action: t(label), subject: title }),
  });
  /** @type {(label: Key, run: () => Promise<void>, kind?: string) => HTMLElement} */
  const action = (label, run, kind) => button(t(label), () => attempt(run), { class: kind, ...labelled(label) });
  const duplicate = async () => {
    const body = { title: [...t("library.copyOf", { title })].slice(0, MAX_TITLE).join("") };
    await request("POST", `lessons/${id}/copies`, { token, body });
    await refresh();
    find("#lessons .card a").focus();
  };
  const remove = async () => {
    const isShared = shelf.has(id);
    const warning = t(isShared ? "library.deleteSharedWarning" : "library.deleteLessonWarning", { title });
    if (!(await confirmed(warning, t("common.deleteIt")))) return;
    await request("DELETE", `lessons/${id}`, { token });
    await refresh();
    if (isShared) await shelf.refresh();
  };
  const more = moreMenu(
    title,
    action("library.duplicate", duplicate),
    action("common.download", () => downloadLesson(id, title, token)),
    ...(saved ? [shelf.shareButton(listing), action("common.delete", remove, "danger")] : []),
  );
  const when = saved ? dateAndTime(saved) : t("home.builtIn");
  return html(
    "li",
    { class: "card" },
    coverFrom(`lessons/${id}/cover`, token),
    html(
      "div",
      { class: "words" },
      html("h3", {}, title),
      html("p", { class: "aside" }, `${t("library.scenes", { count: scenes })} · ${when}`),
    ),
    html(
      "div",
      { class: "row" },
      action("common.startClass", () => start(id)),
      button(t("assign.assign"), () => assign(listing), labelled("assign.assign")),
      html("a", { class: "button", href: editorOf(id), ...labelled("library.edit") }, t("library.edit")),
      more,
    ),
  );
}
