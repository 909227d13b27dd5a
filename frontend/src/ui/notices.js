/**
 * @import {Answer, Command} from "../model/types.js"
 * @import {LiveRoom} from "../link/live.js"
 * @import {Screen, View} from "../model/screen.js"
 */

import { remarkOn } from "../features/status/remarks.js";
import { find, set, setText } from "./dom.js";

const NOT_SAVING = "The server cannot save, so edits and training must wait. Its disk may be full, or out of reach.";
/** @type {Record<string, string>} */
const AFTERWARDS = { teacher: "Press Class for its replay, or to reopen it.", projector: "Your phone has the replay." };

/** @type {ReturnType<typeof setTimeout> | undefined} */
let toastTimer;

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
    if (answer.error) toast(answer.error.message);
    else if (command.type === lastRefused) toast("");
    lastRefused = answer.error && command.type;
    return answer;
  };
}

/**
 * Covers the page with the reason that it cannot go on, and a way out.
 * @param {string} title
 * @param {string} message
 */
export function showDeadEnd(title, message) {
  setText(find("#curtain h1"), title);
  setText(find("#curtain p"), message);
  set(find("#curtain a"), { hidden: false });
  set(document.body, { "data-ready": false, "data-dead-end": true });
}

/**
 * Covers the page with a reason that the teacher may yet take away.
 * @param {string} title
 * @param {string} message
 */
export function showWaiting(title, message) {
  showDeadEnd(title, `${message} Keep this page open, and you will be in as soon as the teacher allows it.`);
}

/** Lets the page show its room after all. */
export function clearNotice() {
  set(document.body, { "data-dead-end": false });
}

/** Tells someone who has yet to see anything that the page has not given up. */
export function showStillTrying() {
  setText(find("#curtain p"), "The server is not answering yet. Still trying…");
}

/**
 * Draws what stands between the viewer and the lesson, if anything does.
 * @param {Screen} screen
 * @param {boolean} live
 * @returns {View}
 */
export function notices(screen, live) {
  const banner = find("#banner");
  const problem = find("#problem");
  screen.whileEmpty = () => {
    if (screen.hindrance && !document.body.hasAttribute("data-dead-end")) setText(find("#curtain p"), screen.hindrance);
  };
  return ({ state }) => {
    set(document.body, { "data-ready": !document.body.hasAttribute("data-dead-end") });
    setText(set(problem, { "data-calm": !state.run.problem }), state.run.problem?.message ?? remarkOn(state, live));
    if (!live || screen.closed) return;
    const kept = screen.you?.role === "projector" ? "" : " Keep this page open, and your changes will be sent.";
    if (state.class.ended) setText(banner, `This class has ended. ${AFTERWARDS[screen.you?.role ?? ""] ?? ""}`);
    else if (!screen.online) setText(banner, `${screen.hindrance ?? "Offline."} Reconnecting…${kept}`);
    else setText(banner, screen.notSaving ? NOT_SAVING : "");
  };
}
