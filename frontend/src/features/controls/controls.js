/**
 * @import {Send} from "../../link/live.js"
 * @import {Screen, View} from "../../model/screen.js"
 * @import {EditingApp} from "../../ui/app.js"
 */

import { changeDetector } from "../../model/screen.js";
import { t } from "../../model/text.js";
import { button, find, set } from "../../ui/dom.js";
import { numberIn } from "../../ui/fields.js";

const NEURON_CHOICES = [1, 2, 3, 4];

/**
 * Wires the settings that are always in view: the hidden neurons and the learning rate.
 * @param {EditingApp} app
 */
export function mount({ screen, sendToLab }) {
  const parts = [neuronChoice(sendToLab), rateField(screen, sendToLab)];
  const controls = document.querySelectorAll("#neurons button, #rate");
  /** @type {View} */
  const draw = (moment) => {
    for (const part of parts) part(moment);
    for (const control of controls) set(control, { disabled: moment.state.slide?.alone });
    set(find("#neurons"), { hidden: !screen.mayUse("layers") });
    set(find("#rate-field"), { hidden: !screen.mayUse("rate") });
  };
  return { draw };
}

/**
 * @param {Send} send
 * @returns {View}
 */
function neuronChoice(send) {
  const choices = NEURON_CHOICES.map((count) =>
    button(String(count), () => void send({ type: "configure", hidden: [count] }), {
      "aria-label": t("controls.neurons", { count }),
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
    const rate = numberIn(field, "field.rate");
    if (rate !== undefined) await send({ type: "configure", rate });
    showCurrent();
  });
  field.addEventListener("keydown", ({ key }) => key === "Enter" && field.blur());
  const changed = changeDetector();
  return ({ state }) => {
    if (changed(state.setup.training.rate)) showCurrent();
  };
}
