/**
 * @import {Answer, Command} from "../model/protocol.js"
 */

import { wait } from "./wait.js";

/**
 * Returns a way to send a stream of commands, such as a drag's, of which only the
 * latest matters. One is under way at a time, and those overtaken are never sent.
 * @param {(command: Command) => Promise<Answer>} send
 * @param {() => void} [onIdle]
 * @param {number} [gapMs] The least time from one command to the next.
 */
export function latestOnly(send, onIdle, gapMs) {
  /** @type {Command[]} */
  let waiting = [];
  const stream = {
    busy: false,
    /** @param {...Command} commands They replace any that are waiting. */
    async send(...commands) {
      waiting = commands;
      if (stream.busy) return;
      stream.busy = true;
      for (let next = waiting.shift(); next; next = waiting.shift())
        await Promise.all([send(next), gapMs && wait(gapMs)]);
      stream.busy = false;
      onIdle?.();
    },
  };
  return stream;
}
