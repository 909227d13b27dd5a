/** @import {Place, Probe} from "./probe.js" */

/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/**
 * Returns where a key takes a place on the plot. Any key but an arrow leaves it where it is.
 * @param {Probe} probe
 * @param {Place | undefined} from Without one, it starts in the middle.
 * @param {string} key
 * @param {boolean} isFine
 */
export function nudged(probe, from, key, isFine) {
  const { low = -1, high = 1 } = probe.plot.surface ?? {};
  const { x1, x2 } = from ?? { x1: (low + high) / 2, x2: (low + high) / 2 };
  const [[right, up], step] = [ARROWS[key] ?? [0, 0], (high - low) / (isFine ? 200 : 40)];
  return probe.onPlot({ x1: x1 + right * step, x2: x2 + up * step });
}
