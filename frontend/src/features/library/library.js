/**
 * The teacher's list of rooms and recordings.
 * @import {Key} from "../../model/text.js"
 */

import { postCommand, request, roomPath, send } from "../../link/api.js";
import { staffLink } from "../../link/staff.js";
import { MAX_TITLE } from "../../model/protocol.js";
import { t } from "../../model/text.js";
import { confirmed } from "../../ui/confirm.js";
import { button, find, html, onClick, onFile, onSubmit, set, setText } from "../../ui/dom.js";
import { leaveFor } from "../../ui/presses.js";
import { save } from "../../ui/save.js";

/**
 * @typedef {object} Item
 * @property {string} id
 * @property {string} [code]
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
 */

const FIRST_PAGE = 10;

/**
 * @param {string} token The host key.
 * @param {Attempt} attempt
 */
export async function showLibrary(token, attempt) {
  /** @type {{items: Item[]}} */
  const { items } = await request("GET", "library", { token });
  const [list, note] = [find("#library ul"), find("#library-note")];
  // The newest room, if it is still open, is what a teacher who lost the console is looking for.
  const newest = items[0];
  const resume = find("#resume");
  if (newest?.code && !newest.ended) {
    set(resume, { hidden: false }).append(
      html("span", {}, t("library.stillOpen", { title: newest.title || t("title.untitledClass"), code: newest.code })),
      button(t("library.backToIt"), () => attempt(() => openConsole(newest, token))),
    );
  }
  const rowOf = (/** @type {Item} */ item, open = item === newest && Boolean(item.code) && !item.ended) =>
    itemRow(item, { token, attempt, open, deleted: () => item === newest && set(resume, { hidden: true }) });
  const more = onClick("#show-more", () => showNext(10 * FIRST_PAGE));
  const showNext = (/** @type {number} */ count) => {
    list.append(...items.splice(0, count).map((item) => rowOf(item)));
    setText(set(more, { hidden: items.length === 0 }), t("library.showOlder", { count: items.length }));
  };
  setText(note, items.length === 0 ? t("library.empty") : "");
  showNext(FIRST_PAGE);
  set(find("#library"), { hidden: false });

  onFile("#upload", (body) =>
    attempt(async () => {
      setText(note, t("library.uploading"));
      const item = await request("POST", "recordings", { token, body }).finally(() => setText(note, ""));
      list.prepend(rowOf(item, true));
    }),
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
function facts({ code, started, length, heads, ended, cutShort, sound, captions }) {
  const minutes = Math.round(length / 60_000);
  return [
    new Date(started).toLocaleString([], { dateStyle: "medium", timeStyle: "short" }),
    minutes < 1
      ? t("library.underAMinute")
      : minutes < 120
        ? t("library.minutes", { count: minutes })
        : t("library.hours", { count: Math.round(minutes / 60) }),
    ...(sound ? [t("library.withSound")] : []),
    ...(captions ? [t("library.withCaptions")] : []),
    t("common.students", { count: heads }),
    code
      ? t(ended ? "library.ended" : "library.open", { code })
      : t(cutShort ? "library.cutShort" : "library.uploaded"),
  ].join(" · ");
}

/**
 * @param {Item} item
 * @param {{token: string, attempt: Attempt, open: boolean, deleted: () => unknown}} options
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
    const replacement = itemRow(changed, { ...options, open: true });
    row.replaceWith(replacement);
    find("summary", HTMLElement, replacement).focus();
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
    options.deleted();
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
      ...link(`replay#${replayKey}`, "library.watch"),
      html("a", { class: "button", href: `edit-replay#${id}` }, t("replayEdit.title")),
      action("report.open", () => leaveFor(staffLink("report", id, token))),
      action("common.download", download),
      ...link(`api/recordings/${replayKey}/html`, "common.savePage"),
    ),
    rename,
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
