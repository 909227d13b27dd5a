/** The host's list of teachers. */
import { request } from "../../link/api.js";
import { dateAndTime } from "../../model/dates.js";
import { t } from "../../model/text.js";
import { attempt } from "../../ui/attempt.js";
import { confirmed } from "../../ui/confirm.js";
import { button, find, html, onSubmit, set } from "../../ui/dom.js";
import { moreMenu } from "../../ui/more-menu.js";
import { toast, toastFailure } from "../../ui/notices.js";
import { askForName, askWhoTakesOver } from "./questions.js";
import { showSecrets } from "./secrets.js";
import { describeWork, hasWork } from "./work.js";

/**
 * @import {Work} from "./work.js"
 *
 * @typedef {object} Teacher
 * @property {string} id
 * @property {string} name
 * @property {"invitation" | "sso" | "lms"} source
 * @property {string} [lastSeen]
 * @property {string} [invitedUntil]
 * @property {string} [removed]
 * @property {number} signIns
 * @property {Work} work
 *
 * @typedef {{teachers: Teacher[], hostWork: Work}} Staff
 */

const SOURCES = /** @type {const} */ ({
  invitation: "teachers.invited",
  sso: "teachers.bySignOn",
  lms: "teachers.fromLMS",
});

/** @param {Teacher} teacher */
function statusOf({ removed, signIns, invitedUntil, lastSeen }) {
  if (removed) return t("teachers.removedOn", { date: dateAndTime(removed) });
  if (signIns > 0) return t("teachers.signedIn");
  if (invitedUntil) return t("teachers.linkWaits", { date: dateAndTime(invitedUntil) });
  return lastSeen ? t("teachers.lastSignedIn", { date: dateAndTime(lastSeen) }) : t("teachers.neverSignedIn");
}

/**
 * @param {string} token The host key.
 * @returns {Promise<Staff>}
 */
export function loadTeachers(token) {
  return request("GET", "teachers", { token });
}

/**
 * @param {Staff} staff
 * @param {string} token The host key.
 */
