/**
 * @import {Point} from "../model/types.js"
 * @import {Sprite} from "./sprites.js"
 * @import {Surface} from "./surface.js"
 */
import { makeSprite, stamp } from "./sprites.js";
import { contextOf } from "./surface.js";

/** Past this many points, only those that matter keep an outline. */
export const CROWD = 200;

/** A marker's style is its class, plus any of these, plus PALER for each step that its colour fades. */
export const STYLE = { HOLLOW: 4, FAINT: 8, WRONG: 16, OWN: 32, RINGED: 64, HIDDEN: 128, PALER: 256 };
export const PALEST = 5;

const LARGEST = 7;
const RING = 13;

/**
 * Markers shrink as they multiply, in steps, so that one more point seldom changes them all.
 * @param {Surface} surface
 * @param {number} count
 */
export function markerRadius({ unit }, count) {
  return (unit * Math.round(4 * Math.min(Math.max(LARGEST * (30 / Math.max(count, 1)) ** 0.28, 2), LARGEST))) / 4;
}

/** Draws the points, when they or their styles have changed. */
export class Markers {
  /** @type {{surface?: Surface, size?: string, points?: Point[], styles?: Uint16Array}} */ #drawn = {};
  /** @type {Sprite[]} By style. */ #sprites = [];
  #image = new ImageData(1, 1);

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
  }

  /**
   * @param {Surface} surface
   * @param {Point[]} points
   * @param {Uint16Array} styles
   */
  draw(surface, points, styles) {
    const last = this.#drawn;
    if (last.surface === surface && last.points === points && last.styles?.every((style, p) => style === styles[p]))
      return;
    const side = Math.round(surface.size * devicePixelRatio);
    const [radius, isCrowd] = [markerRadius(surface, points.length), points.length > CROWD];
    this.#drawn = { surface, size: `${radius} ${isCrowd}`, points, styles };
    if (last.surface !== surface || last.size !== this.#drawn.size) this.#sprites = [];
    if (this.#image.width !== side) {
      this.#image = new ImageData(side, side);
      this.canvas.width = this.canvas.height = side;
    }

    const picture = new Uint32Array(this.#image.data.buffer).fill(0);
    const { low, high } = surface;
    const scale = side / (high - low);
    // Those that matter more go on top.
    for (let layer = 0; layer < 4; layer++) {
      for (let p = 0; p < points.length; p++) {
        const style = styles[p];
        if (32 - Math.clz32((style % STYLE.PALER) >> 4) !== layer) continue;
        this.#sprites[style] ??= spriteOf(surface, style, { radius, isCrowd, ratio: side / surface.size });
        stamp(
          picture,
          side,
          this.#sprites[style],
          Math.round((points[p].x1 - low) * scale),
          Math.round((high - points[p].x2) * scale),
        );
      }
    }
    contextOf(this.canvas).putImageData(this.#image, 0, 0);
  }
}

/**
 * One's own points sit on a disc, and the selected one in a dark ring, however full the plot gets.
 * @param {Surface} surface
 * @param {number} style
 * @param {{radius: number, isCrowd: boolean, ratio: number}} size
 */
function spriteOf({ palette, unit }, style, { radius, isCrowd, ratio }) {
  const has = (/** @type {number} */ flag) => (style & flag) !== 0;
  const isLarge = has(STYLE.OWN | STYLE.RINGED);
  const growth = isCrowd && has(STYLE.WRONG) ? 1.5 : 1;
  return makeSprite(palette, {
    kind: style % 4,
    radius: ratio * (isLarge ? LARGEST * unit : growth * radius),
    outlined: isLarge || !isCrowd,
    wrong: has(STYLE.WRONG),
    hollow: has(STYLE.HOLLOW),
    strength: 1 - Math.floor(style / STYLE.PALER) / PALEST,
    opacity: has(STYLE.FAINT) ? 0.35 : 1,
    ring: isLarge ? { radius: ratio * RING * unit, filled: has(STYLE.OWN), dark: has(STYLE.RINGED) } : undefined,
  });
}
