/** @import {Answer, Command} from "../model/types.js" */

/**
 * Returns a way to send a stream of commands, such as a drag's, of which only the
 * latest matters. One is under way at a time, and those overtaken are never sent.
 * @param {(command: Command) => Promise<Answer>} send
 * @param {() => void} [onIdle]
 */
export function latestOnly(send, onIdle) {
  /** @type {Command | undefined} */
  let waiting;
  const stream = {
    busy: false,
    /** @param {Command} command */
    async send(command) {
      waiting = command;
      if (stream.busy) return;
      stream.busy = true;
      while (waiting) {
        const next = waiting;
        waiting = undefined;
        await send(next);
      }
      stream.busy = false;
      onIdle?.();
    },
  };
  return stream;
}