export function showTeachers(staff, token) {
  /** @type {(method: string, id: string, path?: string, body?: object) => Promise<any>} */
  const ask = (method, id, path = "", body = undefined) => request(method, `teachers/${id}${path}`, { token, body });

  /** @param {string} [id] The row that had the focus. */
  async function refresh(id) {
    staff = await loadTeachers(token).catch(() => staff);
    draw();
    const menu = document.querySelector(`[data-teacher="${id}"] summary`);
    if (menu instanceof HTMLElement) menu.focus();
  }

  /** The host comes back to see whether a link has been used. Drawing would close a menu, so it waits for news. */
  async function lookForNews() {
    const latest = await loadTeachers(token).catch(() => staff);
    if (JSON.stringify(latest) === JSON.stringify(staff) || document.querySelector("#teachers details[open]")) return;
    staff = latest;
    draw();
  }

  /**
   * The list is read again after a failure too, since only the answer may have been lost.
   * @type {(id: string, label: string, run: () => Promise<unknown>, kind?: string) => HTMLElement}
   */
  const choice = (id, label, run, kind) =>
    button(
      label,
      () =>
        run()
          .catch(toastFailure)
          .then(() => refresh(id)),
      { class: kind },
    );

  /** @param {{id: string, name: string, work: Work}} giver */
  async function handOver({ id, name, work }) {
    const takers = staff.teachers.filter((each) => !each.removed && each.source !== "lms");
    const to = await askWhoTakesOver(
      id === "host" ? t("handOver.yourTitle") : t("handOver.title", { name }),
      work,
      [{ id: "host", name: t("teachers.you") }, ...takers].filter((each) => each.id !== id),
    );
    if (!to) return;
    await ask("POST", id, "/hand-over", { to });
    toast(t("handOver.done"));
  }

  /** @param {Teacher} teacher */
  async function newLink({ id, name }) {
    const link = await ask("POST", id, "/invitation");
    await showSecrets(t("teachers.linkFor", { name }), t("teachers.sendLink", { name }), link);
  }

  /** @param {Teacher} teacher */
  function choicesFor(teacher) {
    const { id, name, source, removed, work } = teacher;
    /** @type {(label: string, warning: string, run: () => Promise<unknown>, kind?: string) => HTMLElement} */
    const careful = (label, warning, run, kind) =>
      choice(id, label, async () => (await confirmed(warning, label)) && run(), kind);
    const handing = hasWork(work) ? [choice(id, t("handOver.start"), () => handOver(teacher))] : [];
    if (removed) {
      const restore = async () => {
        await ask("POST", id, "/restore");
        if (source === "invitation") await newLink(teacher);
      };
      const warning = t(source === "lms" ? "teachers.restoreLMSWarning" : "teachers.restoreWarning", { name });
      return [...handing, careful(t("teachers.restore"), warning, restore)];
    }
    const newKey = async () => showSecrets(t("teachers.keyFor", { name }), "", await ask("POST", id, "/key"));
    const rename = async () => {
      const typed = await askForName(name);
      if (typed) await ask("PATCH", id, "", { name: typed });
    };
    const removal = t(source === "lms" ? "teachers.removeLMSWarning" : "teachers.removeWarning", { name });
    return [
      ...(source === "invitation"
        ? [
            careful(t("teachers.newLink"), t("teachers.newLinkWarning", { name }), () => newLink(teacher)),
            careful(t("account.newKey"), t("teachers.newKeyWarning", { name }), newKey),
            choice(id, t("library.rename"), rename),
          ]
        : []),
      careful(t("account.everywhere"), t("teachers.signOutWarning", { name }), () => ask("DELETE", id, "/sign-ins")),
      ...(source === "lms" ? [] : handing),
      careful(t("teachers.remove"), removal, () => ask("DELETE", id), "danger"),
    ];
  }

  /** @type {(who: {id: string, name: string, work: Work}, status: string, choices: HTMLElement[]) => HTMLElement} */
  const row = ({ id, name, work }, status, choices) =>
    html(
      "li",
      { "data-teacher": id },
      html("div", {}, html("b", {}, name), html("p", { class: "aside" }, status)),
      html("p", { class: "aside" }, describeWork(work)),
      ...(choices.length > 0 ? [moreMenu(name, ...choices)] : []),
    );

  function draw() {
    const rowOf = (/** @type {Teacher} */ each) =>
      row(each, `${t(SOURCES[each.source])} · ${statusOf(each)}`, choicesFor(each));
    const present = staff.teachers.filter(({ removed }) => !removed);
    const removed = staff.teachers.filter((each) => each.removed);
    const host = { id: "host", name: t("teachers.you"), work: staff.hostWork };
    const canGive = hasWork(host.work) && present.some(({ source }) => source !== "lms");
    find("#present-teachers").replaceChildren(
      row(host, t("teachers.hostStatus"), canGive ? [choice("host", t("handOver.start"), () => handOver(host))] : []),
      ...present.map(rowOf),
    );
    find("#removed-teachers ul").replaceChildren(...removed.map(rowOf));
    set(find("#removed-teachers"), { hidden: removed.length === 0 });
  }

  const nameField = find("#invite-teacher input", HTMLInputElement);
  onSubmit(find("#invite-teacher"), async () => {
    const [name, problem] = [nameField.value.trim(), find("#invite-teacher .error")];
    const isTaken = staff.teachers.some((each) => !each.removed && each.name.toLowerCase() === name.toLowerCase());
    if (isTaken && !(await confirmed(t("teachers.sameName", { name }), t("teachers.invite")))) return;
    await attempt(problem, async () => {
      const secrets = await request("POST", "teachers", { token, body: { name } });
      void showSecrets(t("teachers.linkFor", { name }), t("teachers.sendLink", { name }), secrets);
      nameField.value = "";
    });
    await refresh();
  });
  addEventListener("focus", lookForNews);
  draw();
}
