/**
 * @import {Answer, Command} from "../model/types.js"
 * @import {Screen, View} from "../screen.js"
 */

import { button, find, onClick, set, setText } from "../dom.js";
import { lastEpoch } from "../model/state.js";
import { counted, readNumber } from "../model/words.js";
import { changeDetector } from "../screen.js";
import { toast } from "../views/notices.js";

/** @typedef {(command: Command) => Promise<Answer>} Send */

const NEURON_CHOICES = [1, 2, 3, 4];

/**
 * Wires a lab's one row of controls.
 * @param {Screen} screen
 * @param {Send} send
 */
export function showControls(screen, send) {
  onClick("#reset", () => send({ type: "reset" }));
  onClick("#step", () => send({ type: "step" }));
  // A second press on a slow network would add 200 more epochs.
  let asking = false;
  const train = onClick("#train", async () => {
    if (asking || train.getAttribute("aria-disabled") === "true") return;
    asking = true;
    await send({ type: "train" });
    asking = false;
  });
  const play = onClick("#play", () => {
    const speed = Number(/** @type {HTMLSelectElement | null} */ (document.querySelector("#speed"))?.value ?? 1);
    void send(screen.state?.run.running ? { type: "pause" } : { type: "play", speed });
  });
  screen.show(neuronChoice(send), rateField(screen, send), ({ state }) => {
    const { running, until } = state.run;
    for (const group of document.querySelectorAll("fieldset[data-until-ended]"))
      set(group, { disabled: state.class.ended });
    // Not `disabled`, which would drop the keyboard's focus.
    set(train, { "aria-disabled": running && until !== undefined && "true" });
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
    button(String(count), () => send({ type: "configure", hidden: [count] }), {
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
    const rate = readNumber(field.value);
    if (Number.isFinite(rate)) await send({ type: "configure", rate });
    else toast("The learning rate must be a number, such as 0.3.");
    showCurrent();
  });
  field.addEventListener("keydown", ({ key }) => key === "Enter" && field.blur());
  const changed = changeDetector();
  return ({ state }) => {
    if (changed(state.setup.training.rate)) showCurrent();
  };
}
