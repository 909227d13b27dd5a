/** @import {Line} from "../model/types.js" */

const LONGEST_DELAY_MS = 250;
/** A crowded server sends frames in long bunches. An edit or an answer waits behind only this much of one. */
const EDIT_DELAY_MS = 100;

/**
 * Frames arrive in bunches, because the hub batches them and Wi-Fi delays them. This hands
 * lines on in order, with the frames spaced as the server made them.
 */
export class Playout {
  /** @type {{line: Line, due: number}[]} */ #queue = [];
  /** The shortest delay seen lately, which includes the gap between the two clocks. */
  #quickest = Number.POSITIVE_INFINITY;
  #delay = 0;
  /** The part of that delay that is the network's doing. */
  #lateness = 0;
  #running = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */ #timer;

  /** @param {(line: Line) => void} deliver */
  constructor(deliver) {
    this.deliver = deliver;
  }

  /** @param {Line[]} lines One message. */
  push(lines) {
    const now = performance.now();
    const times = lines.flatMap(({ t, snapshot }) => (t === undefined || snapshot ? [] : t));
    if (times.length > 0) this.#learn(now - times[0], now - times[times.length - 1]);
    for (const line of lines) {
      const paced = this.#running && line.t !== undefined && !line.snapshot;
      this.#queue.push({ line, due: paced ? Number(line.t) + this.#quickest + this.#delay : 0 });
      if (line.ack || line.put || line.removed) {
        for (const each of this.#queue) each.due = Math.min(each.due, now + EDIT_DELAY_MS + this.#lateness);
      }
      this.#running = line.run?.running ?? this.#running;
    }
    this.#drain();
  }

  /**
   * @param {number} slowest
   * @param {number} quickest
   */
  #learn(slowest, quickest) {
    const clockJumped = quickest - this.#quickest > 4 * LONGEST_DELAY_MS;
    // The figures creep back, so that one odd message is forgotten.
    this.#quickest = clockJumped ? quickest : Math.min(this.#quickest + 0.2, quickest);
    this.#delay = Math.min(Math.max(this.#delay * 0.98, slowest - this.#quickest), LONGEST_DELAY_MS);
    this.#lateness = Math.max(this.#lateness * 0.98, quickest - this.#quickest);
  }

  #drain = () => {
    clearTimeout(this.#timer);
    const now = performance.now();
    const waiting = this.#queue.findIndex(({ due }) => due > now && due <= now + LONGEST_DELAY_MS);
    for (const { line } of this.#queue.splice(0, waiting < 0 ? this.#queue.length : waiting)) this.deliver(line);
    if (this.#queue.length > 0) this.#timer = setTimeout(this.#drain, this.#queue[0].due - now);
  };
}
