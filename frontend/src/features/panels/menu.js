/**
 * @import {PanelName} from "../../model/protocol.js"
 * @import {View} from "../../model/screen.js"
 * @import {EditingApp} from "../../ui/app.js"
 */

import { PANEL_LABELS } from "../../model/panel-labels.js";
import { chosenPanels, PANEL_NAMES, PART_OF } from "../../model/panels.js";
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
  const boxes = PANEL_NAMES.map((name) => {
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
    if (!changed(state.display, state.setup, state.slide, unanswered) || unanswered > 0) return;
    const chosen = chosenPanels(state);
    checkValues(group, chosen);
    for (const [k, name] of PANEL_NAMES.entries()) {
      const whole = PART_OF[name];
      set(boxes[k], { disabled: whole && !chosen.includes(whole) });
    }
    set(group, { hidden: state.slide?.alone });
    set(noPanels, { hidden: !state.slide?.alone });
  };
  return { draw };
}
