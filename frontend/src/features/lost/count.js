/** @import {App} from "../../ui/app.js" */

import { changeDetector } from "../../model/screen.js";
import { t } from "../../model/text.js";
import { find, set, setText } from "../../ui/dom.js";
import { stillLost } from "./fading.js";

const FADE_STEP_MS = 3000;

/**
 * Tells the teacher alone how many students are lost. It fades in steps of its own, which redraw nothing else.
 * @param {App} app
 */
export function mount({ screen }) {
  const element = find("#lost-count");
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  const isHidden = () => screen.isStage || screen.state?.class.ended;
  const fade = () => {
    const { counts = [], at = 0 } = isHidden() ? {} : (screen.lost ?? {});
    const { count, recency } = stillLost(counts, (performance.now() - at) / 1000);
    setText(set(element, { hidden: count === 0 }), count ? t("lost.count", { count }) : "");
    element.style.setProperty("--recency", recency.toFixed(2));
    clearTimeout(timer);
    if (count > 0) timer = setTimeout(fade, FADE_STEP_MS);
  };
  const changed = changeDetector();
  return { draw: () => void (changed(screen.lost, isHidden()) && fade()) };
}
