/**
 * How the charts that compare results choose their axis of cost.
 * @import {Scale} from "./scale.js"
 */

/** On a linear axis, costs that are this many times under the highest would all lie along the bottom. */
const LOG_FROM = 25;

/** @param {number[]} costs All above zero. */
export function needsLogAxis(costs) {
  return Math.max(...costs) > LOG_FROM * Math.min(...costs);
}

/**
 * Ends a log axis just over the highest value, where the next power of ten would waste the room.
 * @param {Scale} whole
 * @param {number} highest
 * @returns {Scale}
 */
export function trimmed(whole, highest) {
  const end = Math.min(1.3 * highest, whole.end);
  const ticks = whole.ticks.filter((tick) => tick <= end);
  return ticks.length < 2 ? whole : { end, ticks, part: (value) => whole.part(value) / whole.part(end) };
}
