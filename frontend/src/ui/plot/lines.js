/**
 * @import {Pen} from "./pen.js"
 * @import {Surface} from "./surface.js"
 */
import { Outline } from "./outline.js";
import { fill, stroke } from "./surface.js";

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
function outlineOf({ from, to }) {
  return new Outline(...from, ...to);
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
 * Finishes the picture with each neuron's dashed line, its number, and an arrow to its positive side.
 * @param {Pen} pen
 * @param {Surface} surface
 * @param {(Chord | undefined)[]} chords
 * @param {number} [lit] The neuron to pick out.
 */
export function drawLines(pen, surface, chords, lit) {
  const { unit, em, palette } = surface;
  const badges = chords.flatMap((chord, j) => {
    if (!chord) return [];
    const colour = palette.neurons[j];
    const alpha = lit === undefined || lit === j ? 1 : 0.25;
    pen.stroke(outlineOf(chord), colour, (lit === j ? 3 : 1.5) * unit, alpha, [6 * unit, 6 * unit]);

    const [x, y] = badgeOf(chord, j, surface);
    const [nx, ny] = chord.normal;
    /** @type {(out: number, aside: number) => [number, number]} */
    const at = (out, aside) => [x + (nx * out - ny * aside) * em, y + (ny * out + nx * aside) * em];
    const arrow = new Outline(...at(1.4, -0.32), ...at(1.8, 0), ...at(1.4, 0.32));
    arrow.moveTo(...at(0.7, 0));
    arrow.lineTo(...at(1.8, 0));
    pen.stroke(arrow, colour, 1.7 * unit, alpha);
    return { j, at: [x, y], colour, alpha };
  });
  pen.finish();
  for (const badge of badges) drawBadge(pen, surface, badge);
}

/**
 * Draws neuron j's number in a ring.
 * @param {Pen} pen
 * @param {Surface} surface
 * @param {{j: number, at: number[], colour: string, alpha: number}} badge
 */
export function drawBadge(pen, { unit, em, palette }, { j, at, colour, alpha }) {
  pen.stamp(`${j} ${colour} ${alpha}`, at, Math.ceil(0.7 * em + unit), (context, x, y) => {
    const ring = new Path2D();
    ring.arc(x, y, 0.68 * em, 0, 2 * Math.PI);
    fill(context, ring, palette.paper);
    stroke(context, ring, colour, 1.5 * unit, alpha);
    Object.assign(context, { font: `600 ${em}px ${palette.font}`, textAlign: "center", fillStyle: colour });
    context.fillText(String(j + 1), x, y + 0.36 * em);
  });
}

/** Remembers where the lines have just been. */
export class Trails {
  /** @type {{chords: (Chord | undefined)[], surface: Surface, at: number}[]} */ #ghosts = [];

  get fading() {
    return this.#ghosts.length > 0;
  }

  /**
   * @param {(Chord | undefined)[]} chords
   * @param {Surface} surface
   * @param {number} now
   */
  record(chords, surface, now) {
    if (now - (this.#ghosts.at(-1)?.at ?? 0) >= TRAIL_GAP_MS) this.#ghosts.push({ chords, surface, at: now });
  }

  /**
   * @param {Pen} pen
   * @param {Surface} surface
   * @param {number} now
   */
  draw(pen, surface, now) {
    this.#ghosts = this.#ghosts.filter((ghost) => now - ghost.at < TRAIL_MS && ghost.surface === surface);
    for (const { chords, at } of this.#ghosts) drawGhosts(pen, surface, chords, 0.14 * (1 - (now - at) / TRAIL_MS));
  }
}

/**
 * Draws lines faintly, where they used to be.
 * @param {Pen} pen
 * @param {Surface} surface
 * @param {(Chord | undefined)[]} chords
 * @param {number} alpha
 */
export function drawGhosts(pen, { palette, unit }, chords, alpha) {
  chords.forEach((chord, j) => {
    if (chord) pen.hairline(outlineOf(chord), palette.neurons[j], unit * alpha);
  });
}

/**
 * Draws the way from a line to a point, whose length sets the size of the neuron's sum.
 * @param {Pen} pen
 * @param {Surface} surface
 * @param {Chord} chord
 * @param {{x1: number, x2: number}} point
 */
export function drawPerpendicular(pen, surface, chord, { x1, x2 }) {
  const [x, y] = [surface.left(x1), surface.top(x2)];
  const offset = offsetFrom(chord, x, y);
  const way = new Outline(x, y, x - offset * chord.normal[0], y - offset * chord.normal[1]);
  pen.stroke(way, surface.palette.ink, 1.5 * surface.unit, 0.6);
}
