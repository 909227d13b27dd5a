/** @import {Surface} from "./surface.js" */
import { fill, hairline, stroke } from "./surface.js";

/**
 * @typedef {{a: number, b: number, c: number}} Line
 * @typedef {object} Chord The part of a line that crosses the plot, in pixels.
 * @property {[number, number]} from
 * @property {[number, number]} to
 * @property {[number, number]} normal Of length 1, towards the positive side.
 */

const TRAIL_MS = 900;
const TRAIL_GAP_MS = 90;

/**
 * @param {Line} line
 * @param {Surface} surface
 * @returns {Chord | undefined}
 */
export function chordOf({ a, b, c }, { size, low, high }) {
  const length = Math.hypot(a, b);
  const [nx, ny] = [a / length, -b / length];
  const middle = (low + high) / 2;
  const offset = ((-((a + b) * middle + c) / length) * size) / (high - low);
  const [x, y] = [size / 2 + nx * offset, size / 2 + ny * offset];
  // Along the line from (x, y): the stretch inside both pairs of edges.
  const across = [-x / -ny, (size - x) / -ny].sort((p, q) => p - q);
  const down = [-y / nx, (size - y) / nx].sort((p, q) => p - q);
  const [first, last] = [Math.max(across[0], down[0]), Math.min(across[1], down[1])];
  if (!(first < last)) return undefined;
  return { from: [x - ny * first, y + nx * first], to: [x - ny * last, y + nx * last], normal: [nx, ny] };
}

/**
 * Returns how far a pixel lies on a line's positive side.
 * @param {Chord} chord
 * @param {number} x
 * @param {number} y
 */
export function offsetFrom({ from, normal }, x, y) {
  return (x - from[0]) * normal[0] + (y - from[1]) * normal[1];
}

/** @param {Chord} chord */
function pathOf({ from, to }) {
  const path = new Path2D();
  path.moveTo(...from);
  path.lineTo(...to);
  return path;
}

/**
 * Returns where line j's number sits: well out, where points seldom are, but clear of the corners.
 * @param {Chord} chord
 * @param {number} j
 * @param {Surface} surface
 * @returns {[number, number]}
 */
export function badgeOf(chord, j, { size, em }) {
  const [nx, ny] = chord.normal;
  const offset = -offsetFrom(chord, size / 2, size / 2);
  // Lines often run side by side, so the numbers take turns at the two ends, and then move inwards.
  const radius = size / 2 - em * (1.2 + 1.5 * Math.floor(j / 2));
  const along = Math.sqrt(Math.max(radius ** 2 - offset ** 2, 0)) * (j % 2 === 0 ? 1 : -1);
  return [size / 2 + nx * offset + ny * along, size / 2 + ny * offset - nx * along];
}

/**
 * Draws each neuron's dashed line, its number, and an arrow to its positive side.
 * @param {CanvasRenderingContext2D} context
 * @param {Surface} surface
 * @param {(Chord | undefined)[]} chords
 * @param {{lit?: number, isOverloaded?: boolean}} manner The neuron to pick out, and whether to save work with hairlines.
 */
export function drawLines(context, surface, chords, { lit, isOverloaded }) {
  const { unit, em, palette } = surface;
  /** @type {typeof stroke} */
  const trace = isOverloaded
    ? (_, path, colour, width, alpha = 1) => hairline(context, path, colour, width * alpha)
    : stroke;
  chords.forEach((chord, j) => {
    if (!chord) return;
    const colour = palette.neurons[j];
    const alpha = lit === undefined || lit === j ? 1 : 0.25;
    context.setLineDash([6 * unit, 6 * unit]);
    trace(context, pathOf(chord), colour, (lit === j ? 3 : 1.5) * unit, alpha);
    context.setLineDash([]);

    const [x, y] = badgeOf(chord, j, surface);
    const [nx, ny] = chord.normal;
    /** @type {(out: number, aside: number) => [number, number]} */
    const at = (out, aside) => [x + (nx * out - ny * aside) * em, y + (ny * out + nx * aside) * em];
    const arrow = new Path2D();
    arrow.moveTo(...at(0.7, 0));
    arrow.lineTo(...at(1.8, 0));
    arrow.moveTo(...at(1.4, -0.32));
    arrow.lineTo(...at(1.8, 0));
    arrow.lineTo(...at(1.4, 0.32));
    trace(context, arrow, colour, 1.7 * unit, alpha);
    drawBadge(context, surface, { j, at: [x, y], colour, alpha }, trace);
  });
}

/**
 * Draws neuron j's number in a ring.
 * @param {CanvasRenderingContext2D} context
 * @param {Surface} surface
 * @param {{j: number, at: number[], colour: string, alpha: number}} badge
 * @param {typeof stroke} [trace]
 */
export function drawBadge(context, { unit, em, palette }, { j, at: [x, y], colour, alpha }, trace = stroke) {
  const ring = new Path2D();
  ring.arc(x, y, 0.68 * em, 0, 2 * Math.PI);
  fill(context, ring, palette.paper);
  trace(context, ring, colour, 1.5 * unit, alpha);
  Object.assign(context, { font: `600 ${em}px ${palette.font}`, textAlign: "center", fillStyle: colour });
  context.fillText(String(j + 1), x, y + 0.36 * em);
}

/** Remembers where the lines have just been. */
export class Trails {
  /** @type {{lines: Line[], at: number}[]} */ #ghosts = [];

  get fading() {
    return this.#ghosts.length > 0;
  }

  /**
   * @param {Line[]} lines
   * @param {number} now
   */
  record(lines, now) {
    if (now - (this.#ghosts[this.#ghosts.length - 1]?.at ?? 0) >= TRAIL_GAP_MS) this.#ghosts.push({ lines, at: now });
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Surface} surface
   * @param {number} now
   */
  draw(context, surface, now) {
    this.#ghosts = this.#ghosts.filter(({ at }) => now - at < TRAIL_MS);
    for (const { lines, at } of this.#ghosts) drawGhosts(context, surface, lines, 0.14 * (1 - (now - at) / TRAIL_MS));
  }
}

/**
 * Draws lines faintly, where they used to be.
 * @param {CanvasRenderingContext2D} context
 * @param {Surface} surface
 * @param {Line[]} lines
 * @param {number} alpha
 */
export function drawGhosts(context, surface, lines, alpha) {
  lines.forEach((line, j) => {
    const chord = chordOf(line, surface);
    if (chord) hairline(context, pathOf(chord), surface.palette.neurons[j], surface.unit * alpha);
  });
}

/**
 * Draws the way from a line to a point, whose length sets the size of the neuron's sum.
 * @param {CanvasRenderingContext2D} context
 * @param {Surface} surface
 * @param {Chord} chord
 * @param {{x1: number, x2: number}} point
 */
export function drawPerpendicular(context, surface, chord, { x1, x2 }) {
  const [x, y] = [surface.left(x1), surface.top(x2)];
  const offset = offsetFrom(chord, x, y);
  const path = new Path2D(`M${x} ${y}l${-offset * chord.normal[0]} ${-offset * chord.normal[1]}`);
  stroke(context, path, surface.palette.ink, 1.5 * surface.unit, 0.6);
}
