const FRAME_MS = 1000 / 60;
// Each late frame adds ten to the arrears, and each prompt one takes one off.
const LATE = 10;
const MOST_ARREARS = 50;

/** Judges whether a device is too slow to draw a moving picture in full. */
export class Strain {
  #arrears = 0;
  /** Some projectors, and phones that are saving power, show only 30 frames a second. */
  #displayGap = 2 * FRAME_MS;

  get isTooMuch() {
    return this.#arrears >= MOST_ARREARS;
  }

  /** @param {number} gap Between two frames of an animation. */
  note(gap) {
    this.#displayGap = Math.max(Math.min(this.#displayGap, gap), FRAME_MS);
    if (this.isTooMuch) return; // or drawing less would end the strain, and the picture would flicker
    this.#arrears = Math.max(this.#arrears + (gap > this.#displayGap + FRAME_MS / 2 ? LATE : -1), 0);
  }

  /** Gives the next run another chance, though a short one. */
  rest() {
    this.#arrears = Math.min(this.#arrears, MOST_ARREARS - 2 * LATE);
  }
}
