/**
 * @import {Point} from "../model/types.js"
 * @import {Surface} from "./surface.js"
 */
import { fill, stroke } from "./surface.js";

/** Past this many points, only those that matter keep an outline. */
export const CROWD = 200;

/**
 * @typedef {object} Marks
 * @property {Point[]} points
 * @property {(point: Point) => number} classOf
 * @property {Set<number>} wrong Ids.
 * @property {number} author This screen's, or 0.
 * @property {Point | undefined} selected
 */

/**
 * @param {Surface} surface
 * @param {number} count
 */
export function markerRadius({ unit }, count) {
  return unit * Math.min(Math.max(7 * (30 / Math.max(count, 1)) ** 0.28, 1.9), 7);
}

/**
 * Classes differ in shape as well as colour: square, circle, triangle, diamond.
 * @param {Path2D} path
 * @param {number} kind
 * @param {[number, number]} centre
 * @param {number} r
 */
function addMarker(path, kind, [x, y], r) {
  if (kind === 0) {
    path.rect(x - 0.9 * r, y - 0.9 * r, 1.8 * r, 1.8 * r);
  } else if (kind === 1) {
    path.moveTo(x + r, y);
    path.arc(x, y, r, 0, 2 * Math.PI);
  } else {
    const corners = kind + 1;
    path.moveTo(x, y - 1.3 * r);
    for (let k = 1; k <= corners; k++) {
      const angle = (2 * Math.PI * k) / corners;
      path.lineTo(x + 1.3 * r * Math.sin(angle), y - 1.3 * r * Math.cos(angle));
    }
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Surface} surface
 * @param {Marks} marks
 */
export function drawMarkers(context, surface, { points, classOf, wrong, author, selected }) {
  const { unit, palette } = surface;
  /** @type {(point: Point) => [number, number]} */
  const centre = ({ x1, x2 }) => [surface.left(x1), surface.top(x2)];

  /**
   * @param {Point[]} group
   * @param {number} r
   * @param {boolean} outlined
   */
  const draw = (group, r, outlined) => {
    for (const isWrong of [false, true]) {
      const shapes = palette.classes.map(() => new Path2D());
      const crosses = new Path2D();
      for (const point of group) {
        if (wrong.has(point.id) !== isWrong) continue;
        const [x, y] = centre(point);
        addMarker(shapes[classOf(point)], classOf(point), [x, y], r);
        for (const arm of isWrong && outlined ? [-0.42 * r, 0.42 * r] : []) {
          crosses.moveTo(x - 0.42 * r, y - arm);
          crosses.lineTo(x + 0.42 * r, y + arm);
        }
      }
      shapes.forEach((shape, kind) => {
        if (isWrong) stroke(context, shape, palette.ink, 0.5 * r);
        else if (outlined) stroke(context, shape, palette.paper, 0.4 * r);
        fill(context, shape, palette.classes[kind]);
      });
      stroke(context, crosses, palette.paper, 0.26 * r);
    }
  };

  const isOwn = (/** @type {Point} */ point) => author > 0 && point.author === author;
  const others = points.filter((point) => !isOwn(point));
  draw(others, markerRadius(surface, points.length), points.length <= CROWD);

  // One's own stay large, each on a disc of its own, however full the plot gets.
  for (const point of points.filter(isOwn)) {
    const halo = new Path2D();
    addMarker(halo, 1, centre(point), 13 * unit);
    fill(context, halo, palette.paper, 0.9);
    stroke(context, halo, palette.classes[classOf(point)], 2 * unit);
    draw([point], 7 * unit, true);
  }
  if (selected) {
    const ring = new Path2D();
    addMarker(ring, 1, centre(selected), 13 * unit);
    stroke(context, ring, palette.paper, 5 * unit);
    stroke(context, ring, palette.ink, 2.5 * unit);
    draw([selected], 7 * unit, true);
  }
}
