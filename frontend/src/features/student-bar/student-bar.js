/**
 * @import {View} from "../../model/screen.js"
 * @import {App} from "../../ui/app.js"
 */
import { modeOf } from "../../model/state.js";
import { t } from "../../model/text.js";
import { find, measure, setText } from "../../ui/dom.js";

const MODE_LABELS = /** @type {const} */ ({
  watch: "mode.watchLabel",
  contribute: "mode.contributeLabel",
  explore: "mode.exploreLabel",
});

/**
 * Tells a student who they are and which mode the class is in, and tells the layout how tall the bar of tools is.
 * @param {App} app
 */
export function mount({ screen }) {
  const [dock, alias, mode] = [find(".dock"), find("#alias"), document.querySelector("#question-mode")];
  measure(dock, () => document.body.style.setProperty("--dock-height", `${dock.offsetHeight}px`));
  /** @type {View} */
  const draw = ({ state }) => {
    setText(alias, screen.you?.alias ?? "");
    if (mode) setText(mode, t(MODE_LABELS[modeOf(state.class)]));
  };
  return { draw };
}
