/**
 * @import {View} from "../../model/screen.js"
 * @import {Key} from "../../model/text.js"
 * @import {State} from "../../model/types.js"
 */

import { classesOf } from "../../model/network.js";
import { changeDetector } from "../../model/screen.js";
import { t } from "../../model/text.js";
import { set } from "../../ui/dom.js";

/** @type {[selector: string, reason: Key, hasNoEffect: (state: State) => boolean][]} */
const CONDITIONS = [
  // These would replace the teacher's own points unasked.
  ["[data-recipe]:not(#shape), #range", "settings.needsDataset", ({ setup }) => !setup.recipe],
  ["#penalty-rate", "settings.needsPenalty", ({ setup }) => setup.training.penalty === "none"],
  ["[data-setting=shuffle]", "settings.oneBatch", hasOneBatch],
  ["#activation", "settings.noHiddenLayer", ({ setup }) => setup.network.hidden.length === 0],
  ["#init-scale", "settings.zeroStart", ({ setup }) => setup.init === "zero"],
  ["#cutoff", "settings.needsSigmoid", ({ setup }) => setup.network.output !== "sigmoid"],
  ["#stop [value=held-out], [data-setting=hideHeldOut]", "settings.noneHeldOut", ({ frame }) => !frame.heldOutTotal],
  ["#stop [value=all-right], [data-setting=hard]", "settings.noClasses", isRegression],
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
export function disableInapplicable() {
  const changed = changeDetector();
  return ({ state }) => {
    const isOff = CONDITIONS.map(([, , hasNoEffect]) => hasNoEffect(state));
    if (!changed(...isOff)) return;
    for (const [k, [selector, reason]] of CONDITIONS.entries())
      for (const field of document.querySelectorAll(selector))
        set(field, { disabled: isOff[k], title: isOff[k] && t(reason) });
  };
}
