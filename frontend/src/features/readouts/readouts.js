/** @import {Screen, View} from "../../model/screen.js" */

import { isScaled, quantityName, rmsError } from "../../model/legend.js";
import { classesOf } from "../../model/network.js";
import { counted, figure, modeOf } from "../../model/notation.js";
import { titleOf } from "../../model/scene.js";
import { changeDetector } from "../../model/screen.js";
import { find, set, setText } from "../../ui/dom.js";
import { drawProse } from "../../ui/prose.js";

/**
 * Draws the scene's title and notes, the epoch, cost and score, and the head count.
 * @param {Screen} screen
 * @returns {View}
 */
export function readouts(screen) {
  const [epoch, cost, correct] = ["epoch", "cost", "correct"].map((name) => find(`[data-testid=${name}]`));
  const [title, notes, task] = ["#title", "#notes", "#task"].map((selector) => find(selector));
  const heldOutLabels = ["#held-out-cost", "#held-out-correct"].map((selector) => find(selector));
  const [costName, scoreName] = [cost, correct].map((value) => find("dt", HTMLElement, value.parentElement ?? value));
  const heads = document.querySelector("#heads");
  const newNotes = changeDetector();
  return ({ state: { setup, frame, seq, focus, class: people }, strained, isTurn }) => {
    if (!isTurn(1) && (strained || !isTurn(3))) return;
    setText(title, titleOf(setup) || "The class's points");
    const held = screen.lesson?.prose;
    if (newNotes(setup.notes, setup.reshaped, JSON.stringify(held))) {
      set(notes, { "data-held": Boolean(held) }).replaceChildren(
        ...drawProse(held ?? (setup.reshaped ? [] : (setup.prose ?? []))),
      );
    }
    setText(epoch, String(frame.epoch));
    setText(cost, frame.total > 0 ? figure(frame.cost) : "–");
    const isRegression = classesOf(setup.network) === 0;
    /** @type {(right: number, total: number, cost: number) => string} */
    const score = (right, total, cost) => (isRegression ? rmsError(setup, cost, total) : `${right} / ${total}`);
    setText(costName, isRegression && isScaled(setup) ? "Cost, scaled" : "Cost");
    setText(scoreName, isRegression ? "RMS error" : "Correct");
    set(scoreName, { title: isRegression && `The root mean square error, in the units of ${quantityName(setup)}` });
    setText(correct, score(frame.correct, frame.total, frame.cost));
    const heldOut = [figure(frame.heldOut), score(frame.heldOutCorrect, frame.heldOutTotal, frame.heldOut)];
    for (const [k, label] of heldOutLabels.entries()) {
      const isKnown = frame.heldOutTotal > 0;
      setText(set(label, { hidden: !isKnown }), isKnown ? `${heldOut[k]} held out` : "");
    }
    const isOpen = modeOf(people) === "contribute" && people.quota > 0 && !people.ended && focus.view !== "bend";
    const isWanted = isOpen && people.heads > 0;
    const where = people.pattern ? "where the pattern shows" : "to the plot";
    setText(set(task, { hidden: !isWanted }), `On your phone, add ${counted(people.quota, "point")} ${where}.`);
    if (heads) setText(heads, counted(people.heads, "student"));
    set(document.body, { "data-seq": seq, "data-ended": people.ended, "data-mode": modeOf(people) });
  };
}
