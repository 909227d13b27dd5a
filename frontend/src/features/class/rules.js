/**
 * @import {Screen} from "../../model/screen.js"
 * @import {Send} from "../../link/live.js"
 */

import { modeOf } from "../../model/notation.js";
import { changeDetector } from "../../model/screen.js";
import { find, onClick, set } from "../../ui/dom.js";

/**
 * Wires the rules that the class works under.
 * @param {Screen} screen
 * @param {Send} send
 */
export function showRules(screen, send) {
  const modes = ["watch", "contribute", "explore"];
  const buttons = modes.map((mode) =>
    onClick(`#modes [data-mode=${mode}]`, () => void send({ type: "setRules", mode })),
  );
  const [colours, locked] = ["#colours", "#locked"].map((selector) => find(selector, HTMLInputElement));
  const pattern = find("#pattern-choice", HTMLSelectElement);
  colours.addEventListener("change", () => send({ type: "setRules", colours: colours.checked }));
  locked.addEventListener("change", () => send({ type: "setRules", locked: locked.checked }));
  pattern.addEventListener("change", () => send({ type: "setRules", pattern: pattern.value }));

  const changed = changeDetector();
  screen.show(({ state: { class: rules } }) => {
    if (!changed(modeOf(rules), rules.colours, rules.locked, rules.pattern)) return;
    for (const [k, mode] of modes.entries()) set(buttons[k], { "aria-pressed": String(mode === modeOf(rules)) });
    [colours.checked, locked.checked, pattern.value] = [
      Boolean(rules.colours),
      Boolean(rules.locked),
      rules.pattern ?? "",
    ];
  });
}
