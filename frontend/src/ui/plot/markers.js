/**
 * @import {Point} from "../../model/types.js"
 * @import {Stamp} from "./collage.js"
 * @import {Sprite} from "./sprites.js"
 * @import {Surface} from "./surface.js"
 */
import { changeDetector } from "../../model/screen.js";
import { Collage } from "./collage.js";
import { makeSprite } from "./sprites.js";
import { contextOf } from "./surface.js";

/** Past this many points, only those that matter keep an outline. */
export const CROWD = 200;

/** A marker's style is its class, plus any of these, plus PALER for each step that its colour fades. */
export const STYLE = { HOLLOW: 4, FAINT: 8, WRONG: 16, OWN: 32, RINGED: 64, HIDDEN: 128, LIT: 256, PALER: 512 };
export const PALEST = 5;
/** A curve's points have no class. They are circles, which the plot's style sheet then makes grey. */
export const CURVE_KIND = 1;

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

/** Draws the points. */
export class Markers {
  /** @type {{body: Sprite, rim?: Sprite}[]} By style. */ #sprites = [];
  #restyled = changeDetector();
  #collage = new Collage(0);
  /** @type {{points: Point[], styles: Uint16Array, stamps: (Stamp | undefined)[]} | undefined} */ #last;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
  }

  /** Some of what was asked for is not on show yet. */
  get isStale() {
    return this.#collage.isStale;
  }

  /**
   * @param {Surface} surface
   * @param {Point[]} points
   * @param {Uint16Array} styles
   * @param {number} [deadline] What is left by then waits for `paint`.
   */
  draw(surface, points, styles, deadline) {
    const side = Math.round(surface.size * devicePixelRatio);
    const size = {
      radius: markerRadius(surface, points.length),
      isCrowd: points.length > CROWD,
      ratio: side / surface.size,
    };
    if (this.#restyled(surface, size.radius, size.isCrowd)) [this.#sprites, this.#last] = [[], undefined];
    if (this.#collage.side !== side) {
      this.#collage = new Collage(side);
      this.canvas.width = this.canvas.height = side;
    }

    const { low, high } = surface;
    const scale = side / (high - low);
    const last = this.#last?.points === points ? this.#last : undefined;
    // Each point has two places here, for its body and its rim.
    const stamps = last?.stamps.slice() ?? [];
    for (let p = 0; p < points.length; p++) {
      const style = styles[p];
      if (style === last?.styles[p]) continue;
      stamps[2 * p] = undefined;
      stamps[2 * p + 1] = undefined;
      if (style & STYLE.HIDDEN) continue;
      this.#sprites[style] ??= spritesOf(surface, style, size);
      const { body, rim } = this.#sprites[style];
      const x = Math.round((points[p].x1 - low) * scale);
      const y = Math.round((high - points[p].x2) * scale);
      // The points that matter more are drawn on top.
      const layer = style & (STYLE.WRONG | STYLE.OWN | STYLE.RINGED | STYLE.LIT);
      stamps[2 * p] = { sprite: body, x, y, layer };
      stamps[2 * p + 1] = rim && { sprite: rim, x, y, layer: layer - 1 };
    }
    this.#last = { points, styles, stamps };
    this.#collage.arrange(stamps);
    this.paint(deadline);
  }

  /** Goes on painting until a deadline, and shows the picture only once it is whole. */
  paint(deadline = Number.POSITIVE_INFINITY) {
    const changed = this.#collage.paint(() => performance.now() < deadline);
    if (!changed) return;
    const [{ pixels, side }, { left, top, right, bottom }] = [this.#collage, changed];
    const image = new ImageData(new Uint8ClampedArray(pixels.buffer), side);
    contextOf(this.canvas).putImageData(image, 0, 0, left, top, right - left, bottom - top);
  }
}

/**
 * One's own points sit on a disc, and the selected one in a dark ring, however full the plot gets.
 * @param {Surface} surface
 * @param {number} style
 * @param {{radius: number, isCrowd: boolean, ratio: number}} size
 */
function spritesOf({ palette, unit }, style, { radius, isCrowd, ratio }) {
  const has = (/** @type {number} */ flag) => (style & flag) !== 0;
  const isLarge = has(STYLE.OWN | STYLE.RINGED);
  const growth = has(STYLE.LIT) || (isCrowd && has(STYLE.WRONG)) ? 1.5 : 1;
  const look = {
    kind: style % 4,
    radius: ratio * (isLarge ? LARGEST * unit : growth * radius),
    outlined: isLarge || !isCrowd,
    wrong: has(STYLE.WRONG),
    hollow: has(STYLE.HOLLOW),
    strength: 1 - Math.floor(style / STYLE.PALER) / PALEST,
    opacity: has(STYLE.FAINT) ? 0.3 : 1,
    ring: isLarge ? { radius: ratio * RING * unit, filled: has(STYLE.OWN), dark: has(STYLE.RINGED) } : undefined,
  };
  if (growth === 1 || isLarge) return { body: makeSprite(palette, look) };
  // Packed wrong points would be all outline, so in a crowd their outlines go beneath them all.
  return { body: makeSprite(palette, { ...look, part: "body" }), rim: makeSprite(palette, { ...look, part: "rim" }) };
}
