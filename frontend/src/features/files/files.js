/**
 * @import {State} from "../../model/types.js"
 * @import {EditingApp} from "../../ui/app.js"
 */

import { onFile } from "../../ui/dom.js";
import { save } from "../../ui/save.js";
import { networkAsNumpy, pointsAsCsv } from "./exports.js";
import { openScene } from "./open-scene.js";
import { plotAsPng } from "./picture.js";

/**
 * Wires the ways that a lab leaves as a file, and a scene comes in.
 * @param {EditingApp} app
 */
export function mount({ screen, send }) {
  onFile("#open-scene", (file) => openScene(screen, send, file));
  return {
    savePoints: (/** @type {State} */ state) =>
      save(new Blob([pointsAsCsv(state)], { type: "text/csv" }), "points.csv"),
    saveNumpy: (/** @type {State} */ state) =>
      save(new Blob([networkAsNumpy(state)], { type: "text/x-python" }), "network.py"),
    /** @param {State} state */
    async savePlot(state) {
      const picture = await plotAsPng(state);
      if (picture) save(picture, `plot-epoch-${state.frame.epoch}.png`);
    },
  };
}
