/**
 * @import {LiveRoom} from "../link/live.js"
 * @import {Answer, Command, Refusal} from "../model/protocol.js"
 */

import { asRefusal } from "../link/api.js";
import { t } from "../model/text.js";
import { find, set, setText } from "./dom.js";

/** @type {ReturnType<typeof setTimeout> | undefined} */
let toastTimer;
let isAtDeadEnd = false;

// An open dialog lies above all else, and a screen reader hears nothing outside it.
function raiseToast() {
  const element = document.querySelector("#toast");
  const top = [...document.querySelectorAll("dialog[open]")].pop() ?? document.body;
  if (element && element.parentElement !== top) top.append(element);
}
addEventListener("close", raiseToast, { capture: true });

/**
 * Shows a message for as long as it takes to read.
 * @param {string} message
 */
export function toast(message) {
  const element = find("#toast");
  raiseToast();
  element.textContent = message;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => setText(element, ""), 3000 + 50 * message.length);
}

/**
 * Returns a way to send commands that shows the reason for any refusal.
 * @param {LiveRoom} room
 * @returns {(command: Command) => Promise<Answer>}
 */
export function explainingRefusals(room) {
  /** @type {string | undefined} */
  let lastRefused;
  return async (command) => {
    const answer = await room.send(command);
    if (answer.error) toast(explain(command, answer.error));
    else if (command.type === lastRefused) toast("");
    lastRefused = answer.error && command.type;
    return answer;
  };
}

/**
 * @param {Command} command
 * @param {Refusal} refusal
 */
function explain({ type }, { code, message }) {
  if (code !== "stale") return message;
  if (type === "addPoint") return t("notice.pointsTooLate");
  return type === "editPoint" || type === "deletePoint" ? t("notice.editTooLate") : message;
}

/**
 * Covers the page with the reason that it cannot go on, and a way out.
 * @param {string} title
 * @param {string} message
 */
export function showDeadEnd(title, message) {
  setText(find("#curtain h1"), title);
  setText(find("#curtain p"), message);
  // The home page cannot be shown in a frame.
  set(find("#curtain a"), { hidden: top !== self });
  isAtDeadEnd = true;
  set(document.body, { "data-ready": false, "data-dead-end": true });
}

/**
 * Covers the page with a reason that the teacher may yet take away.
 * @param {string} title
 * @param {string} message
 */
export function showWaiting(title, message) {
  showDeadEnd(title, t("notice.waiting", { reason: message }));
}

/** Lets the page show its room after all. */
export function clearNotice() {
  isAtDeadEnd = false;
  set(document.body, { "data-dead-end": false });
}

/**
 * Tells someone who has yet to see anything that the page has not given up.
 * @param {string} [reason]
 */
export function showStillTrying(reason = t("notice.stillTrying")) {
  setText(find("#curtain p"), reason);
}

/** Reports whether the page is covered by a reason that it cannot go on. */
export function isDeadEnd() {
  return isAtDeadEnd;
}

/**
 * Shows why a request failed.
 * @param {unknown} error
 */
export function toastFailure(error) {
  toast(asRefusal(error).message);
}
