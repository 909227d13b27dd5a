/** @import {Screen, View} from "../screen.js" */
import { find, set, setText } from "../dom.js";
import { classesOf } from "../model/network.js";
import { counted, figure, modeOf } from "../model/words.js";
import { changeDetector } from "../screen.js";
import { drawProse } from "./prose.js";

/**
 * Draws the scene's title and notes, the epoch, cost and score, and the head count.
 * @param {Screen} screen
 * @returns {View}
 */
export function readouts(screen) {
  const [epoch, cost, correct] = ["epoch", "cost", "correct"].map((name) => find(`[data-testid=${name}]`));
  const [title, notes, task] = ["#title", "#notes", "#task"].map((selector) => find(selector));
  const heldOutLabels = ["#held-out-cost", "#held-out-correct"].map((selector) => find(selector));
  const heads = document.querySelector("#heads");
  const newNotes = changeDetector();
  return ({ state: { setup, frame, seq, focus, class: people }, strained, isTurn }) => {
    if (!isTurn(1) && (strained || !isTurn(3))) return;
    setText(title, setup.title ? setup.title + (setup.reshaped ? " (changed)" : "") : "The class's points");
    const held = screen.lesson?.prose;
    if (newNotes(setup.notes, setup.reshaped, JSON.stringify(held))) {
      set(notes, { "data-held": Boolean(held) }).replaceChildren(
        ...drawProse(held ?? (setup.reshaped ? [] : (setup.prose ?? []))),
      );
    }
    setText(epoch, String(frame.epoch));
    setText(cost, frame.total > 0 ? figure(frame.cost) : "–");
    setText(correct, classesOf(setup.network) > 0 ? `${frame.correct} / ${frame.total}` : "–");
    const heldOut = [figure(frame.heldOut), `${frame.heldOutCorrect} / ${frame.heldOutTotal}`];
    for (const [k, label] of heldOutLabels.entries()) {
      const isKnown = frame.heldOutTotal > 0 && (k === 0 || classesOf(setup.network) > 0);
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
