/** @import {Screen, View} from "../screen.js" */
import { set } from "../dom.js";
import { Plot } from "../plot/plot.js";
import { Probe } from "../plot/probe.js";
import { changeDetector } from "../screen.js";
import { Curve } from "./curve.js";
import { diagram } from "./diagram.js";
import { notices } from "./notices.js";
import { readouts } from "./readouts.js";

/**
 * Shows the views that every screen of a room has.
 * @param {Screen} screen
 * @param {{live?: boolean, chooseLogAxis?: (log: boolean) => void}} [options]
 */
export function showLab(screen, { live = true, chooseLogAxis } = {}) {
  const plot = new Plot(screen);
  const probe = new Probe(plot);
  const curve = new Curve(screen, chooseLogAxis);
  screen.show(
    notices(screen, live),
    readouts(),
    plot.draw,
    probe.draw,
    diagram(screen),
    curve.draw,
    neuronLight(screen),
  );
  return { probe, curve };
}

/**
 * Pointing at anything of a neuron's lights everything of it.
 * @param {Screen} screen
 * @returns {View}
 */
function neuronLight(screen) {
  const changed = changeDetector();
  document.addEventListener("pointerover", ({ target }) => {
    const neuron = target instanceof Element ? target.closest("[data-neuron]")?.getAttribute("data-neuron") : undefined;
    const lit = neuron ? Number(neuron) : undefined;
    if (lit !== screen.lit) screen.change({ lit });
  });
  return () => {
    if (!changed(screen.lit)) return;
    for (const part of document.querySelectorAll("[data-neuron]")) {
      set(part, { "data-dim": screen.lit !== undefined && part.getAttribute("data-neuron") !== String(screen.lit) });
    }
  };
}
