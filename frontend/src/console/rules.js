/**
 * @import {Screen} from "../screen.js"
 * @import {Send} from "./controls.js"
 */
import { find, onClick, set } from "../dom.js";
import { changeDetector } from "../screen.js";

/**
 * Wires the rules that the class works under.
 * @param {Screen} screen
 * @param {Send} send
 */
export function showRules(screen, send) {
  const [watch, contribute] = ["watch", "contribute"].map((mode) =>
    onClick(`[data-mode=${mode}]`, () => send({ type: "setRules", mode })),
  );
  const [colours, locked] = ["#colours", "#locked"].map((selector) => find(selector, HTMLInputElement));
  const pattern = find("#pattern-choice", HTMLSelectElement);
  colours.addEventListener("change", () => send({ type: "setRules", colours: colours.checked }));
  locked.addEventListener("change", () => send({ type: "setRules", locked: locked.checked }));
  pattern.addEventListener("change", () => send({ type: "setRules", pattern: pattern.value }));

  const changed = changeDetector();
  screen.show(({ state: { class: rules } }) => {
    if (!changed(rules.watching, rules.colours, rules.locked, rules.pattern)) return;
    set(watch, { "aria-pressed": String(Boolean(rules.watching)) });
    set(contribute, { "aria-pressed": String(!rules.watching) });
    [colours.checked, locked.checked, pattern.value] = [
      Boolean(rules.colours),
      Boolean(rules.locked),
      rules.pattern ?? "",
    ];
  });
}
