/**
 * @import {Box} from "../../ui/dom.js"
 * @import {SideFigure} from "./content.js"
 * @import {Walk} from "./walk.js"
 */

import { figure } from "../../model/notation.js";
import { t } from "../../model/text.js";
import { svg } from "../../ui/dom.js";

// Multiples of the golden ratio spread evenly between 0 and 1, so the markers rarely cover one another.
const GOLDEN_RATIO = 0.618034;

/**
 * Plots the chosen weight's gradient for each point of the batch along one axis, and marks their mean.
 * @param {Walk} walk
 * @returns {SideFigure}
 */
export function gradientPlot({ focus, chosen, trace, row, page, isMean, isOwnPoint }) {
  const byClass = focus.dots ?? [];
  const mean = trace.gradient[chosen.index] / (isMean ? 1 : trace.batchSize);
  const own = row.pulls[chosen.index];
  const limit = byClass.flat().reduce((most, gradient) => Math.max(most, Math.abs(gradient)), Math.abs(own)) || 1;
  const meanLabel = t("step.gradients.mean", { mean: figure(mean) });
  const ownLabel = t(isOwnPoint ? "step.gradients.ownPoint" : "step.gradients.point", { gradient: figure(own) });
  const description = t("step.gradients.description", { count: trace.batchSize, mean: figure(mean) });

  const draw = (/** @type {Box} */ { width, height: boxHeight, em }) => {
    const height = Math.min(boxHeight, 15 * em);
    const x = (/** @type {number} */ gradient) => width / 2 + (gradient / limit) * (width / 2 - em);
    const [top, bottom] = [(boxHeight - height) / 2 + 1.6 * em, (boxHeight + height) / 2 - 2.7 * em];
    const r = em * Math.min(Math.max(1.4 / Math.sqrt(trace.batchSize), 0.07), 0.28);
    let count = 0;
    const markers = byClass.map((gradients, kind) => {
      const d = (gradients ?? []).map((gradient) => {
        const [cx, cy] = [x(gradient), top + r + ((0.5 + GOLDEN_RATIO * count++) % 1) * (bottom - top - 3 * r)];
        return kind === 0
          ? `M${cx - r} ${cy - r}h${2 * r}v${2 * r}h${-2 * r}z`
          : `M${cx - r} ${cy}a${r} ${r} 0 1 0 0-.01z`;
      });
      return svg("path", { class: `class-${kind}`, d: d.join("") });
    });
    /** @type {(gradient: number, text: string) => number} Keeps a label inside the figure. */
    const labelX = (gradient, text) =>
      Math.min(Math.max(x(gradient), 0.3 * em * text.length), width - 0.3 * em * text.length);
    return svg(
      "svg",
      { class: "gradient-plot", role: "img", "aria-label": description },
      svg("path", { class: "axis", d: `M0 ${bottom}H${width}M${x(0)} ${top}V${bottom}` }),
      ...markers,
      svg("path", { class: "mean", d: `M${x(mean)} ${top - 0.2 * em}V${bottom}` }),
      svg("text", { class: "centred strong", x: labelX(mean, meanLabel), y: top - 0.9 * em }, meanLabel),
      svg("circle", { class: "own", cx: x(own), cy: bottom, r: 0.3 * em }),
      svg("text", { class: "centred", x: labelX(own, ownLabel), y: bottom + 0.95 * em }, ownLabel),
      svg("text", { class: "quiet", x: 0, y: bottom + 2.1 * em }, t("step.gradients.raise")),
      svg("text", { class: "quiet centred", x: x(0), y: bottom + 2.1 * em }, "0"),
      svg("text", { class: "quiet beside", x: width, y: bottom + 2.1 * em }, t("step.gradients.lower")),
    );
  };
  const title = t(page.frame > 0 ? "step.gradients.titleAfterUpdate" : "step.gradients.title", { weight: chosen.name });
  return { title, draw };
}
