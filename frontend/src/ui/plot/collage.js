/** @import {Sprite} from "./sprites.js" */
import { over } from "./sprites.js";

/**
 * @typedef {{sprite: Sprite, x: number, y: number, layer: number}} Stamp Centred on a pixel. Higher layers go on top.
 * @typedef {{left: number, top: number, right: number, bottom: number}} Patch
 */

// Each patch looks at every stamp, so past this many it is quicker to start again.
const MAX_PATCHES = 96;
// Starting again is split up, so that it can be spread over several frames.
const BANDS = 12;

/** A square picture of sprites, which repaints only where one has come, gone or changed. */
export class Collage {
  /** @type {(Stamp | undefined)[]} */ #stamps = [];
  /** @type {Patch[]} Those yet to be painted. */ #stale = [];
  /** @type {Patch | undefined} Around those painted since the picture was last whole. */ #painted;

  /** @param {number} side */
  constructor(side) {
    this.side = side;
    this.pixels = new Uint32Array(side * side);
  }

  get isStale() {
    return this.#stale.length > 0;
  }

  /** @param {(Stamp | undefined)[]} stamps Each is compared with the one that was at its index, so gaps save work. */
  arrange(stamps) {
    const { side } = this;
    this.#stale.push(...this.#differences(stamps));
    this.#stamps = stamps;
    if (this.#stale.length <= MAX_PATCHES) return;
    const edge = (/** @type {number} */ k) => Math.round((k * side) / BANDS);
    this.#stale = Array.from({ length: BANDS }, (_, k) => ({
      left: 0,
      top: edge(k),
      right: side,
      bottom: edge(k + 1),
    }));
  }

  /**
   * Paints for as long as there is time. If that makes the picture whole, it returns the part that has changed.
   * @param {() => boolean} hasTime
   */
  paint(hasTime) {
    while (this.isStale) {
      if (!hasTime()) return undefined;
      const patch = /** @type {Patch} */ (this.#stale.pop());
      for (let row = patch.top; row < patch.bottom; row++)
        this.pixels.fill(0, row * this.side + patch.left, row * this.side + patch.right);
      for (const stamp of touching(this.#stamps, patch).sort((one, other) => one.layer - other.layer))
        this.#copy(stamp, patch);
      this.#painted = around(patch, this.#painted);
    }
    const painted = this.#painted;
    this.#painted = undefined;
    return painted;
  }

  /**
   * @param {(Stamp | undefined)[]} stamps
   * @returns {Patch[]}
   */
  #differences(stamps) {
    const changed = [];
    for (let k = 0; k < Math.max(stamps.length, this.#stamps.length); k++) {
      const was = this.#stamps[k];
      const is = stamps[k];
      if (was === is) continue;
      if (was && is && was.x === is.x && was.y === is.y) {
        if (was.sprite !== is.sprite || was.layer !== is.layer)
          changed.push(was.sprite.half > is.sprite.half ? was : is);
      } else {
        if (was) changed.push(was);
        if (is) changed.push(is);
      }
      if (changed.length > MAX_PATCHES) break;
    }
    const inside = (/** @type {number} */ at) => Math.min(Math.max(at, 0), this.side);
    return changed.map(({ sprite: { half }, x, y }) => ({
      left: inside(x - half),
      top: inside(y - half),
      right: inside(x + half),
      bottom: inside(y + half),
    }));
  }

  /**
   * @param {Stamp} stamp
   * @param {Patch} patch
   */
  #copy({ sprite: { half, pixels: source }, x, y }, patch) {
    const { pixels, side } = this;
    const left = Math.max(x - half, patch.left);
    const right = Math.min(x + half, patch.right);
    const bottom = Math.min(y + half, patch.bottom);
    for (let row = Math.max(y - half, patch.top); row < bottom; row++) {
      let from = (row - y + half) * 2 * half + left - x + half;
      for (let to = row * side + left, end = row * side + right; to < end; to++) {
        const pixel = source[from++] | 0;
        if (pixel !== 0) pixels[to] = over(pixel, pixels[to] | 0);
      }
    }
  }
}

/** @type {(one: Patch, other?: Patch) => Patch} */
const around = (one, other = one) => ({
  left: Math.min(one.left, other.left),
  top: Math.min(one.top, other.top),
  right: Math.max(one.right, other.right),
  bottom: Math.max(one.bottom, other.bottom),
});

/**
 * @param {(Stamp | undefined)[]} stamps
 * @param {Patch} patch
 */
function touching(stamps, { left, top, right, bottom }) {
  const found = [];
  for (let k = 0; k < stamps.length; k++) {
    const stamp = stamps[k];
    if (stamp === undefined) continue;
    const { x, y } = stamp;
    const { half } = stamp.sprite;
    if (x + half > left && x - half < right && y + half > top && y - half < bottom) found.push(stamp);
  }
  return found;
}
