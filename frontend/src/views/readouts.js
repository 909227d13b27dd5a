/** @import {View} from "../screen.js" */
import { find, set, setText } from "../dom.js";
import { classesOf } from "../model/network.js";
import { counted, figure } from "../model/words.js";

/**
 * Draws the scene's title and notes, the epoch, cost and score, and the head count.
 * @returns {View}
 */
export function readouts() {
  const [epoch, cost, correct] = ["epoch", "cost", "correct"].map((name) => find(`[data-testid=${name}]`));
  const [title, notes] = ["#title", "#notes"].map((selector) => find(selector));
  const heads = document.querySelector("#heads");
  return ({ state: { setup, frame, seq, class: people } }) => {
    setText(title, setup.title ? setup.title + (setup.reshaped ? " (changed)" : "") : "The class's points");
    setText(notes, setup.reshaped ? "" : (setup.notes ?? ""));
    setText(epoch, String(frame.epoch));
    setText(cost, frame.total > 0 ? figure(frame.cost) : "–");
    setText(correct, classesOf(setup.network) > 0 ? `${frame.correct} / ${frame.total}` : "–");
    if (heads) setText(heads, counted(people.heads, "student"));
    set(document.body, { "data-seq": seq, "data-ended": people.ended, "data-watching": people.watching });
  };
}
