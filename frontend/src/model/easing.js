const FRAME_MS = 300;
const JUMP_MS = 600;

/** Moves the drawn weights smoothly to each new set, and then exactly onto it. */
export class Easing {
  /** @type {Float32Array} */
  #from = new Float32Array();
  #target = this.#from;
  #current = this.#from;
  #start = 0;
  #duration = 0;

  /**
   * @param {Float32Array} target
   * @param {{smoothly: boolean, running: boolean}} manner
   * @param {number} now
   */
  toward(target, { smoothly, running }, now) {
    const longest = running ? FRAME_MS : JUMP_MS;
    if (target !== this.#target) {
      // In a stream of changes, each takes as long as they are apart. A run allows for the next being a frame late.
      const gap = now - this.#start + (running ? 17 : 0);
      this.#duration = smoothly && target.length === this.#current.length ? Math.min(gap, longest) : 0;
      [this.#from, this.#target, this.#start] = [this.#current, target, now];
    }
    // One display frame ahead, so that the picture moves in the frame that brings the news.
    const elapsed = (now - this.#start + 16) / this.#duration;
    const part = this.#duration === JUMP_MS ? 1 - (1 - elapsed) ** 2 : elapsed;
    this.#current = elapsed >= 1 ? target : target.map((w, k) => this.#from[k] + (w - this.#from[k]) * part);
    return this.#current;
  }
}
