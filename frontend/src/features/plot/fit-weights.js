/**
 * The weights that a drag on a curve's plot asks for, each by its index in a frame.
 * @import {Setup} from "../../model/protocol.js"
 */

import { Forward, indicesOf } from "../../model/network.js";
import { rescale } from "../../ui/plot/heights.js";

// Where a neuron's output is less than this, only a huge weight would bring its share to the finger.
const LEAST_OUTPUT = 0.05;

/**
 * Returns the x of each handle. Only a straight line has any, and one with no bias turns about the origin by a single handle.
 * @param {Pick<Setup, "network" | "range">} setup
 */
export function handlesOf({ network: { features, hidden, bias }, range }) {
  if (hidden.length > 0 || features.join() !== "x1") return [];
  const [left, right] = [0.2, 0.8].map((part) => rescale(part, [0, 1], range));
  if (bias) return [left, right];
  return [range[0] + range[1] < 0 ? left : right];
}

/**
 * Returns the weight and the bias of the line through one or two handles.
 * @param {number[]} xs
 * @param {number[]} ys
 */
export function lineThrough(xs, ys) {
  const slope = (ys[0] - (ys[1] ?? 0)) / (xs[0] - (xs[1] ?? 0));
  return new Map([slope, ys[0] - slope * xs[0]].slice(0, xs.length).entries());
}

/**
 * Keeps the place where a share was grabbed under the finger. Going up or down changes the neuron's outgoing weight.
 * Going across changes its bias, if that slides it, which it does when the neuron reads x₁ alone.
 * @param {{setup: Pick<Setup, "network">, weights: Float32Array, neuron: number, x1: number}} grabbed
 * @param {{across: number, up: number}} shift
 */
export function movedShare({ setup: { network }, weights, neuron, x1 }, { across, up }) {
  const depth = network.hidden.length;
  const forward = new Forward(network, [{ x1, x2: 0, x3: 1 }]);
  forward.run(weights);
  const [output] = forward.values[depth - 1][neuron];
  const outgoing = indicesOf(network, depth, 0)[neuron];
  const changes = new Map([[outgoing, weights[outgoing] + (Math.abs(output) < LEAST_OUTPUT ? 0 : up / output)]]);
  if (depth === 1 && network.bias && network.features.join() === "x1") {
    const [weight, bias] = indicesOf(network, 0, neuron);
    changes.set(bias, weights[bias] - weights[weight] * across);
  }
  return changes;
}
