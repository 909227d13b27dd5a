/** @import {Screen} from "../model/screen.js" */

import { present } from "../features/present/present.js";
import { find } from "./dom.js";
import { openDrawer } from "./drawers.js";
import { nameOfKey } from "./key-names.js";
import { releaseClickedControls } from "./presses.js";

const isOffered = (/** @type {string} */ selector) => !find(selector).closest("[hidden]");
const click = (/** @type {string} */ selector) => () => isOffered(selector) && find(selector).click();

// A fork has no class to steer.
const clickIfThere = (/** @type {string} */ selector) => () => document.querySelector(selector) && click(selector)();

/** @type {Record<string, () => void>} */
const ACTIONS = {
  PageDown: () => {
    if (document.querySelector("#lesson-next:not([hidden])")) click("#lesson-next")();
    else if (document.querySelector("#question:not([hidden]) #reveal[data-next]")) click("#reveal")();
    else if (isOffered("#unbend")) click("#unbend")();
    else if (isOffered("#next")) click("#next")();
    // A stray press must not cut a run short, or discard the epochs after a rewind.
    else if (document.querySelector("#controls:not(:has([data-busy])) #step[data-harmless]")) click("#step")();
  },
  PageUp: () => (isOffered("#back") ? click("#back") : clickIfThere("#lesson-back"))(),
  ArrowRight: click("#next"),
  ArrowLeft: click("#back"),
  // Most clickers have a button that sends one of these two.
  ".": click("#done"),
  Escape: () => {
    if (document.querySelector(".drawer:not([hidden])")) openDrawer(undefined);
    else if (document.documentElement.matches(".hall")) present(false);
    else if (isOffered("#unbend")) find("#done").click();
    else if (document.querySelector("#wall:not([hidden])")) click("#close-wall")();
    else click("#done")();
  },
  m: () => document.querySelector("#bookmark")?.dispatchEvent(new Event("submit", { cancelable: true })),
  1: clickIfThere("#modes [data-mode=watch]"),
  2: clickIfThere("#modes [data-mode=contribute]"),
  3: clickIfThere("#modes [data-mode=explore]"),
  w: () => document.querySelector("#open-wall")?.dispatchEvent(new Event("click")),
  s: click("#step"),
  t: click("#train"),
  " ": click("#play"),
  Undo: () => find("#undo").click(),
  Redo: () => find("#redo").click(),
};

/**
 * Acts on one of the console's keys, and reports whether it was one.
 * @param {Screen} screen
 * @param {string} key
 */
export function press(screen, key) {
  const action = ACTIONS[key];
  if (!action || document.querySelector("dialog[open]")) return false;
  screen.drawNow(); // the buttons decide what a key does, and a window behind the projector's is not drawn
  action();
  return true;
}

/** @param {Screen} screen */
export function listenToKeys(screen) {
  addEventListener("keydown", (event) => {
    const key = nameOfKey(event);
    if (!key || event.defaultPrevented || (event.target instanceof Element && event.target.closest(ownersOf(key))))
      return;
    if (press(screen, key)) event.preventDefault();
  });
  releaseClickedControls();
}

/**
 * Returns the controls that keep a key for themselves when they have the focus.
 * A clicker's keys work everywhere, and a letter must not pick from a menu.
 * @param {string} key
 */
function ownersOf(key) {
  if (key === " ") return "input, select, textarea, button";
  if (key.startsWith("Arrow")) return "input, select, textarea";
  return key.length === 1 || key === "Undo" || key === "Redo"
    ? "input:not([type=range], [type=checkbox]), textarea"
    : "dialog[open]";
}
