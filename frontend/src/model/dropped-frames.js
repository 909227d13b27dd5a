const FRAME_MS = 1000 / 60;
// Each late frame adds ten to the score, and each frame that is on time takes one off.
const LATE = 10;
const MAX_SCORE = 50;

/** Counts dropped frames, to judge whether a device is too slow to draw a moving picture in full. */
export class DroppedFrames {
  #score = 0;
  /** Some projectors, and phones that are saving power, show only 30 frames a second. */
  #displayGap = 2 * FRAME_MS;

  get areTooMany() {
    return this.#score >= MAX_SCORE;
  }

  /** @param {number} gap Between two frames of an animation. */
  note(gap) {
    this.#displayGap = Math.max(Math.min(this.#displayGap, gap), FRAME_MS);
    // Drawing less makes frames prompt again, so counting those would switch back and forth.
    if (this.areTooMany) return;
    this.#score = Math.max(this.#score + (gap > this.#displayGap + FRAME_MS / 2 ? LATE : -1), 0);
  }

  /** Gives the next run another chance, though a short one. */
  rest() {
    this.#score = Math.min(this.#score, MAX_SCORE - 2 * LATE);
  }
}
