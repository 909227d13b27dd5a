/**
 * @import {View} from "../../model/screen.js"
 * @import {App} from "../../ui/app.js"
 */

import { changeDetector } from "../../model/screen.js";
import { find, set, svg } from "../../ui/dom.js";
import { rescale } from "../../ui/plot/heights.js";

/** @type {(x: number, y: number) => string} A round-capped stroke of no length is a disc. */
const disc = (x, y) => `M${x} ${-y}h0`;

/** @param {number} turn */
function spiralArm(turn) {
  const at = (/** @type {number} */ t) =>
    [Math.cos(7 * t + turn), -Math.sin(7 * t + turn)].map((part) => part * (0.12 + 0.73 * t));
  return `M${Array.from({ length: 60 }, (_, k) => at(k / 59).join(" ")).join("L")}`;
}

/** @type {Record<string, ((x: number) => number) | undefined>} The functions of the generators with these names, on a plot of ±1. */
const CURVES = { line: (x) => 0.6 * x + 0.15, wave: (x) => 0.6 * Math.sin(1.5 * Math.PI * x) };
const BAND_WIDTH = 0.2;

/**
 * Returns the band along a curve, which keeps its values if the y axis has grown past the range.
 * @param {string} name
 * @param {number[]} range
 * @param {number[]} heights
 * @returns {Record<string, [path: string, width: number]>}
 */
function bandOf(name, range, heights) {
  const height = CURVES[name];
  if (!height) return {};
  const at = (/** @type {number} */ x) => `${x} ${rescale(rescale(height(x), [-1, 1], range), heights, [1, -1])}`;
  return { band: [`M${Array.from({ length: 61 }, (_, k) => at(k / 30 - 1)).join("L")}`, BAND_WIDTH] };
}

/** @type {Record<string, {blue: [path: string, width: number], orange: [path: string, width: number]}>} */
const PATTERNS = {
  blobs: { blue: [disc(0.45, 0.4), 0.85], orange: [disc(-0.45, -0.4), 0.85] },
  xor: { blue: [disc(0.5, 0.5) + disc(-0.5, -0.5), 0.7], orange: [disc(-0.5, 0.5) + disc(0.5, -0.5), 0.7] },
  ring: { blue: [disc(0, 0), 0.75], orange: ["M.77 0A.77 .77 0 0 0-.77 0A.77 .77 0 0 0 .77 0", 0.27] },
  spiral: { blue: [spiralArm(0), 0.16], orange: [spiralArm(Math.PI), 0.16] },
};

/**
 * Draws what the teacher lays over the plot: a pattern to fill in, a question's spot, and their pointer.
 * @param {App} app
 */
export function mount({ plot }) {
  const changed = changeDetector();
  /** @type {(selector: string, place: number[] | undefined) => void} */
  const pin = (selector, place) => {
    const { style } = set(find(selector), { hidden: !place });
    if (place && plot.surface)
      style.transform = `translate(${plot.surface.left(place[0])}px, ${plot.surface.top(place[1])}px)`;
  };
  /** @type {View} */
  const draw = ({ state: { setup, class: rules, question, display, frame } }) => {
    const { onPlot, x1 = 0, x2 = 0 } = display.pointer ?? {};
    const { heights } = plot;
    pin("#spot", heights && question?.spot ? [question.spot[0], rescale(0.88, [0, 1], setup.range)] : question?.spot);
    pin("#laser", onPlot && plot.screen.you?.role !== "teacher" ? [x1, x2] : undefined);
    const name = rules.watching || rules.exploring ? "" : (rules.pattern ?? "");
    // Once there is a field to see, the pattern steps back.
    set(find("#pattern", SVGSVGElement), { opacity: frame.epoch > 0 ? 0.4 : 1 });
    if (!changed(name, setup, heights?.join())) return;
    // A pattern of colours cannot be filled in on a curve, nor a curve's band on a plane.
    const strokes = Object.entries(heights ? bandOf(name, setup.range, heights) : (PATTERNS[name] ?? {})).map(
      ([colour, [d, width]]) => svg("path", { class: colour, d, "stroke-width": width }),
    );
    find("#pattern", SVGSVGElement).replaceChildren(...strokes);
  };
  return { draw };
}
