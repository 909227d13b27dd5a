/**
 * @import {State} from "../../model/types.js"
 * @import {View} from "../../model/screen.js"
 */

import { classesOf } from "../../model/network.js";
import { changeDetector } from "../../model/screen.js";
import { set } from "../../ui/dom.js";

/** @type {[selector: string, reason: string, isIdle: (state: State) => boolean][]} */
const IDLE_SETTINGS = [
  // These would replace the teacher's own points unasked.
  ["[data-recipe]:not(#shape), #range", "Choose a dataset first", ({ setup }) => !setup.recipe],
  ["#penalty-rate", "Choose a penalty first", ({ setup }) => setup.training.penalty === "none"],
  ["[data-setting=shuffle]", "All the points are in one batch", hasOneBatch],
  ["#activation", "There is no hidden layer", ({ setup }) => setup.network.hidden.length === 0],
  ["#stop [value=held-out], [data-setting=hideHeldOut]", "No point is held out", ({ frame }) => !frame.heldOutTotal],
  ["#stop [value=all-right], [data-setting=hard]", "Regression has no classes", isRegression],
];

/** @param {State} state */
function hasOneBatch({ setup: { training }, frame }) {
  return !training.batch || training.batch >= frame.total;
}

/** @param {State} state */
function isRegression({ setup }) {
  return classesOf(setup.network) === 0;
}

/**
 * Switches off each setting that would have no effect, and says why on hover.
 * @returns {View}
 */
export function idleSettings() {
  const changed = changeDetector();
  return ({ state }) => {
    const idle = IDLE_SETTINGS.map(([, , isIdle]) => isIdle(state));
    if (!changed(...idle)) return;
    for (const [k, [selector, reason]] of IDLE_SETTINGS.entries())
      for (const field of document.querySelectorAll(selector))
        set(field, { disabled: idle[k], title: idle[k] && reason });
  };
}
