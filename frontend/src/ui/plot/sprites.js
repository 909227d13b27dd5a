/**
 * Small pictures of markers, as raw pixels. Copying those is several times faster than
 * asking a canvas to draw each of 1,500 points.
 * @import {Palette} from "./surface.js"
 */

/**
 * @typedef {object} Look
 * @property {number} kind The class.
 * @property {number} radius In device pixels, as is the ring's.
 * @property {boolean} outlined
 * @property {boolean} wrong
 * @property {boolean} hollow
 * @property {number} strength Of its colour, from 0 to 1.
 * @property {number} opacity
 * @property {"body" | "rim"} [part] Only this, and not the whole.
 * @property {{radius: number, filled: boolean, dark: boolean}} [ring]
 *
 * @typedef {{half: number, pixels: Uint32Array}} Sprite
 * @typedef {[distance: (x: number, y: number) => number, colour: string, alpha: number]} PaintLayer It covers where the distance is below 0.
 */

/**
 * Classes differ in shape as well as colour: square, circle, triangle, diamond.
 * @type {((x: number, y: number, r: number) => number)[]}
 */
const DISTANCES = [
  (x, y, r) => Math.max(Math.abs(x), Math.abs(y)) - 0.9 * r,
  (x, y, r) => Math.hypot(x, y) - r,
  (x, y, r) => Math.max(y - 0.65 * r, 0.866 * Math.abs(x) - y / 2 - 0.65 * r, Math.hypot(x, y) - 1.2 * r),
  (x, y, r) => (Math.abs(x) + Math.abs(y) - 1.25 * r) * Math.SQRT1_2,
];

/** @param {string} colour As #rrggbb. */
export function channelsOf(colour) {
  return [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16));
}

/**
 * Returns a pixel of a colour, with no alpha.
 * @param {string} colour As #rrggbb.
 */
export function codeOf(colour) {
  const code = Number.parseInt(colour.slice(1, 7), 16);
  return ((code & 0xff) << 16) | (code & 0xff00) | (code >> 16);
}

/**
 * @param {Palette} palette
 * @param {Look} look
 * @returns {PaintLayer[]}
 */
function paintLayersOf({ paper, ink, classes }, { kind, radius: r, outlined, wrong, hollow, strength, ring, part }) {
  const grown = (/** @type {number} */ by) => (/** @type {number} */ x, /** @type {number} */ y) =>
    DISTANCES[kind](x, y, r) - by * r;
  /** @type {PaintLayer[]} */
  const layers = [];
  if (ring) {
    /** @type {(width: number) => PaintLayer[0]} */
    const band = (width) => (x, y) => Math.abs(Math.hypot(x, y) - ring.radius) - (width * ring.radius) / 26;
    if (ring.filled) layers.push([(x, y) => Math.hypot(x, y) - ring.radius, paper, 0.9]);
    if (ring.dark) layers.push([band(5), paper, 1], [band(2.5), ink, 1]);
    else layers.push([band(2), classes[kind], 1]);
  }
  if ((wrong || outlined) && part !== "body") layers.push([grown(wrong ? 0.25 : 0.2), wrong ? ink : paper, 1]);
  if (part === "rim") return layers;
  layers.push([grown(0), classes[kind], hollow ? Math.max(strength, 0.3) : 1]);
  if (hollow) layers.push([grown(-0.38), paper, 1]);
  else if (strength < 1) layers.push([grown(-0.15), paper, 1 - strength]);
  if (wrong) {
    /** @type {PaintLayer[0]} */
    const cross = (x, y) =>
      Math.max(Math.abs(Math.abs(x) - Math.abs(y)) * Math.SQRT1_2 - 0.13 * r, Math.hypot(x, y) - 0.7 * r);
    layers.push([cross, hollow ? ink : paper, 1]);
  }
  return layers;
}

/**
 * @param {Palette} palette
 * @param {Look} look
 * @returns {Sprite}
 */
export function makeSprite(palette, look) {
  const half = Math.ceil(look.ring ? 1.2 * look.ring.radius : (look.kind < 2 ? 1.25 : 1.6) * look.radius);
  const pixels = new Uint32Array(4 * half * half);
  for (const [distance, colour, alpha] of paintLayersOf(palette, look)) {
    const code = codeOf(colour);
    for (let p = 0; p < pixels.length; p++) {
      const cover = Math.min(0.5 - distance((p % (2 * half)) + 0.5 - half, Math.floor(p / (2 * half)) + 0.5 - half), 1);
      if (cover > 0) pixels[p] = over((Math.round(255 * cover * alpha) << 24) | code, pixels[p]);
    }
  }
  return { half, pixels: pixels.map((pixel) => (pixel & 0xffffff) | (((pixel >>> 24) * look.opacity) << 24)) };
}

/**
 * Lays one pixel over another. Each is alpha, blue, green and red, from the high byte down.
 * @param {number} top
 * @param {number} bottom
 */
export function over(top, bottom) {
  const alpha = top >>> 24;
  if (alpha === 255 || bottom === 0) return top;
  const total = alpha + ((((bottom >>> 24) * (255 - alpha)) / 255) | 0);
  const share = ((alpha << 8) / total) | 0;
  const redBlue = (Math.imul(top & 0xff00ff, share) + Math.imul(bottom & 0xff00ff, 256 - share)) >>> 8;
  const green = ((top & 0xff00) * share + (bottom & 0xff00) * (256 - share)) >>> 8;
  return (total << 24) | (redBlue & 0xff00ff) | (green & 0xff00);
}
