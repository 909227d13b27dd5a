/**
 * @import {Task} from "../../model/protocol.js"
 * @import {View} from "../../model/screen.js"
 * @import {EditingApp} from "../../ui/app.js"
 */

import { changeDetector } from "../../model/screen.js";
import { find, set } from "../../ui/dom.js";

/**
 * Wires the rules that the class works under.
 * @param {EditingApp} app
 */
export function mount({ screen, send }) {
  const [colours, locked] = ["#colours", "#locked"].map((selector) => find(selector, HTMLInputElement));
  const pattern = find("#pattern-choice", HTMLSelectElement);
  colours.addEventListener("change", () => send({ type: "setRules", colours: colours.checked }));
  locked.addEventListener("change", () => send({ type: "setRules", locked: locked.checked }));
  pattern.addEventListener("change", () => send({ type: "setRules", pattern: pattern.value }));
  const task = find("#task-choice", HTMLSelectElement);
  const showTask = () => {
    task.value = screen.state?.class.task ?? "points";
  };
  task.addEventListener("change", async () => {
    task.blur(); // or a clicker would go on to change the task
    await send({ type: "setRules", mode: "contribute", task: /** @type {Task} */ (task.value) });
    showTask();
  });

  const [changed, isNewTask] = [changeDetector(), changeDetector()];
  /** @type {View} */
  const draw = ({ state: { class: rules, slide } }) => {
    if (isNewTask(rules.task)) showTask();
    set(task, { disabled: slide?.alone });
    if (!changed(rules.colours, rules.locked, rules.pattern)) return;
    [colours.checked, locked.checked, pattern.value] = [
      Boolean(rules.colours),
      Boolean(rules.locked),
      rules.pattern ?? "",
    ];
  };
  return { draw };
}
