import { find } from "../dom.js";
import { present } from "./stage.js";

const isOffered = (/** @type {string} */ selector) => !find(selector).closest("[hidden]");
const click = (/** @type {string} */ selector) => () => isOffered(selector) && find(selector).click();

/** @type {Record<string, () => void>} */
const ACTIONS = {
  PageDown: () => click(isOffered("#next") ? "#next" : "#step")(),
  PageUp: click("#back"),
  ArrowRight: click("#next"),
  ArrowLeft: click("#back"),
  // Most clickers have a button that sends one of these two.
  ".": click("#done"),
  Escape: () => (document.documentElement.matches(".hall") ? present(false) : click("#done")()),
  s: click("#step"),
  t: click("#train"),
  " ": click("#play"),
};

/**
 * Acts on one of the console's keys, and reports whether it was one.
 * @param {string} key
 */
export function press(key) {
  const action = ACTIONS[key.length === 1 ? key.toLowerCase() : key];
  action?.();
  return action !== undefined;
}

export function listenToKeys() {
  addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    const taken = target instanceof Element && target.closest(ownersOf(key));
    if (!taken && !document.querySelector("dialog[open]") && press(key)) event.preventDefault();
  });
  // Otherwise Space would press the last button clicked again, and that may be Reset.
  addEventListener("click", ({ detail, target }) => {
    if (detail > 0 && target instanceof Element) target.closest("button")?.blur();
  });
}

/**
 * Returns the controls that keep a key for themselves when they have the focus.
 * A clicker's keys work everywhere, and a letter must not pick from a menu.
 * @param {string} key
 */
function ownersOf(key) {
  if (key === " ") return "input, select, textarea, button";
  if (key.startsWith("Arrow")) return "input, select, textarea";
  return key.length === 1 ? "input:not([type=range]), textarea" : "dialog";
}
