/** @import {Experiment} from "../../model/protocol.js" */

import { unpack } from "../../model/state.js";

/** In the order of protocol.Outcome. */
const OUTCOMES = /** @type {const} */ (["finished", "uneven", "training", "diverged", "untrained"]);
const HEAD_BYTES = 7;

/**
 * @typedef {object} Dot One student's result.
 * @property {number} student
 * @property {(typeof OUTCOMES)[number]} outcome
 * @property {number} cost
 * @property {number} testCost
 * @property {number[]} groups Its place among the groups of each axis, or a number past their end if it has none.
 */

/**
 * @param {Experiment} experiment
 * @returns {Dot[]}
 */
export function readDots({ dots, axes }) {
  const view = unpack(dots);
  const bytes = new Uint8Array(view.buffer);
  const costAt = (/** @type {number} */ at) =>
    new Float32Array(Uint32Array.of(view.getUint16(at, true) << 16).buffer)[0];
  const [varied = 0] = bytes;
  return Array.from({ length: (bytes.length - 1) / (HEAD_BYTES + varied) }, (_, k) => {
    const at = 1 + k * (HEAD_BYTES + varied);
    return {
      student: view.getUint16(at, true),
      outcome: OUTCOMES[bytes[at + 2]],
      cost: costAt(at + 3),
      testCost: costAt(at + 5),
      groups: axes.map((_, axis) => (axis < varied ? bytes[at + HEAD_BYTES + axis] : 0)),
    };
  });
}
