/**
 * @import {View} from "../../model/screen.js"
 * @import {App} from "../../ui/app.js"
 */

import { PANEL_NAMES, shownPanels, showsBoard } from "../../model/panels.js";
import { showsSpread } from "../../model/state.js";
import { set } from "../../ui/dom.js";

/**
 * Tells the layouts what is on show, through attributes of the body.
 * @param {App} app
 */
export function mount({ screen }) {
  /** @type {View} */
  const draw = ({ state }) => {
    const panels = shownPanels(state, screen);
    const names = PANEL_NAMES.filter((name) => panels[name]);
    const hasSlide = (state.slide?.text || state.slide?.page) && !showsBoard(state) && !showsSpread(state);
    set(document.body, {
      "data-panels": names.join(" "),
      "data-slide": Boolean(hasSlide) && (names.length > 0 ? "beside" : "alone"),
      "data-wide": screen.isStage,
    });
  };
  return { draw };
}
