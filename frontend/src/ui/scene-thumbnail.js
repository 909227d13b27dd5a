/**
 * @import {Question, Update} from "../model/protocol.js"
 * @import {State} from "../model/types.js"
 */

import { chosenPanels } from "../model/panels.js";
import { optionRunsOf, textRunsOf } from "../model/question.js";
import { apply } from "../model/state.js";
import { html, measure } from "./dom.js";
import { surfaceOf } from "./plot/surface.js";
import { drawSmallPlot } from "./plot/thumbnail.js";
import { drawRuns } from "./prose.js";
import { drawSlide, shapeOf } from "./slide.js";

/**
 * Returns a small picture of a scene, which is as wide as its container. It is hidden from screen readers, so it needs a label beside it.
 * @param {Update} snapshot
 */
export function drawSceneThumbnail(snapshot) {
  const state = apply(undefined, snapshot);
  const { slide, question, setup } = state;
  const parts = [];
  if (question) parts.push(drawQuestion(state, question));
  else if (slide?.page || slide?.text) {
    const holder = html("div", { class: "small-slide" }, drawSlide(slide));
    holder.style.maxWidth = `${(100 * 9 * shapeOf(slide)) / 16}%`;
    parts.push(holder);
  } else if (setup.title) parts.push(html("div", { class: "words" }, html("b", {}, setup.title)));
  if (!slide?.alone) parts.push(drawPlot(state));
  return html("div", { class: "scene-thumbnail on-stage", "aria-hidden": "true", inert: true }, ...parts);
}

/**
 * @param {State} state
 * @param {Question} question
 */
function drawQuestion(state, question) {
  const options = optionRunsOf(question, state).map((runs) => html("span", { class: "choice" }, ...drawRuns(runs)));
  return html("div", { class: "words" }, html("b", {}, ...drawRuns(textRunsOf(question, state))), ...options);
}

/** @param {State} state */
function drawPlot(state) {
  const { setup, points, frame } = state;
  const canvas = html("canvas", { class: "small-plot" });
  const weights = chosenPanels(state).includes("boundary") ? frame.weights : undefined;
  // The plot's size and colours are known only once it is on the page.
  const box = measure(canvas, () => {
    if (box.width > 0) drawSmallPlot(canvas, surfaceOf(canvas, box, setup.range), { ...setup, weights, points });
  });
  return canvas;
}
