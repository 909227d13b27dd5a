/**
 * @import {Screen} from "../../model/screen.js"
 * @import {State} from "../../model/types.js"
 */

const LONGEST_HOLD_MS = 60;

/**
 * Passes a player's states on to the screen, but gives the sound a head start after a seek. Loading a segment takes
 * a few short tasks, which would otherwise queue behind the new picture. The rest of its start then runs beside the drawing.
 */
export class HeadStart {
  #screen;
  /** @type {State | undefined} */ #held;
  /** @type {ReturnType<typeof setTimeout> | undefined} */ #timer;

  /** @param {Screen} screen */
  constructor(screen) {
    this.#screen = screen;
  }

  /**
   * @param {State} state
   * @param {{jumped: boolean, isHeard: boolean}} manner `isHeard` says that the player is playing sound there.
   */
  show(state, { jumped, isHeard }) {
    if (!this.#held && !(jumped && isHeard)) {
      this.#screen.change({ state, jumped: jumped || this.#screen.jumped });
      return;
    }
    this.#held = state;
    this.#timer ??= setTimeout(this.end, LONGEST_HOLD_MS);
    if (!isHeard) this.end();
  }

  /** Call this when the sound has started. */
  end = () => {
    clearTimeout(this.#timer);
    if (this.#held) this.#screen.change({ state: this.#held, jumped: true });
    this.#held = this.#timer = undefined;
  };
}
