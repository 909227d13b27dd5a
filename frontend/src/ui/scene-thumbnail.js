/**
 * @import {Question, Update} from "../model/protocol.js"
 * @import {State} from "../model/types.js"
 */

import { analysisOf, chosenPanels } from "../model/panels.js";
import { optionRunsOf, textRunsOf } from "../model/question.js";
import { apply } from "../model/state.js";
import { readHeights, readPath } from "../model/surface.js";
import { t } from "../model/text.js";
import { paintContours } from "./contours.js";
import { html, measure, svg } from "./dom.js";
import { stroke, surfaceOf } from "./plot/surface.js";
import { drawSmallPlot } from "./plot/thumbnail.js";
import { drawRuns } from "./prose.js";
import { drawSlide, shapeOf } from "./slide.js";

/** @typedef {{label: import("../model/text.js").Key, path: string}} Sketch */

/** @type {Record<string, Sketch | undefined>} Most analyses would be illegible at this size, so a named sketch stands for each. */
const SKETCHES = {
  surface: {
    label: "view.surface",
    path: "M2 12a10 7 0 1 0 20 0a10 7 0 1 0-20 0M7 12.5a6 4 0 1 0 12 0a6 4 0 1 0-12 0M12 13a2 1.2 0 1 0 4 0a2 1.2 0 1 0-4 0",
  },
  evaluation: {
    label: "view.evaluation",
    path: "M3 3h18v18H3zM12 3v18M3 12h18M5.5 7.5l1.5 1.5 2.5-3M14.5 16.5l1.5 1.5 2.5-3",
  },
  gradients: { label: "view.gradients", path: "M2 21h20M4 21v-4h3v4M10.5 21V11h3v10M17 21V4h3v17" },
  compare: { label: "view.compare", path: "M3 3v18h18M5 5c2 11 5 13 16 13.5M5 5c5 5 9 6.5 16 7" },
};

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
  const lab = drawSmallLab(state);
  return frameOf(lab ? [...parts, lab] : parts);
}

/**
 * Returns a square picture of the analysis on show, or else of the plot. A scene with no lab has none.
 * @param {State} state
 */
export function drawSmallLab(state) {
  const analysis = SKETCHES[analysisOf(state) ?? ""];
  if (analysis) return drawContours(state) ?? drawSketch(analysis);
  return state.slide?.alone ? undefined : drawSmallPlotOf(state);
}

/**
 * Returns a square picture of the plot, by default with the boundary if the scene shows it.
 * @param {State} state
 */
export function drawSmallPlotOf(state, hasBoundary = chosenPanels(state).includes("boundary")) {
  return drawPlot(state, hasBoundary);
}

/**
 * Returns the picture for a lesson's card. A trained network is shown without its scene's words, which would not be the lesson's.
 * @param {Update} snapshot
 */
export function drawCover(snapshot) {
  const state = apply(undefined, snapshot);
  if (state.frame.epoch === 0) return drawSceneThumbnail({ ...snapshot, question: undefined });
  return frameOf([drawContours(state) ?? drawPlot(state, true)]);
}

/** @param {HTMLElement[]} parts */
function frameOf(parts) {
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

/**
 * Returns a surface over two weights with its path, if the state has one.
 * @param {State} state
 */
function drawContours({ surface, track, setup }) {
  if (!surface?.side || !surface.x || !surface.y) return undefined;
  const [[left, right], [bottom, top]] = [surface.x, surface.y];
  const canvas = html("canvas", { class: "small-plot small-contours" });
  const box = measure(canvas, () => {
    if (box.width === 0) return;
    const { size, palette } = surfaceOf(canvas, box, setup.range);
    paintContours(canvas, readHeights(surface), Math.max(Math.round(size * devicePixelRatio), 2));
    const [context, path, side] = [canvas.getContext("2d"), new Path2D(), canvas.width];
    for (const [x, y] of track?.path ? readPath(track.path) : [])
      path.lineTo((side * (x - left)) / (right - left), (side * (top - y)) / (top - bottom));
    if (context) stroke(context, path, palette.ink, side / 70);
  });
  return canvas;
}

/** @param {Sketch} sketch */
function drawSketch({ label, path }) {
  return html(
    "div",
    { class: "small-plot sketch" },
    svg("svg", { viewBox: "0 0 24 24" }, svg("path", { d: path })),
    t(label),
  );
}

/**
 * @param {State} state
 * @param {boolean} hasBoundary
 */
function drawPlot({ setup, points, frame }, hasBoundary) {
  const canvas = html("canvas", { class: "small-plot" });
  const weights = hasBoundary ? frame.weights : undefined;
  // The plot's size and colours are known only once it is on the page.
  const box = measure(canvas, () => {
    if (box.width > 0) drawSmallPlot(canvas, surfaceOf(canvas, box, setup.range), { ...setup, weights, points });
  });
  return canvas;
}
