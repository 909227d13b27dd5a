/**
 * Draws all that lies on the surface: the dot, its arrow or tangent, and the paths.
 * @import {Box} from "../../ui/dom.js"
 * @import {Chart, pinnedPaths, Standing} from "./chart.js"
 */

import { set, svg } from "../../ui/dom.js";
import { dashOf, letterOf } from "../../ui/runs.js";
import { partOf } from "./chart.js";

// Browsers lose lines that end too far away, in sides of the chart.
const FARTHEST = 200;

/** @param {Box} box The chart's. */
export function marksIn(box) {
  const [curve, pins] = [svg("path", { class: "curve" }), svg("g")];
  const names = /** @type {const} */ (["tangent", "path-halo", "path", "beads", "drop", "arrow-halo", "arrow"]);
  const [tangent, pathHalo, path, beads, drop, arrowHalo, arrow] = names.map((name) => svg("path", { class: name }));
  const [landing, dot] = [svg("circle", { class: "landing" }), svg("circle", { class: "dot" })];
  const own = svg("g", {}, tangent, pathHalo, path, beads, drop, landing, arrowHalo, arrow, dot);
  const element = svg("svg", { class: "marks", "aria-hidden": "true" }, curve, pins, own);

  /** @param {number[]} parts */
  const pixelOf = ([across, up]) => [clamped(across, FARTHEST) * box.width, (1 - clamped(up, FARTHEST)) * box.height];
  /** @type {(chart: Chart, corners: number[][]) => number[][]} */
  const pixelsOf = (chart, corners) => corners.map((corner) => pixelOf(chart.partsOf(corner)));

  /**
   * Draws what stays while the dot moves.
   * @param {Chart | undefined} chart
   * @param {ReturnType<typeof pinnedPaths>} pinned
   */
  function drawStill(chart, pinned) {
    const samples = chart && !chart.y ? Array.from(chart.heights, (_, k) => k / (chart.heights.length - 1)) : [];
    const places = chart ? samples.map((part) => [chart.x[0] + part * (chart.x[1] - chart.x[0])]) : [];
    set(curve, { d: chart && lineThrough(pixelsOf(chart, places)) });
    /** @type {number[][]} */
    const tags = [];
    pins.replaceChildren(
      ...pinned.map(({ pin, corners }) => {
        const pixels = chart ? pixelsOf(chart, corners) : [];
        const [x, y] = placeForTag(pixels, tags, box);
        const d = lineThrough(pixels);
        return svg(
          "g",
          { class: "pinned", "data-run": pin.slot },
          svg("path", { class: "path", d, "stroke-dasharray": dashOf(pin, 0.1 * box.em).join(" ") }),
          svg("text", { x, y }, letterOf(pin)),
        );
      }),
    );
  }

  /**
   * @param {Chart | undefined} chart
   * @param {Standing | undefined} standing
   * @returns {number[] | undefined} The dot's pixel. It waits at the edge while the weights are outside the window.
   */
  function drawOwn(chart, standing) {
    set(own, { display: !(chart && standing) && "none" });
    if (!chart || !standing) return undefined;
    const { at, cost = 0, slope, step, corners } = standing;
    const parts = chart.y ? chart.partsOf(at) : [partOf(chart.x, at[0]), partOf(chart.upwards, cost)];
    const isOutside = parts.some((part) => part < 0 || part > 1);
    const here = pixelOf(parts.map((part) => Math.min(Math.max(part, 0), 1)));
    const pixels = [...pixelsOf(chart, corners.slice(0, -1)), pixelOf(parts)];
    for (const line of [pathHalo, path]) set(line, { d: lineThrough(pixels) });
    set(beads, { d: beadsAt(pixels.slice(0, standing.beads), box.em) });
    set(dot, { cx: here[0], cy: here[1], r: 0.42 * box.em, "data-outside": isOutside });

    const gradient = isOutside ? undefined : slope;
    const rise = !chart.y && gradient && (gradient[0] * spanOf(chart.x)) / spanOf(chart.upwards);
    const reach = typeof rise === "number" ? (0.3 * box.width) / Math.hypot(1, rise) : 0;
    set(tangent, {
      d: lineThrough(reach ? [-reach, reach].map((by) => [here[0] + by, here[1] - by * Number(rise)]) : []),
    });
    const next = !chart.y && !isOutside && step ? pixelOf(chart.partsOf([at[0] + step])) : undefined;
    set(drop, { d: lineThrough(next ? [[next[0], here[1]], next] : []) });
    set(landing, { cx: next?.[0], cy: next?.[1], r: next ? 0.28 * box.em : 0 });
    const way = next ? [next[0] - here[0], 0] : gradient && downhill(chart, gradient, here, box.width);
    for (const line of [arrowHalo, arrow]) set(line, { d: way ? arrowFrom(here, way, box.em) : "" });
    return here;
  }

  return { element, drawStill, drawOwn };
}

