/**
 * @import {View} from "../../model/screen.js"
 * @import {App} from "../../ui/app.js"
 */

import { isScaled, quantityName, rmsError } from "../../model/legend.js";
import { classesOf } from "../../model/network.js";
import { figure } from "../../model/notation.js";
import { shownPanels } from "../../model/panels.js";
import { labelOf, titleOf } from "../../model/scene.js";
import { changeDetector } from "../../model/screen.js";
import { lastEpoch, modeOf } from "../../model/state.js";
import { t } from "../../model/text.js";
import { find, set, setText } from "../../ui/dom.js";

/**
 * Draws the scene's title, the epoch, cost and score, and the head count.
 * @param {App} app
 */
export function mount({ screen }) {
  const [epoch, cost, correct] = ["epoch", "cost", "correct"].map((name) => find(`[data-testid=${name}]`));
  const title = find("#title");
  const heldOutLabels = ["#held-out-cost", "#held-out-correct"].map((selector) => find(selector));
  const [epochGroup, costGroup, scoreGroup] = [epoch, cost, correct].map((value) => value.parentElement ?? value);
  const [costName, scoreName] = [costGroup, scoreGroup].map((group) => find("dt", HTMLElement, group));
  const numbers = find("#readouts dl");
  const heads = document.querySelector("#heads");
  const newPanels = changeDetector();
  /** @type {View} */
  const draw = ({ state, detail, isTurn }) => {
    const { setup, frame, seq, class: rules } = state;
    const panels = shownPanels(state, screen);
    // A scene that chooses its panels may come before anyone has heard of an epoch.
    const isUntrained = state.display.panels && !panels.curve && !state.run.running && lastEpoch(state) === 0;
    if (newPanels(panels, isUntrained)) {
      set(numbers, { hidden: !panels.cost && !panels.score });
      set(epochGroup, { hidden: numbers.hidden || isUntrained });
      set(costGroup, { hidden: !panels.cost });
      set(scoreGroup, { hidden: !panels.score });
    }
    if (!isTurn(1) && (detail?.ratio || !isTurn(3))) return;
    // A slide or a lone question with no title is not about the class's points.
    setText(title, titleOf(setup) || (state.slide ? screen.homework?.title || t("common.chalknet") : labelOf(setup)));
    setText(epoch, String(frame.epoch));
    setText(cost, frame.total > 0 ? figure(frame.cost) : "–");
    const isRegression = classesOf(setup.network) === 0;
    /** @type {(right: number, total: number, cost: number) => string} */
    const score = (right, total, cost) => (isRegression ? rmsError(setup, cost, total) : `${right} / ${total}`);
    setText(costName, t(isRegression && isScaled(setup) ? "readouts.scaledCost" : "readouts.cost"));
    setText(scoreName, t(isRegression ? "readouts.rmsError" : "readouts.correct"));
    set(scoreName, { title: isRegression && t("readouts.rmsErrorTip", { quantity: quantityName(setup) }) });
    setText(correct, score(frame.correct, frame.total, frame.cost));
    const heldOut = [figure(frame.heldOut), score(frame.heldOutCorrect, frame.heldOutTotal, frame.heldOut)];
    for (const [k, label] of heldOutLabels.entries()) {
      set(label, { hidden: !frame.heldOutTotal });
      setText(find("b", HTMLElement, label), heldOut[k]);
    }
    if (heads) setText(heads, t("common.students", { count: rules.heads }));
    set(document.body, { "data-seq": seq, "data-ended": rules.ended, "data-mode": modeOf(rules) });
  };
  return { draw };
}
