/**
 * @import {Update} from "../model/protocol.js"
 * @import {State} from "../model/types.js"
 */

import { pictureAddress } from "../link/pictures.js";
import { optionsOf, questionText } from "../model/question.js";
import { apply } from "../model/state.js";
import { html, measure } from "./dom.js";
import { surfaceOf } from "./plot/surface.js";
import { drawThumbnail, thumbnailParts } from "./plot/thumbnail.js";
import { drawProse } from "./prose.js";

/**
 * Returns a small picture of a scene, which is as wide as its container. It is hidden from screen readers, so it needs a label beside it.
 * @param {Update} snapshot
 */
export function drawSceneThumbnail(snapshot) {
  const state = apply(undefined, snapshot);
  const { slide, question, setup } = state;
  const parts = [];
  if (question) parts.push(drawQuestion(state, question));
  else if (slide?.page) parts.push(html("img", { src: pictureAddress(slide.page.picture, 480), alt: "" }));
  else if (slide?.prose) parts.push(html("div", { class: "words" }, ...drawProse(slide.prose)));
  else if (setup.title) parts.push(html("div", { class: "words" }, html("b", {}, setup.title)));
  if (!slide?.alone) parts.push(drawPlot(state, snapshot));
  return html("div", { class: "scene-thumbnail on-stage", "aria-hidden": "true", inert: true }, ...parts);
}

/**
 * @param {State} state
 * @param {NonNullable<State["question"]>} question
 */
function drawQuestion(state, question) {
  const options = optionsOf(question, state).map((option) => html("span", { class: "option" }, option));
  return html("div", { class: "words" }, html("b", {}, questionText(question, state)), ...options);
}

/**
 * @param {State} state
 * @param {Update} snapshot
 */
function drawPlot({ setup, points }, { frames = [] }) {
  const tile = html("div", { class: "small-plot" }, ...thumbnailParts());
  // The plot's size and colours are known only once it is on the page.
  const box = measure(tile, () => {
    const thumbnail = /** @type {never} */ ({ frame: frames.at(-1), alias: "" });
    if (box.width > 0) drawThumbnail(tile, surfaceOf(tile, box, setup.range), thumbnail, { ...setup, points });
  });
  return tile;
}
