/**
 * @import {View} from "../../model/screen.js"
 * @import {App} from "../../ui/app.js"
 */

import { shownPanels } from "../../model/panels.js";
import { changeDetector } from "../../model/screen.js";
import { find, html, set } from "../../ui/dom.js";
import { settingsInUse } from "../../ui/setting-names.js";

/**
 * Names the settings in use, in one line.
 * @param {App} app
 */
export function mount({ screen }) {
  const line = find("#settings-line");
  const changed = changeDetector();
  /** @type {View} */
  const draw = ({ state }) => {
    const { settings } = shownPanels(state, screen);
    if (!changed(settings, state.setup)) return;
    const parts = settings ? settingsInUse(state.setup).map((words) => html("li", {}, words)) : [];
    set(line, { hidden: !settings }).replaceChildren(...parts);
  };
  return { draw };
}
