/**
 * @import {View} from "../../model/screen.js"
 * @import {App} from "../../ui/app.js"
 */

import { changeDetector } from "../../model/screen.js";
import { find, set, svg } from "../../ui/dom.js";

/** @type {(x: number, y: number) => string} A round-capped stroke of no length is a disc. */
const disc = (x, y) => `M${x} ${-y}h0`;

/** @param {number} turn */
function spiralArm(turn) {
  const at = (/** @type {number} */ t) =>
    [Math.cos(7 * t + turn), -Math.sin(7 * t + turn)].map((part) => part * (0.12 + 0.73 * t));
  return `M${Array.from({ length: 60 }, (_, k) => at(k / 59).join(" ")).join("L")}`;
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
  const draw = ({ state: { class: rules, question, display, frame } }) => {
    const { onPlot, x1 = 0, x2 = 0 } = display.pointer ?? {};
    pin("#spot", question?.spot);
    pin("#laser", onPlot && plot.screen.you?.role !== "teacher" ? [x1, x2] : undefined);
    const name = rules.watching || rules.exploring ? "" : (rules.pattern ?? "");
    // Once there is a field to see, the pattern steps back.
    set(find("#pattern", SVGSVGElement), { opacity: frame.epoch > 0 ? 0.4 : 1 });
    if (!changed(name)) return;
    const strokes = Object.entries(PATTERNS[name] ?? {}).map(([colour, [d, width]]) =>
      svg("path", { class: colour, d, "stroke-width": width }),
    );
    find("#pattern", SVGSVGElement).replaceChildren(...strokes);
  };
  return { draw };
}
