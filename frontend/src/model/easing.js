const JUMP_MS = 450;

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
   * @param {"frames" | "jump" | "none"} manner Between frames it takes as long as they are apart.
   * @param {number} now
   */
  toward(target, manner, now) {
    if (target !== this.#target) {
      const durations = { frames: Math.min(now - this.#start, 300), jump: JUMP_MS, none: 0 };
      this.#duration = target.length === this.#current.length ? durations[manner] : 0;
      [this.#from, this.#target, this.#start] = [this.#current, target, now];
    }
    // One display frame ahead, so that the picture moves in the frame that brings the news.
    const elapsed = (now - this.#start + 16) / this.#duration;
    const part = this.#duration === JUMP_MS ? 1 - (1 - elapsed) ** 2 : elapsed;
    this.#current = elapsed >= 1 ? target : target.map((w, k) => this.#from[k] + (w - this.#from[k]) * part);
    return this.#current;
  }
}