/**
 * Returns the arrow against the gradient, in pixels. It grows with the gradient, but ever less, and stops at the edge.
 * @param {Chart} chart
 * @param {number[]} gradient
 * @param {number[]} from
 * @param {number} size
 */
function downhill({ x, y, surface }, gradient, from, size) {
  if (!y) return undefined;
  const way = [-gradient[0] / spanOf(x), gradient[1] / spanOf(y)];
  const [steepness, typical] = [Math.hypot(...gradient), (8 * (surface.knee ?? 0)) / spanOf(x)];
  const length = 0.25 * size * Math.sqrt(steepness / (steepness + typical));
  if (steepness === 0) return undefined;
  const toEdge = way.map((part, axis) => (part ? ((part > 0 ? size - 4 : 4) - from[axis]) / part : Infinity));
  const scale = Math.max(Math.min(length / Math.hypot(...way), ...toEdge), 0);
  return way.map((part) => part * scale);
}

/**
 * @param {number[]} from
 * @param {number[]} way
 * @param {number} em
 */
function arrowFrom([x, y], [across, down], em) {
  const length = Math.hypot(across, down);
  if (length < 0.75 * em) return ""; // the dot would hide it
  const [u, v] = [(0.5 * em * across) / length, (0.5 * em * down) / length];
  const tip = [x + across, y + down];
  const barbs = [0.6, -0.6].map((side) => [tip[0] - u + side * v, tip[1] - v - side * u]);
  return lineThrough([[x, y], tip]) + lineThrough([barbs[0], tip, barbs[1]]);
}

/**
 * Returns a place for a path's letter: on the chart, beside the path, and as far as it can be from the other letters and the path's ends.
 * @param {number[][]} pixels
 * @param {number[][]} taken The place is added to these.
 * @param {Box} box
 */
function placeForTag(pixels, taken, { width, height, em }) {
  const avoided = [...taken, pixels[0], pixels[pixels.length - 1]];
  /** @param {number[]} pixel */
  const clearance = ([x, y]) =>
    Math.min(x, width - x, y - em, height - y, ...avoided.map(([a, b]) => Math.hypot(x - a, y - b)));
  const [x, y] = pixels.reduce((best, pixel) => (clearance(pixel) > clearance(best) ? pixel : best));
  taken.push([x, y]);
  return [x, y - 0.5 * em];
}

/** @param {number[][]} pixels */
function lineThrough(pixels) {
  return pixels.map(([x, y], k) => `${k ? "L" : "M"}${x.toFixed(1)} ${y.toFixed(1)}`).join("");
}

/**
 * A line of no length with round ends is a bead. They stop where they would run together.
 * @param {number[][]} pixels
 * @param {number} em
 */
function beadsAt(pixels, em) {
  const isApart = (/** @type {number} */ k) =>
    k === 0 || Math.hypot(pixels[k][0] - pixels[k - 1][0], pixels[k][1] - pixels[k - 1][1]) > 0.3 * em;
  return pixels.map((pixel, k) => (isApart(k) ? `${lineThrough([pixel])}h0` : "")).join("");
}

/** @param {number[]} ends */
function spanOf([low, high]) {
  return high - low;
}

/**
 * @param {number} value
 * @param {number} most
 */
function clamped(value, most) {
  return Math.min(Math.max(value, -most), most);
}
