/**
 * Reads a roll, which the server has worked out, and says which moment of it is due.
 * @import {Roll, RollClock} from "../../model/protocol.js"
 */

import { ROLL_SCALE } from "../../model/protocol.js";
import { unpack } from "../../model/state.js";

/**
 * @typedef {object} Path One ball's way down.
 * @property {number} id
 * @property {number} valley An index, or else a value of ENDED.
 * @property {boolean} hasArrived
 * @property {number} cost Where it ended.
 * @property {{epoch: number, x: number, y: number}[]} corners In the weights' own units.
 */

/** How a ball ended, if not in a listed valley. */
export const ENDED = { outside: -1, diverged: -2, flat: -3, elsewhere: -4 };

/**
 * Unpacks what BallPath.MarshalText has packed.
 * @param {Roll} roll
 * @returns {Path[]}
 */
export function readPaths({ paths, x: [left, right], y: [bottom, top] }) {
  return paths.map((packed) => {
    const bytes = unpack(packed);
    const [id, valley, arrived, ...steps] = signedVarints(new Uint8Array(bytes.buffer, 4));
    const corners = [];
    for (let [k, epoch, x, y] = [0, 0, 0, 0]; k < steps.length; k += 3) {
      [epoch, x, y] = [epoch + steps[k], x + steps[k + 1], y + steps[k + 2]];
      corners.push({
        epoch,
        x: left + ((right - left) * x) / ROLL_SCALE,
        y: bottom + ((top - bottom) * y) / ROLL_SCALE,
      });
    }
    return { id, valley, hasArrived: arrived !== 0, cost: bytes.getFloat32(0, true), corners };
  });
}

/** @param {Uint8Array} bytes */
function signedVarints(bytes) {
  const numbers = [];
  let [value, shift] = [0, 0];
  for (const byte of bytes) {
    value |= (byte & 127) << shift;
    shift += 7;
    if (byte > 127) continue;
    numbers.push((value >>> 1) ^ -(value & 1));
    value = shift = 0;
  }
  return numbers;
}

/**
 * Returns how many milliseconds of a roll have been played.
 * @param {Roll} roll
 * @param {RollClock | undefined} clock
 * @param {number} roomTime
 */
export function elapsedOf({ duration }, { elapsed, since = 0, running } = { elapsed: 0 }, roomTime) {
  return Math.min(elapsed + (running && since ? Math.max(roomTime - since, 0) : 0), duration);
}

/**
 * Returns the epoch that is due after so many milliseconds. It has a fraction, for the way to the next.
 * @param {Roll} roll
 * @param {number} elapsed
 */
export function epochAt({ from, epochs, duration, pace }, elapsed) {
  return from + (epochs - from) * (Math.max(elapsed, 0) / duration) ** pace;
}

/** @param {number} valley */
export function letterOf(valley) {
  return "ABCDE"[valley];
}

/**
 * Names the colour of the balls that ended so. It is a value of `data-ended`, and the end of a custom property's name.
 * @param {number} valley
 */
export function tintOf(valley) {
  if (valley >= 0) return `valley-${valley}`;
  return valley === ENDED.outside || valley === ENDED.diverged ? "lost" : "other";
}
