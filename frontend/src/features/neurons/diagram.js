/**
 * @import {View} from "../../model/screen.js"
 * @import {App} from "../../ui/app.js"
 */
import { changeDetector } from "../../model/screen.js";
import { set } from "../../ui/dom.js";
/**
 * Draws the network. Pointing at anything that belongs to a neuron highlights all of it, wherever it is on the page.
 * @param {App} app
 */
export function mount({ screen, diagram }) {
  const changed = changeDetector();
  document.addEventListener("pointerover", ({ target }) => {
    const neuron = target instanceof Element ? target.closest("[data-neuron]")?.getAttribute("data-neuron") : undefined;
    const lit = neuron ? Number(neuron) : undefined;
    if (lit !== screen.lit) screen.change({ lit });
  });
  /** @type {View} */
  const draw = (moment) => {
    diagram.draw(moment);
    const lit = screen.litNeuron;
    if (!changed(lit)) return;
    for (const part of document.querySelectorAll("[data-neuron]"))
      set(part, { "data-dim": lit !== undefined && !part.matches(`[data-neuron="${lit}"]`) });
  };
  return { draw };
}
