/**
 * @import {Send} from "../../link/live.js"
 * @import {Screen, View} from "../../model/screen.js"
 */

import { counted } from "../../model/notation.js";
import { changeDetector } from "../../model/screen.js";
import { lastEpoch } from "../../model/state.js";
import { button, find, onClick, set, setText } from "../../ui/dom.js";
import { cancelTypingOnEscape, numberIn } from "../../ui/fields.js";
import { setWaiting } from "../../ui/presses.js";

const NEURON_CHOICES = [1, 2, 3, 4];

/**
 * Wires a lab's one row of controls.
 * @param {Screen} screen
 * @param {Send} send
 */
export function showControls(screen, send) {
  cancelTypingOnEscape();
  onClick("#reset", () => send({ type: "reset" }));
  onClick("#step", () => send({ type: "step" }));
  const train = onClick("#train", () => send({ type: "train" }));
  const play = onClick("#play", () => {
    const speed = Number(/** @type {HTMLSelectElement | null} */ (document.querySelector("#speed"))?.value ?? 1);
    return send(screen.state?.run.running ? { type: "pause" } : { type: "play", speed });
  });
  screen.show(neuronChoice(send), rateField(screen, send), ({ state }) => {
    const { running, until } = state.run;
    for (const group of document.querySelectorAll("fieldset[data-until-ended]"))
      set(group, { disabled: state.class.ended });
    setWaiting(train, running && until !== undefined);
    const latest = lastEpoch(state);
    set(find("#step"), { "data-harmless": !running && state.frame.epoch >= latest });
    setText(play, running ? "Pause" : "Play");
  });
}

/**
 * @param {Send} send
 * @returns {View}
 */
function neuronChoice(send) {
  const choices = NEURON_CHOICES.map((count) =>
    button(String(count), () => void send({ type: "configure", hidden: [count] }), {
      "aria-label": counted(count, "hidden neuron"),
    }),
  );
  find("#neurons").append(...choices);
  return ({ state }) => {
    choices.forEach((choice, k) => {
      set(choice, { "aria-pressed": String(state.setup.network.hidden.join() === String(NEURON_CHOICES[k])) });
    });
  };
}

/**
 * @param {Screen} screen
 * @param {Send} send
 * @returns {View}
 */
function rateField(screen, send) {
  const field = find("#rate", HTMLInputElement);
  const showCurrent = () => {
    field.value = String(screen.state?.setup.training.rate ?? 1);
  };
  field.addEventListener("change", async () => {
    const rate = numberIn(field);
    if (rate !== undefined) await send({ type: "configure", rate });
    showCurrent();
  });
  field.addEventListener("keydown", ({ key }) => key === "Enter" && field.blur());
  const changed = changeDetector();
  return ({ state }) => {
    if (changed(state.setup.training.rate)) showCurrent();
  };
}
