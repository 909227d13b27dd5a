/** @import {Showing} from "./slides.js" */

import { changeDetector } from "../../model/screen.js";
import { find, html, set } from "../../ui/dom.js";

/**
 * Returns a function that lists a walk's phases: as buttons, on a screen that steers.
 * @param {boolean} steerable
 */
export function phaseList(steerable) {
  const list = find("#phases");
  const changed = changeDetector();
  return (/** @type {Showing["phases"]} */ phases = []) => {
    // The buttons outlast a turn of the page, so that the keyboard's focus stays on them.
    if (changed(phases.map(({ name, page }) => name + page).join())) {
      list.replaceChildren(
        ...phases.map(({ name, page }) =>
          html(
            "li",
            {},
            steerable ? html("button", { type: "button", "data-page": page }, name) : html("span", {}, name),
          ),
        ),
      );
    }
    for (const [k, item] of [...list.querySelectorAll("li > *")].entries())
      set(item, { "aria-current": phases[k].current && "step" });
  };
}
