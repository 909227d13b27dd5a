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
import { moreMenu } from "../../ui/more-menu.js";
import { leaveFor } from "../../ui/presses.js";
import { downloadLesson } from "../../ui/save.js";
import { drawCover } from "../../ui/scene-thumbnail.js";
import { offerImport } from "./import.js";

/**
 * @typedef {{id: string, title: string, scenes: number, saved?: string}} Listing
 * @typedef {{start: (lesson: string) => Promise<void>, assign: (lesson: Listing) => void}} Uses
 * @typedef {Uses & {token: string, attempt: Attempt, refresh: () => Promise<void>}} Context
 */

/** @param {string} id */
const editorOf = (id) => `editor#${id}`;

/**
 * Shows the teacher's own lessons and the built-in ones, as cards.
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
}

/**
 * @param {Listing} listing
 * @param {Context} context
 */
function cardOf(listing, { token, attempt, start, assign, refresh }) {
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
    if (!(await confirmed(t("library.deleteLessonWarning", { title }), t("common.deleteIt")))) return;
    await request("DELETE", `lessons/${id}`, { token });
    await refresh();
  };
  const more = moreMenu(
    title,
    action("library.duplicate", duplicate),
    action("common.download", () => downloadLesson(id, title, token)),
    ...(saved ? [action("common.delete", remove, "danger")] : []),
  );
  const when = saved ? dateAndTime(saved) : t("home.builtIn");
  return html(
    "li",
    { class: "card" },
    coverOf(id, token),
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

/**
 * Returns a place for the lesson's picture, which is fetched when it comes into view.
 * @param {string} id
 * @param {string} token
 */
function coverOf(id, token) {
  const cover = html("div", { class: "cover" });
  const observer = new IntersectionObserver(async (entries) => {
    if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
    observer.disconnect();
    // A lesson whose first scene has a mistake has no picture, and its card works without one.
    const preview = await request("GET", `lessons/${id}/cover`, { token }).catch(() => undefined);
    if (preview) cover.append(drawCover(preview.snapshot));
  });
  observer.observe(cover);
  return cover;
}
