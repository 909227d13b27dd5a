/** @import {Phase} from "./pages.js" */

import { changeDetector } from "../../model/screen.js";
import { find, html, set } from "../../ui/dom.js";

/**
 * Returns a function that lists a walk's phases.
 * @param {((page: number) => unknown) | undefined} goToPage On a screen that turns the pages, each phase is a button.
 */
export function phaseList(goToPage) {
  const list = find("#phases");
  const changed = changeDetector();
  /** @type {HTMLElement[]} */
  let items = [];

  /** @param {Phase} phase */
  const itemFor = ({ name, firstPage }) => {
    if (!goToPage) return html("span", {}, name);
    const item = html("button", { type: "button" }, name);
    item.addEventListener("click", () => goToPage(firstPage));
    return item;
  };

  return (/** @type {Phase[]} */ phases = []) => {
    // The buttons outlast a turn of the page, so that the keyboard's focus stays on them.
    if (changed(phases.map(({ name, firstPage }) => name + firstPage).join())) {
      items = phases.map(itemFor);
      list.replaceChildren(...items.map((item) => html("li", {}, item)));
    }
    for (const [k, item] of items.entries()) set(item, { "aria-current": phases[k].isCurrent && "step" });
  };
}
