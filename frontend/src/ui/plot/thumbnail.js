/**
 * @import {Setup, Thumbnail} from "../../model/protocol.js"
 * @import {Point} from "../../model/types.js"
 * @import {Surface} from "./surface.js"
 */

import { classesOf, isCurve } from "../../model/network.js";
import { figure } from "../../model/notation.js";
import { readFrame } from "../../model/state.js";
import { t } from "../../model/text.js";
import { find, html, setText } from "../dom.js";
import { Field, labelScaleOf } from "./field.js";
import { drawSmallCurve } from "./small-curve.js";
import { blank, fill, stroke } from "./surface.js";

const GRID_SIDE = 33;
const FINE_GRID_SIDE = 65;
const MAX_FIELDS = 32;

/** @type {Map<string, Field>} */
const fields = new Map();

/** Returns the parts of a small picture of a student's lab. */
export function thumbnailParts() {
  return [html("canvas"), html("b"), html("small"), html("span")];
}

/**
 * @param {HTMLElement} tile It holds a thumbnail's parts.
 * @param {Surface} surface
 * @param {Thumbnail} thumbnail
 * @param {{network: Setup["network"], points: Point[]}} common What the labs started with, and the points to draw.
 */
export function drawThumbnail(tile, surface, thumbnail, { points, ...common }) {
  const network = thumbnail.network ?? common.network;
  const { weights, epoch, cost, correct, total } = readFrame(thumbnail.frame);
  const classifies = classesOf(network) > 0;
  setText(find("b", HTMLElement, tile), classifies ? `${figure(cost)} · ${correct}/${total}` : figure(cost));
  setText(find("span", HTMLElement, tile), thumbnail.alias);
  setText(find("small", HTMLElement, tile), epoch > 0 ? t("spread.epoch", { epoch }) : "");
  drawSmallPlot(find("canvas", HTMLCanvasElement, tile), surface, { network, weights, points });
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Surface} surface
 * @param {{network: Setup["network"], weights?: Float32Array, points: Point[]}} lab Without weights, only its points are drawn.
 */
export function drawSmallPlot(canvas, surface, { network, weights, points }) {
  const classifies = classesOf(network) > 0;
  const context = blank(canvas, surface);
  if (isCurve(network)) return drawSmallCurve(context, surface, { network, weights, points });
  if (weights) {
    const side = surface.size > 240 ? FINE_GRID_SIDE : GRID_SIDE;
    const name = JSON.stringify([network, surface.low, surface.high, side]);
    if (fields.size > MAX_FIELDS) fields.clear();
    const field = fields.get(name) ?? new Field({ network, range: [surface.low, surface.high] }, side);
    fields.set(name, field);
    const { boundary } = field.paint(surface, weights, { labelScale: labelScaleOf(network, points) });
    field.grid.copyTo(context, surface.size);
    stroke(context, boundary.toPath(), surface.palette.ink, surface.size / 80);
  }

  const radius = surface.size / (points.length > 40 ? 80 : 45);
  const dots = surface.palette.classes.map(() => new Path2D());
  for (const { x1, x2, y } of points) {
    const [kind, left, top] = [classifies ? y : Number(y > 0), surface.left(x1), surface.top(x2)];
    dots[kind]?.moveTo(left + radius, top);
    if (kind === 0) dots[0].rect(left - radius, top - radius, 2 * radius, 2 * radius);
    else dots[kind]?.arc(left, top, radius, 0, 2 * Math.PI);
  }
  for (const [kind, path] of dots.entries()) fill(context, path, surface.palette.classes[kind]);
}
