/** @import {Setup} from "../../model/protocol.js" */

import { inRealUnits } from "../../model/legend.js";
import { plain } from "../../model/notation.js";
import { rescale } from "../../ui/plot/heights.js";

/**
 * Returns round numbers in real units along an axis, each with how far along it lies, from 0 to 1.
 * @param {Setup} setup
 * @param {"x1" | "y"} axis
 * @param {number[]} span In the network's units.
 * @param {number} room The axis's length, in ems.
 * @returns {{part: number, label: string, isZero: boolean}[]}
 */
export function ticksOf(setup, axis, span, room) {
  const ends = span.map((value) => inRealUnits(setup, axis, value));
  const [least, most] = [Math.min(...ends), Math.max(...ends)];
  const words = setup.legend?.[axis].words;
  if (words) return words.map((label, k) => ({ part: rescale(k, ends, [0, 1]), label, isZero: false }));

  /** @param {number} step */
  const ticksBy = (step) => {
    const first = Math.ceil(least / step);
    const values = Array.from({ length: Math.floor(most / step) - first + 1 }, (_, k) => (first + k) * step);
    return values.map((value) => ({ part: rescale(value, ends, [0, 1]), label: plain(value), isZero: value === 0 }));
  };
  const power = 10 ** Math.floor(Math.log10((most - least) / 8));
  // An axis that a legend has shrunk to nothing has no round numbers.
  if (!(power > 1e-12 * Math.max(-least, most) && power < Number.POSITIVE_INFINITY)) return [];
  for (const step of [1, 2, 5, 10, 20].map((round) => round * power)) {
    const ticks = ticksBy(step);
    const width = axis === "y" ? 2.5 : 1.5 + 0.6 * Math.max(...ticks.map(({ label }) => label.length));
    if (most - least <= step * Math.min(room / width, 8)) return ticks;
  }
  return [];
}
