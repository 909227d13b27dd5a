/** @import {Chart} from "./chart.js" */

import { plain } from "../../model/notation.js";
import { t } from "../../model/text.js";
import { html } from "../../ui/dom.js";
import { linearScale } from "../../ui/scale.js";
import { partOf } from "./chart.js";

/**
 * Returns the ticks and the names of both axes.
 * @param {Chart} chart
 * @param {number} room The chart's side, in ems.
 */
export function axesOf({ x, upwards, names }, room) {
  const most = Math.min(Math.max(Math.floor(room / 3), 5), 8);
  return [
    html("div", { class: "across" }, ...ticksOf(x, most)),
    html("div", { class: "upwards" }, ...ticksOf(upwards, most)),
    html("i", { class: "across-name" }, names[0]),
    names[1]
      ? html("i", { class: "upwards-name" }, names[1])
      : html("span", { class: "upwards-name" }, t("surface.cost")),
  ];
}

/**
 * @param {number[]} ends
 * @param {number} most
 */
function ticksOf(ends, most) {
  const [, step] = linearScale(ends[1] - ends[0], most).ticks;
  const first = Math.ceil(ends[0] / step - 1e-6);
  const values = Array.from({ length: most + 1 }, (_, k) => (first + k) * step).filter(
    (value) => partOf(ends, value) < 1.0001,
  );
  const isLong = values.some((value) => plain(value).length > 6);
  return values.map((value) => {
    const tick = html("span", {}, isLong && value !== 0 && values.length > 1 ? short(value, step) : plain(value));
    tick.style.setProperty("--at", `${100 * partOf(ends, value)}%`);
    return tick;
  });
}

/**
 * Writes a value with an exponent, if it is a small multiple of the step.
 * @param {number} value
 * @param {number} step
 */
function short(value, step) {
  if (Math.abs(value) > 50 * step) return plain(value);
  return Number(value.toPrecision(3)).toExponential().replace("+", "").replaceAll("-", "−");
}
