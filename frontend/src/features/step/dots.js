/**
 * @import {Box} from "../../ui/dom.js"
 * @import {Slide, Walk} from "./walk.js"
 */

import { counted, figure } from "../../model/notation.js";
import { svg } from "../../ui/dom.js";

// Multiples of this spread evenly, so the dots rarely cover one another.
const GOLDEN = 0.618034;

/**
 * Shows the chosen weight's gradient for each point of the batch, and their mean.
 * @param {Walk} walk
 * @returns {Slide["beside"]}
 */
export function dotStrip({ focus, chosen, trace, row, page, isMean, isOwn }) {
  const byClass = focus.dots ?? [];
  const mean = trace.gradient[chosen.index] / (isMean ? 1 : trace.batchSize);
  const own = row.pulls[chosen.index];
  const reach = byClass.flat().reduce((most, pull) => Math.max(most, Math.abs(pull)), Math.abs(own)) || 1;

  const draw = (/** @type {Box} */ { width, height: room, em }) => {
    const height = Math.min(room, 15 * em);
    const x = (/** @type {number} */ pull) => width / 2 + (pull / reach) * (width / 2 - em);
    const [top, bottom] = [(room - height) / 2 + 1.6 * em, (room + height) / 2 - 2.7 * em];
    const r = em * Math.min(Math.max(1.4 / Math.sqrt(trace.batchSize), 0.07), 0.28);
    let count = 0;
    const dots = byClass.map((pulls, kind) => {
      const d = (pulls ?? []).map((pull) => {
        const [cx, cy] = [x(pull), top + r + ((0.5 + GOLDEN * count++) % 1) * (bottom - top - 3 * r)];
        return kind === 0
          ? `M${cx - r} ${cy - r}h${2 * r}v${2 * r}h${-2 * r}z`
          : `M${cx - r} ${cy}a${r} ${r} 0 1 0 0-.01z`;
      });
      return svg("path", { class: `class-${kind}`, d: d.join("") });
    });
    /** @type {(pull: number, text: string) => number} Keeps a label inside the figure. */
    const labelX = (pull, text) => Math.min(Math.max(x(pull), 0.3 * em * text.length), width - 0.3 * em * text.length);
    const [meanText, ownText] = [`mean ${figure(mean)}`, `${isOwn ? "mine" : "P"} ${figure(own)}`];
    return svg(
      "svg",
      { class: "dots", role: "img", "aria-label": `${counted(trace.batchSize, "gradient")}, with ${meanText}` },
      svg("path", { class: "axis", d: `M0 ${bottom}H${width}M${x(0)} ${top}V${bottom}` }),
      ...dots,
      svg("path", { class: "mean", d: `M${x(mean)} ${top - 0.2 * em}V${bottom}` }),
      svg("text", { class: "centred strong", x: labelX(mean, meanText), y: top - 0.9 * em }, meanText),
      svg("circle", { class: "own", cx: x(own), cy: bottom, r: 0.3 * em }),
      svg("text", { class: "centred", x: labelX(own, ownText), y: bottom + 0.95 * em }, ownText),
      svg("text", { class: "quiet", x: 0, y: bottom + 2.1 * em }, "← raise it"),
      svg("text", { class: "quiet centred", x: x(0), y: bottom + 2.1 * em }, "0"),
      svg("text", { class: "quiet beside", x: width, y: bottom + 2.1 * em }, "lower it →"),
    );
  };
  return { title: `Each point's gradient for ${page.frame > 0 ? "the old " : ""}${chosen.name}`, draw };
}
