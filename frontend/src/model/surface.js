/**
 * Reads the heights and paths that room/lab/surface_pack.go and surface_path.go write.
 * @import {Path, Surface} from "./protocol.js"
 */

import { unpack } from "./state.js";

const SURFACE_STEP = 1 / 64;
const CURVE_STEP = 1 / 512;
const FINEST = 8;

/**
 * Returns a surface's heights, row by row from the lowest y.
 * @param {Surface} surface
 */
export function readHeights({ weights, side = 0, heights: packed = "" }) {
  const [rows, step] = weights.length > 1 ? [side, SURFACE_STEP] : [1, CURVE_STEP];
  const [heights, surprises] = [new Float64Array(rows * side), readNumbers(packed, rows * side)];
  let visited = 0;
  /** @type {(at: number, guess: number, fineness: number) => void} */
  const visit = (at, guess, fineness) => {
    heights[at] = guess + (surprises[visited++] * step) / fineness;
  };
  for (let row = 0; row < rows; row += side - 1)
    for (const column of [0, side - 1]) visit(row * side + column, 0, FINEST);
  for (let gap = side >> 1; gap > 0; gap >>= 1) {
    /** @type {(first: number, pitch: number) => void} */
    const fillIn = (first, pitch) => {
      for (let k = gap; k < side; k += 2 * gap) {
        const near = (/** @type {number} */ gaps) => heights[first + (k + gaps * gap) * pitch];
        visit(first + k * pitch, interpolate(near, k > gap, k + gap < side - 1), Math.min(gap, FINEST));
      }
    };
    for (let row = 0; row < rows; row += 2 * gap) fillIn(row * side, 1);
    for (let column = 0; column < side && rows > 1; column += gap) fillIn(column, side);
  }
  return heights;
}

/**
 * @param {(gaps: number) => number} near
 * @param {boolean} hasBefore
 * @param {boolean} hasAfter
 */
function interpolate(near, hasBefore, hasAfter) {
  if (hasBefore && hasAfter) return (9 * (near(-1) + near(1)) - near(-3) - near(3)) / 16;
  if (hasBefore) return (6 * near(-1) + 3 * near(1) - near(-3)) / 8;
  if (hasAfter) return (3 * near(-1) + 6 * near(1) - near(3)) / 8;
  return (near(-1) + near(1)) / 2;
}

/**
 * Returns the cost that a height stands for.
 * @param {Surface} surface
 * @param {number} height
 */
export function costAt({ low = 0, high = 0, knee }, height) {
  return low + (knee ? knee * Math.expm1(height * Math.log1p((high - low) / knee)) : height * (high - low));
}

/**
 * Returns a path's corners, each with a value for each weight.
 * @param {Path} path
 */
export function readPath({ units, corners: count, turns: packed }) {
  const turns = readNumbers(packed, count * units.length);
  const corners = Array.from({ length: count }, () => units.map(() => 0));
  for (const [axis, unit] of units.entries()) {
    let [at, speed] = [0, 0];
    for (const [k, corner] of corners.entries()) {
      speed += turns[axis * count + k];
      at += speed;
      corner[axis] = at * unit;
    }
  }
  return corners;
}

/**
 * Any bytes give finite numbers, since a recording may come from anyone.
 * @param {string} packed
 * @param {number} count
 */
function readNumbers(packed, count) {
  const [bytes, numbers] = [unpack(packed), new Float64Array(count)];
  const end = 8 * bytes.byteLength;
  let read = 0;
  const bit = () => (read++ < end ? (bytes.getUint8((read - 1) >> 3) >> (7 - ((read - 1) & 7))) & 1 : 0);
  const gamma = () => {
    let [digits, value] = [0, 1];
    while (digits < 53 && bit() === 0) digits++;
    while (digits-- > 0) value = 2 * value + bit();
    return value;
  };
  for (let at = gamma() - 1; at < count && read < end; at += gamma()) numbers[at] = gamma() * (1 - 2 * bit());
  return numbers;
}
