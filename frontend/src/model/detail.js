/**
 * @typedef {object} Detail How much of a moving picture is drawn. A still one is always drawn in full.
 * @property {number} level Its place in DETAILS. At 0 there are no trails or faint contours.
 * @property {number} [ratio] The most pixels that lines get for each CSS pixel. Without it, the canvas draws them as it does when still.
 * @property {number} side How many values across the field of a small network has.
 * @property {number} turns The slower views are drawn once in this many frames.
 * @property {number} [load] It is tried only if the level below takes less than this share of the time to draw.
 * The browser's own part, which cannot be timed, takes about as much again.
 */

/** @type {Detail[]} */
export const DETAILS = [
  { level: 0, ratio: 1, side: 33, turns: 12 },
  { level: 1, ratio: 1, side: 41, turns: 12, load: 0.3 },
  { level: 2, ratio: 1.5, side: 41, turns: 12, load: 0.27 },
  { level: 3, ratio: 2, side: 51, turns: 8, load: 0.24 },
  { level: 4, side: 61, turns: 4, load: 0.15 },
];

const FRAME_MS = 1000 / 60;
// In a spell of this many frames, each view has had its turn.
const SPELL = 12;
const TOO_MANY_LATE = 3;
// A device with this much to spare need not wait out a spell.
const EASY = 0.1;
const TOO_BUSY = 0.6;
// About a minute.
const LONGEST_WAIT = 300;

/** Finds the most detail that a device can draw in every frame. It starts low, because code is slowest when it first runs. */
export class Governor {
  detail = DETAILS[0];
  /** Some projectors, and phones that are saving power, show only 30 frames a second. */
  #displayGap = 2 * FRAME_MS;
  #spell = { frames: 0, late: 0, busy: 0 };
  #spellsHeld = 0;
  /** How many spells pass before each level is tried. A failure lengthens that, or the picture would switch back and forth. */
  #waits = DETAILS.map(() => 1);

  /**
   * @param {number} gap Between two frames of an animation.
   * @param {number} busy How long the views took to draw the second.
   */
  note(gap, busy) {
    const [spell, { level }] = [this.#spell, this.detail];
    this.#displayGap = Math.max(Math.min(this.#displayGap, gap), FRAME_MS);
    if (gap > this.#displayGap + FRAME_MS / 2) spell.late++;
    // One long pause says little about the next frame.
    spell.busy += Math.min(busy / FRAME_MS, 2);
    const load = spell.busy / ++spell.frames;
    const isPlain = spell.late >= TOO_MANY_LATE || (spell.frames >= SPELL / 2 && load < EASY);
    if (spell.frames < SPELL && !isPlain) return;

    this.#spell = { frames: 0, late: 0, busy: 0 };
    const above = DETAILS[level + 1];
    if (++this.#spellsHeld > LONGEST_WAIT / 10) this.#waits[level] = 1;
    if (level > 0 && (spell.late >= TOO_MANY_LATE || load > TOO_BUSY)) {
      this.#waits[level] = Math.min(5 * this.#waits[level], LONGEST_WAIT);
      [this.detail, this.#spellsHeld] = [DETAILS[level - 1], 0];
    } else if (spell.late === 0 && load < Number(above?.load) && this.#spellsHeld >= this.#waits[level + 1]) {
      [this.detail, this.#spellsHeld] = [above, 0];
    }
  }
}
