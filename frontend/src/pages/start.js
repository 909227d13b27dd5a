/**
 * @import {BoardOptions} from "../features/step/board.js"
 * @import {Screen, View} from "../model/screen.js"
 */

import { overlays } from "../features/plot/overlays.js";
import { questionCard } from "../features/question/question.js";
import { readouts } from "../features/readouts/readouts.js";
import { changeDetector } from "../model/screen.js";
import { showsSpread } from "../model/state.js";
import { Curve } from "../ui/curve.js";
import { Diagram } from "../ui/diagram/diagram.js";
import { set } from "../ui/dom.js";
import { notices } from "../ui/notices.js";
import { Plot } from "../ui/plot/plot.js";
import { Probe } from "../ui/plot/probe.js";

/**
 * Shows the views that every screen of a room has.
 * @param {Screen} screen
 * @param {Omit<BoardOptions, "diagram">} [options] A replay has neither.
 */
export function showLab(screen, { room, send } = {}) {
  const plot = new Plot(screen);
  const probe = new Probe(plot);
  const diagram = new Diagram(screen);
  const curve = new Curve(screen, (logCost) => screen.state?.class.ended || send?.({ type: "show", logCost }));
  screen.show(
    notices(screen, room !== undefined),
    readouts(screen),
    screen.smoothly(plot.draw),
    probe.draw,
    diagram.draw,
    curve.draw,
    neuronLight(screen),
  );
  screen.show(overlays(plot), questionCard(screen, room));
  const later = loadLater(screen);
  void later.then(({ showRest }) => showRest(probe, { diagram, room, send }));
  return { probe, curve, diagram, later };
}

/**
 * The rest of the code is fetched in one piece just after the first plot, so that it delays nothing.
 * @param {Screen} screen
 * @returns {Promise<typeof import("./later.js")>}
 */
function loadLater(screen) {
  /** @type {"waiting" | "asked" | "failed"} */
  let progress = "waiting";
  return new Promise((resolve) =>
    screen.show(({ state }) => {
      if (progress === "waiting") {
        progress = "asked";
        import("./later.js").then(resolve, () => {
          progress = "failed";
          screen.redraw();
        });
      }
      // A page gets one try at a module, so only a reload can mend a failed one.
      const isNeeded = state.trace || state.focus.view !== "network" || state.class.exploring || showsSpread(state);
      if (progress === "failed" && screen.online && isNeeded) {
        progress = "asked";
        location.reload();
      }
    }),
  );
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
    const lit = screen.litNeuron;
    if (!changed(lit)) return;
    for (const part of document.querySelectorAll("[data-neuron]")) {
      set(part, { "data-dim": lit !== undefined && part.getAttribute("data-neuron") !== String(lit) });
    }
  };
}
