import { html } from "../dom.js";
import { contextOf, fill, stroke } from "./surface.js";

/**
 * @import {Palette} from "./surface.js"
 * @typedef {object} Look
 * @property {number} kind The class.
 * @property {number} radius In device pixels.
 * @property {boolean} outlined
 * @property {boolean} wrong
 */

/** @type {WeakMap<Palette, Map<number, HTMLCanvasElement>>} */
const made = new WeakMap();

/**
 * Returns a small picture of a marker. Stamping it is far cheaper than drawing its shape again.
 * @param {Palette} palette
 * @param {Look} look
 */
export function spriteOf(palette, look) {
  const sprites = made.get(palette) ?? new Map();
  made.set(palette, sprites);
  const name = 16 * Math.round(64 * look.radius) + 4 * look.kind + 2 * Number(look.outlined) + Number(look.wrong);
  if (!sprites.has(name)) sprites.set(name, drawSprite(palette, look));
  return /** @type {HTMLCanvasElement} */ (sprites.get(name));
}

/**
 * @param {Palette} palette
 * @param {Look} look
 */
function drawSprite(palette, { kind, radius: r, outlined, wrong }) {
  const half = Math.ceil((kind < 2 ? 1.25 : 1.55) * r);
  const canvas = html("canvas", { width: 2 * half, height: 2 * half });
  const context = Object.assign(contextOf(canvas), { lineCap: "round", lineJoin: "round" });
  context.translate(half, half);
  const shape = shapeOf(kind, r);
  if (wrong) stroke(context, shape, palette.ink, 0.5 * r);
  else if (outlined) stroke(context, shape, palette.paper, 0.4 * r);
  fill(context, shape, palette.classes[kind]);
  if (wrong) {
    const arm = 0.42 * r;
    stroke(
      context,
      new Path2D(`M${-arm} ${-arm}L${arm} ${arm}M${-arm} ${arm}L${arm} ${-arm}`),
      palette.paper,
      0.26 * r,
    );
  }
  return canvas;
}

/**
 * Classes differ in shape as well as colour: square, circle, triangle, diamond.
 * @param {number} kind
 * @param {number} r
 */
export function shapeOf(kind, r) {
  const path = new Path2D();
  if (kind === 0) path.rect(-0.9 * r, -0.9 * r, 1.8 * r, 1.8 * r);
  else if (kind === 1) path.arc(0, 0, r, 0, 2 * Math.PI);
  for (let corner = 0; kind > 1 && corner <= kind; corner++) {
    const angle = (2 * Math.PI * corner) / (kind + 1);
    path.lineTo(1.3 * r * Math.sin(angle), -1.3 * r * Math.cos(angle));
  }
  path.closePath();
  return path;
}
