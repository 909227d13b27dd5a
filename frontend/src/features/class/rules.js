/**
 * @import {View} from "../../model/screen.js"
 * @import {EditingApp} from "../../ui/app.js"
 */

import { changeDetector } from "../../model/screen.js";
import { find } from "../../ui/dom.js";

/**
 * Wires the rules that the class works under.
 * @param {EditingApp} app
 */
export function mount({ send }) {
  const [colours, locked] = ["#colours", "#locked"].map((selector) => find(selector, HTMLInputElement));
  const pattern = find("#pattern-choice", HTMLSelectElement);
  colours.addEventListener("change", () => send({ type: "setRules", colours: colours.checked }));
  locked.addEventListener("change", () => send({ type: "setRules", locked: locked.checked }));
  pattern.addEventListener("change", () => send({ type: "setRules", pattern: pattern.value }));

  const changed = changeDetector();
  /** @type {View} */
  const draw = ({ state: { class: rules } }) => {
    if (!changed(rules.colours, rules.locked, rules.pattern)) return;
    [colours.checked, locked.checked, pattern.value] = [
      Boolean(rules.colours),
      Boolean(rules.locked),
      rules.pattern ?? "",
    ];
  };
  return { draw };
}
