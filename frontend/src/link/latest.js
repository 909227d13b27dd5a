/**
 * @import {Answer, Command} from "../model/protocol.js"
 */

/**
 * Returns a way to send a stream of commands, such as a drag's, of which only the
 * latest matters. One is under way at a time, and those overtaken are never sent.
 * @param {(command: Command) => Promise<Answer>} send
 * @param {() => void} [onIdle]
 */
export function latestOnly(send, onIdle) {
  /** @type {Command[]} */
  let waiting = [];
  const stream = {
    busy: false,
    /** @param {...Command} commands They replace any that are waiting. */
    async send(...commands) {
      waiting = commands;
      if (stream.busy) return;
      stream.busy = true;
      for (let next = waiting.shift(); next; next = waiting.shift()) await send(next);
      stream.busy = false;
      onIdle?.();
    },
  };
  return stream;
}
