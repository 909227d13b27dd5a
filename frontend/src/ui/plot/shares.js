/** @import {Forward} from "../../model/network.js" */
import { indicesOf } from "../../model/network.js";

/**
 * Returns what each neuron of the last hidden layer gives an output at each place: its value times its weight.
 * With no hidden layer, the inputs take their place.
 * @param {Forward} forward It has been run with these weights.
 * @param {Float32Array} weights
 * @param {number} [output]
 */
export function sharesOf({ shape, values, inputs }, weights, output = 0) {
  const indices = indicesOf(shape, shape.hidden.length, output);
  return (values.at(-2) ?? inputs).map((source, i) => source.map((value) => weights[indices[i]] * value));
}

/** @param {Float64Array[]} shares At least one. */
export function sumOf(shares) {
  return shares[0].map((_, p) => shares.reduce((sum, share) => sum + share[p], 0));
}
