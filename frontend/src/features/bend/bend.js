/**
 * @import {View} from "../../model/screen.js"
 * @import {Setup} from "../../model/protocol.js"
 * @import {Point} from "../../model/types.js"
 * @import {App} from "../../ui/app.js"
 * @import {Surface} from "../../ui/plot/surface.js"
 */

import { classesOf, cutOf, Forward, predict } from "../../model/network.js";
import { changeDetector } from "../../model/screen.js";
import { t } from "../../model/text.js";
import { find, reducedMotion, setText } from "../../ui/dom.js";
import { CURVE_KIND, Markers, STYLE } from "../../ui/plot/markers.js";
import { blank, fill, stroke } from "../../ui/plot/surface.js";
import { angleOf, project } from "./projection.js";
import { straighten } from "./straighten.js";

const LINES = 13;
const STEPS = 48;
const BEND_MS = 2200;
// The bent plane fills this share of the plot, which keeps it clear of the caption.
const FILLED = 0.76;

/**
 * Shows graph paper and the points as the last hidden layer bends them.
 * @param {App} app
 */
export function mount({ plot }) {
  const [panel, canvas, caption] = [find("#bend"), find("#bend canvas", HTMLCanvasElement), find("#bend span")];
  const markers = new Markers(find("#bend canvas + canvas", HTMLCanvasElement));
  // The points are not where they seem, so the plot beneath must take no tap.
  for (const type of ["pointerdown", "pointermove", "keydown"])
    panel.addEventListener(type, (event) => event.stopPropagation());
  const changed = { places: changeDetector(), picture: changeDetector() };
  /** @type {{places: {x1: number, x2: number, x3: number}[], forward: Forward} | undefined} */
  let sheet;
  let [progress, lastDrawn] = [0, 0];

  /** @type {View} */
  const draw = ({ state: { setup, focus }, weights, points, now }) => {
    const { surface, heights } = plot;
    if (!surface) return false;
    const goal = focus.part ? 0 : 1;
    const step = reducedMotion.matches ? 1 : Math.min(now - lastDrawn, 50) / BEND_MS;
    [progress, lastDrawn] = [progress + Math.min(Math.max(goal - progress, -step), step), now];
    if (changed.places(setup, points) || !sheet) {
      const places = [...paperOf(setup), ...points];
      sheet = { places, forward: new Forward(setup.network, places) };
    }
    if (!changed.picture(surface, sheet, weights, progress)) return progress !== goal;

    const part = progress * progress * (3 - 2 * progress);
    const context = blank(canvas, surface);
    const lookOf = (/** @type {Point} */ { heldOut }) =>
      heldOut ? STYLE.HOLLOW + (setup.hideHeldOut ? STYLE.HIDDEN : 0) : 0;
    if (heights) {
      const placeOf = (/** @type {Point} */ point) => plot.placeOf(point);
      const placed = straighten(context, { surface, heights, placeOf }, { setup, weights, points }, part);
      markers.draw(
        surface,
        placed,
        Uint16Array.from(points, (point) => CURVE_KIND + lookOf(point)),
      );
      setText(caption, goal ? `${t("bend.curve")}\n${t("bend.curveEnding")}` : t("bend.curveFlat"));
      return progress !== goal;
    }

    const [across, up] = project(sheet.forward, weights);
    const [middle, reach] = [(surface.low + surface.high) / 2, (FILLED * (surface.high - surface.low)) / 2];
    const moved = sheet.places.map(({ x1, x2 }, p) => ({
      x1: x1 + part * (middle + reach * across[p] - x1),
      x2: x2 + part * (middle + reach * up[p] - x2),
    }));
    drawRegions(context, surface, classesOf(setup.network), part ** 4);
    const paper = new Path2D();
    for (const [p, { x1, x2 }] of moved.slice(0, -points.length || undefined).entries())
      paper[p % (STEPS + 1) === 0 ? "moveTo" : "lineTo"](surface.left(x1), surface.top(x2));
    stroke(context, paper, surface.palette.ink, 0.8 * surface.unit, 0.25);

    const [first, z] = [moved.length - points.length, sheet.forward.values[sheet.forward.values.length - 1]];
    /** @type {(point: Point, p: number) => number} */
    const styleOf = (point, p) => {
      const [{ y }, look] = [point, lookOf(point)];
      if (!classesOf(setup.network)) return look + Number(y > 0);
      return look + y + (predict(z, first + p, cutOf(setup.network)) === y ? 0 : STYLE.WRONG);
    };
    markers.draw(
      surface,
      points.map((point, p) => ({ ...point, ...moved[first + p] })),
      Uint16Array.from(points, styleOf),
    );
    setText(caption, goal ? captionOf(setup) : t("bend.flat"));
    return progress !== goal;
  };
  return { draw, element: panel, leave: () => (progress = 0), isSmooth: true };
}

/** @param {Setup} setup */
function paperOf({ range: [low, high] }) {
  const at = (/** @type {number} */ part) => low + part * (high - low);
  return Array.from({ length: 2 * LINES * (STEPS + 1) }, (_, p) => {
    const line = Math.floor(p / (STEPS + 1));
    const [fixed, running] = [at((line % LINES) / (LINES - 1)), at((p % (STEPS + 1)) / STEPS)];
    return line < LINES ? { x1: fixed, x2: running, x3: 1 } : { x1: running, x2: fixed, x3: 1 };
  });
}

/** @param {Setup} setup */
function captionOf({ network }) {
  const endings = /** @type {const} */ ([
    "bend.regression",
    "bend.twoClasses",
    "bend.threeClasses",
    "bend.fourClasses",
  ]);
  const opening = network.hidden.length > 0 ? "bend.byLayer" : "bend.byFeatures";
  return `${t(opening)}\n${t(endings[Math.max(classesOf(network) - 1, 0)])}`;
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Surface} surface
 * @param {number} classes
 * @param {number} opacity
 */
function drawRegions(context, { size, unit, palette }, classes, opacity) {
  for (let k = 0; k < classes && classes < 4; k++) {
    const wedge = new Path2D(`M${size / 2} ${size / 2}`);
    wedge.arc(size / 2, size / 2, size, -angleOf(k + 0.5, classes), -angleOf(k - 0.5, classes));
    wedge.closePath();
    fill(context, wedge, palette.classes[k], 0.16 * opacity);
    stroke(context, wedge, palette.ink, 2.2 * unit, opacity);
  }
}
