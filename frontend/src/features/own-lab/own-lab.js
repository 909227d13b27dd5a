/**
 * @import {View} from "../../model/screen.js"
 * @import {State} from "../../model/types.js"
 * @import {EditingApp} from "../../ui/app.js"
 */

import { figure } from "../../model/notation.js";
import { analysisOf, isExperiment } from "../../model/panels.js";
import { changeDetector } from "../../model/screen.js";
import { t } from "../../model/text.js";
import { find, set, setText } from "../../ui/dom.js";
import { closeDrawer } from "../../ui/drawers.js";

/**
 * Tells a student how their own lab is doing, and tells the layout what they may use in it.
 * @param {EditingApp} app
 */
export function mount({ screen, plot, sendToLab }) {
  const newLab = changeDetector();
  /** @type {Float32Array | undefined} */
  let start;
  /** @type {View} */
  const draw = ({ state }) => {
    set(document.body, { "data-own": true, "data-own-points": screen.mayUse("points") });
    const { weights, epoch } = state.frame;
    if (newLab(state.exploration)) start = weights;
    const mayDrag = screen.mayUse("hand") && (plot.chords.length > 0 || plot.dragHint !== undefined);
    const hasTried = epoch > 0 || (mayDrag && weights.some((weight, k) => weight !== start?.[k]));
    const hint = isExperiment(state, screen) ? progressOf(state) : t(mayDrag ? "ownLab.dragHint" : "ownLab.hint");
    setText(
      find("#own-note"),
      (hasTried && analysisOf(state) !== "experiment" && standingOf(state)) || plot.dragHint || hint,
    );
  };
  const leave = () => {
    set(document.body, { "data-own": false, "data-own-points": false });
    closeDrawer();
  };
  const train = () => {
    // On iOS a tap on a button leaves the focus in the field, and what was typed there would not count.
    if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
    // On a phone, a slide may have pushed what is about to move off the screen.
    const [moving] = ["#analysis", "#plot", "#curve"].map((id) => find(id)).filter(({ offsetHeight }) => offsetHeight);
    if (screen.state?.slide) moving?.scrollIntoView({ block: "nearest" });
    return sendToLab({ type: "train" });
  };
  return { draw, leave, train };
}

/**
 * Says how far a student's run in an experiment has got.
 * @param {State} state
 */
function progressOf({ run, frame }) {
  if (run.running) return t("ownLab.training");
  if (run.problem) return t("ownLab.stopped");
  return frame.epoch > 0 ? t("ownLab.result", { cost: figure(frame.cost), count: frame.epoch }) : t("ownLab.freshHint");
}

/**
 * Says how a lab's cost compares with the others', if there are any.
 * @param {State} state
 */
function standingOf({ spread, frame }) {
  if (!spread || spread.labs < 2 || frame.total === 0) return undefined;
  const bin = Math.min(Math.floor((frame.cost / spread.highest) * spread.bins.length), spread.bins.length - 1);
  const ahead = spread.bins.slice(0, bin).reduce((sum, count) => sum + count, 0);
  if (ahead > 0) return t("ownLab.behind", { count: ahead, labs: spread.labs });
  // The histogram cannot tell apart those who share a bar.
  const level = spread.bins[bin];
  return level > spread.labs / 4 && level > 1
    ? t("ownLab.level", { count: level, labs: spread.labs })
    : t("ownLab.ahead");
}
