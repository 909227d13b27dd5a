/** @import {Block, Words} from "./protocol.js" */

/**
 * Returns all the runs of some blocks, in the order in which they are read.
 * @param {(Block | Words)[]} parts
 * @returns {Words[]}
 */
export function runsIn(parts) {
  return parts.flatMap((part) => ("kind" in part ? [...part.runs, ...runsIn(part.blocks ?? [])] : part));
}
