/**
 * Flattens the space of the last hidden layer onto a plane, in which the output's boundary is straight.
 * @import {Forward} from "../../model/network.js"
 */

import { cutOf } from "../../model/network.js";

const POWER_STEPS = 30;

/** @type {(a: ArrayLike<number>, b: ArrayLike<number>) => number} */
function dot(a, b) {
  let sum = 0;
  for (let k = 0; k < a.length; k++) sum += a[k] * b[k];
  return sum;
}

/** @type {(rows: Float64Array[], weights: number[]) => Float64Array} */
function mixed(rows, weights) {
  const sum = new Float64Array(rows[0].length);
  for (const [j, row] of rows.entries()) for (let p = 0; p < sum.length; p++) sum[p] += weights[j] * row[p];
  return sum;
}

/**
 * Returns the direction in which softmax's class k lies from the centre.
 * @param {number} k
 * @param {number} classes
 */
export function angleOf(k, classes) {
  return Math.PI * (1 + (2 * k) / classes);
}

/**
 * Returns where each of a forward pass's places lands, within ±1, with the boundaries through the centre.
 * @param {Forward} forward
 * @param {Float32Array} weights
 */
export function project(forward, weights) {
  const z = forward.run(weights);
  const toward = (/** @type {(angle: number) => number} */ part) =>
    mixed(
      z,
      z.map((_, k) => part(angleOf(k, z.length))),
    );
  if (z.length > 2) return fitted([toward(Math.cos), toward(Math.sin)]);

  const across = z.length === 1 ? fromBoundary(z[0], cutOf(forward.shape)) : toward(Math.cos);
  // Upwards goes the direction in which the layer varies most, once the output's own is taken out.
  const centred = (/** @type {Float64Array} */ row) => {
    const mean = row.reduce((sum, value) => sum + value) / row.length;
    return row.map((value) => value - mean);
  };
  const [layer, along] = [forward.values[forward.values.length - 2] ?? forward.inputs, centred(across)];
  const rest = layer.map(centred).map((row) => mixed([row, along], [1, -dot(row, along) / (dot(along, along) || 1)]));
  const products = rest.map((row) => rest.map((other) => dot(row, other)));
  let direction = rest.map((_, j) => 1 / (j + 1));
  for (let step = 0; step < POWER_STEPS; step++) {
    const next = products.map((row) => dot(row, direction));
    direction = next.map((value) => value / (Math.hypot(...next) || 1));
  }
  const up = mixed(rest, direction);
  return [...fitted([across]), ...fitted([up], 1e-6)];
}

/**
 * Measures each z from the boundary. A threshold of 0 or 1 has none, so all then lie just to one side.
 * @param {Float64Array} z
 * @param {number} cut
 */
function fromBoundary(z, cut) {
  const reach = z.reduce((most, value) => Math.max(most, Math.abs(value)), 1);
  const boundary = Number.isFinite(cut) ? cut : 1.1 * Math.sign(cut) * reach;
  return z.map((value) => value - boundary);
}

/**
 * @param {Float64Array[]} rows
 * @param {number} [least] Anything smaller is rounding, and stays flat.
 */
function fitted(rows, least = 1e-12) {
  const reach = Math.max(least, ...rows.map((row) => row.reduce((most, value) => Math.max(most, Math.abs(value)), 0)));
  return rows.map((row) => row.map((value) => value / reach));
}
