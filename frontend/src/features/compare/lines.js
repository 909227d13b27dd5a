/**
 * Draws runs on a chart of cost by epoch, each with its letter at its end.
 * @import {Sample} from "../../model/types.js"
 * @import {Chart} from "../../ui/curve.js"
 * @import {Run} from "./runs.js"
 */

import { t } from "../../model/text.js";
import { pathOf } from "../../ui/curve.js";
import { svg } from "../../ui/dom.js";
import { dashOf } from "../../ui/runs.js";

/** @typedef {{run: Run, curve: Sample[], name: string, isOffChart: boolean}} Line */

/**
 * @param {Run} run
 * @param {Sample[]} curve It has been clipped to the ceiling.
 * @param {number} ceiling
 * @returns {Line}
 */
export function lineOf(run, curve, ceiling) {
  const isOffChart = curve.at(-1)?.cost === ceiling;
  const name = run.pin?.otherPoints ? `${run.name}*` : run.name;
  return { run, curve, isOffChart, name: isOffChart ? t("compare.offChart", { name }) : name };
}

/**
 * @param {Line} line
 * @param {Chart} chart
 * @param {{width: number, dash?: number[]}} stroke In pixels.
 */
export function drawLine({ run: { pin }, curve }, chart, { width, dash = pin && dashOf(pin, width) }) {
  const paint = { class: "run-line", "data-run": pin?.slot ?? "now" };
  // A run that is known at only one epoch has no line to draw.
  if (curve.length === 1) {
    const [{ epoch, cost }] = curve;
    return svg("circle", { ...paint, cx: chart.x(epoch), cy: chart.y(cost), r: width / 2, "stroke-width": 2 * width });
  }
  const stroke = { "stroke-width": width, "stroke-dasharray": dash?.join(" ") };
  return svg("path", { ...paint, d: pathOf(curve, chart), ...stroke });
}

/**
 * Writes each line's name at its end, moving names up where they would touch.
 * @param {Line[]} lines
 * @param {Chart} chart
 */
export function drawNames(lines, { em, top, bottom, right, x, y }) {
  /** @type {{left: number, width: number, middle: number}[]} */
  const taken = [];
  const ends = lines.flatMap((line) => line.curve.slice(-1).map(({ epoch, cost }) => ({ ...line, epoch, cost })));
  return ends
    .sort((a, b) => a.cost - b.cost)
    .map(({ run, name, epoch, cost }) => {
      const width = 0.62 * em * name.length;
      const left = Math.min(x(epoch) + 0.4 * em, right + 3 * em - width);
      const isTaken = (/** @type {number} */ at) =>
        taken.some((it) => Math.abs(it.middle - at) < 0.99 * em && it.left < left + width && left < it.left + it.width);
      let middle = Math.min(y(cost), bottom - 0.3 * em);
      const step = middle < top + 2 * em ? 0.1 * em : -0.1 * em;
      while (isTaken(middle)) middle += step;
      taken.push({ left, width, middle });
      return svg("text", { class: "run-name halo", "data-run": run.pin?.slot ?? "now", x: left, y: middle }, name);
    });
}
