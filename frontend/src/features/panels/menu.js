/**
 * @import {PanelName} from "../../model/protocol.js"
 * @import {View} from "../../model/screen.js"
 * @import {EditingApp} from "../../ui/app.js"
 */

import { EVALUATION_PARTS, PANEL_LABELS, withEvaluationParts } from "../../model/panel-labels.js";
import { analysisOf, chosenPanels, PANEL_NAMES, PART_OF } from "../../model/panels.js";
import { changeDetector } from "../../model/screen.js";
import { t } from "../../model/text.js";
import { checkedValues, checkValues } from "../../ui/checkboxes.js";
import { find, html, set } from "../../ui/dom.js";

/**
 * Lets the teacher turn the scene's panels on and off.
 * @param {EditingApp} app
 */
export function mount({ screen, send }) {
  const [group, noPanels] = [find("#panels"), find("#no-panels")];
  const names = [...PANEL_NAMES, ...EVALUATION_PARTS];
  const boxes = names.map((name) => {
    const box = html("input", { type: "checkbox", value: name });
    group.append(html("label", { class: PART_OF[name] && "part" }, box, t(PANEL_LABELS[name])));
    return box;
  });
  let unanswered = 0;
  group.addEventListener("change", async () => {
    unanswered++;
    await send({ type: "show", panels: /** @type {PanelName[]} */ (checkedValues(group)) });
    unanswered--;
    screen.redraw();
  });

  const changed = changeDetector();
  /** @type {View} */
  const draw = ({ state }) => {
    // While ticks are on their way, the room's older choice must not take them off again.
    if (!changed(state.display, state.setup, state.slide, state.focus.view, unanswered) || unanswered > 0) return;
    const chosen = chosenPanels(state);
    const isEvaluation = analysisOf(state) === "evaluation";
    checkValues(group, isEvaluation ? withEvaluationParts(chosen) : chosen);
    for (const [k, name] of names.entries()) {
      set(boxes[k].parentElement ?? boxes[k], { hidden: EVALUATION_PARTS.includes(name) && !isEvaluation });
      const whole = PART_OF[name];
      set(boxes[k], { disabled: whole && !chosen.includes(whole) });
    }
    set(group, { hidden: state.slide?.alone });
    set(noPanels, { hidden: !state.slide?.alone });
  };
  return { draw };
}
