/** @import {State, Update} from "../model/types.js" */
import { apply } from "../model/state.js";

// A seek applies at most this many updates, starting from a state kept earlier.
const KEEP_EVERY = 200;

/** A room's updates, and the state after any one of them. */
export class Recording {
  /** @type {State[]} */ #kept = [];

  /** @param {string} text The recording file. */
  constructor(text) {
    /** @type {Update[]} */
    this.updates = text
      .trim()
      .split("\n")
      .slice(1)
      .map((line) => JSON.parse(line));
    /** @type {State | undefined} */
    let state;
    this.updates.forEach((update, index) => {
      state = apply(state, update);
      if (index % KEEP_EVERY === 0) this.#kept.push(state);
    });
  }

  /** @param {number} index */
  stateAt(index) {
    const kept = Math.floor(index / KEEP_EVERY);
    return this.updates.slice(kept * KEEP_EVERY + 1, index + 1).reduce(apply, this.#kept[kept]);
  }
}
