/**
 * @import {Point} from "../model/types.js"
 * @import {Surface} from "./surface.js"
 */
import { spriteOf } from "./sprites.js";
import { blank, contextOf, fill, stroke } from "./surface.js";

/** Past this many points, only those that matter keep an outline. */
export const CROWD = 200;

const LARGEST = 7;
const RING = 13;
// Repainting more patches than this costs more than starting afresh.
const MOST_PATCHES = 40;

/**
 * @typedef {object} Mark A point, and how it is to be drawn.
 * @property {Point} point
 * @property {number} kind
 * @property {boolean} wrong
 * @property {boolean} faint
 * @property {boolean} own
 * @property {boolean} ringed
 */

/**
 * Markers shrink as they multiply, in steps, so that one more point seldom changes them all.
 * @param {Surface} surface
 * @param {number} count
 */
export function markerRadius({ unit }, count) {
  return (unit * Math.round(4 * Math.min(Math.max(LARGEST * (30 / Math.max(count, 1)) ** 0.28, 2), LARGEST))) / 4;
}

/** Draws the points, and then repaints only round those that have changed. */
export class Markers {
  /** @type {Map<number, Mark>} */ #drawn = new Map();
  /** @type {Surface | undefined} */ #surface;
  #style = "";

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
  }

  /**
   * @param {Surface} surface
   * @param {Mark[]} marks
   */
  draw(surface, marks) {
    const radius = markerRadius(surface, marks.length);
    const wrongRadius = marks.length > CROWD ? 1.5 * radius : radius;
    const style = [radius, marks.length <= CROWD].join();
    const changed = this.#takeChanges(marks);
    const afresh = surface !== this.#surface || style !== this.#style || changed.length > MOST_PATCHES;
    [this.#surface, this.#style] = [surface, style];
    if (!afresh && changed.length === 0) return;

    const context = afresh ? blank(this.canvas, surface) : contextOf(this.canvas);
    const ratio = this.canvas.width / surface.size;
    /** @type {(mark: Mark) => [x: number, y: number, reach: number]} In device pixels. */
    const extent = ({ point, own, ringed }) => [
      Math.round(surface.left(point.x1) * ratio),
      Math.round(surface.top(point.x2) * ratio),
      Math.ceil(ratio * (own || ringed ? (RING + 3) * surface.unit : 1.55 * wrongRadius)) + 1,
    ];
    const patches = afresh ? [] : changed.map(extent);
    context.save();
    context.resetTransform();
    if (!afresh) {
      const region = new Path2D();
      for (const [x, y, reach] of patches) region.rect(x - reach, y - reach, 2 * reach, 2 * reach);
      context.clip(region);
      context.clearRect(0, 0, this.canvas.width, this.canvas.height);
    }
    const touched = marks.filter((mark) => {
      const [x, y, reach] = extent(mark);
      return (
        afresh || patches.some((patch) => Math.max(Math.abs(patch[0] - x), Math.abs(patch[1] - y)) < patch[2] + reach)
      );
    });
    for (const mark of touched.sort((a, b) => prominence(a) - prominence(b))) {
      const [x, y] = extent(mark);
      const large = mark.own || mark.ringed;
      if (large) drawRing(context, surface, mark, [x, y, ratio * surface.unit]);
      const size = ratio * (large ? LARGEST * surface.unit : mark.wrong ? wrongRadius : radius);
      const look = {
        kind: mark.kind,
        radius: size,
        outlined: large || mark.wrong || marks.length <= CROWD,
        wrong: mark.wrong,
      };
      const sprite = spriteOf(surface.palette, look);
      context.globalAlpha = mark.faint ? 0.35 : 1;
      context.drawImage(sprite, x - sprite.width / 2, y - sprite.height / 2);
    }
    context.restore();
  }

  /**
   * Returns the marks that have come, gone or changed, as they were and as they are.
   * @param {Mark[]} marks
   */
  #takeChanges(marks) {
    const stale = this.#drawn;
    this.#drawn = new Map(marks.map((mark) => [mark.point.id, mark]));
    const fresh = marks.filter((mark) => {
      const old = stale.get(mark.point.id);
      const same = old?.point === mark.point && prominence(old) === prominence(mark);
      if (same) stale.delete(mark.point.id);
      return !same;
    });
    return [...stale.values(), ...fresh];
  }
}

/** @param {Mark} mark */
function prominence({ faint, wrong, own, ringed }) {
  return Number(wrong) - Number(faint) / 2 + 2 * Number(own) + 4 * Number(ringed);
}

/**
 * One's own points sit on a disc, and the selected one in a dark ring, however full the plot gets.
 * @param {CanvasRenderingContext2D} context
 * @param {Surface} surface
 * @param {Mark} mark
 * @param {[x: number, y: number, unit: number]} place
 */
function drawRing(context, { palette }, { kind, own, ringed }, [x, y, unit]) {
  const ring = new Path2D();
  ring.arc(x, y, RING * unit, 0, 2 * Math.PI);
  if (own) fill(context, ring, palette.paper, 0.9);
  if (ringed) stroke(context, ring, palette.paper, 5 * unit);
  stroke(context, ring, ringed ? palette.ink : palette.classes[kind], (ringed ? 2.5 : 2) * unit);
}
