import { find } from "../dom.js";
import { present } from "./stage.js";

const click = (/** @type {string} */ selector) => () => find(selector).click();

/** @type {Record<string, () => void>} */
const ACTIONS = {
  PageDown: click("#step"),
  s: click("#step"),
  t: click("#train"),
  " ": click("#play"),
  Escape: () => present(false),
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
    // A clicker's keys work wherever the focus is. Others belong to the control that has it.
    const owners = key === " " ? "input, select, textarea, button, summary" : "input, select, textarea";
    const taken = !/^(Page|Escape)/.test(key) && target instanceof Element && target.closest(owners);
    if (!taken && !document.querySelector("dialog[open]") && press(key)) event.preventDefault();
  });
}
