/**
 * @import {Box} from "../dom.js"
 * @import {Shape} from "../../model/protocol.js"
 */
import { layersOf } from "../../model/network.js";
import { featureName, namesOf, tintOf } from "../../model/notation.js";

/**
 * @typedef {{x: number, y: number}} Spot
 *
 * @typedef {object} Term A weight or a bias.
 * @property {string} name
 * @property {number} index In the flat weights.
 * @property {Spot | undefined} from Where its edge starts; a bias has none.
 * @property {Spot} to
 * @property {number | undefined} tint The first-layer neuron whose colour it takes.
 *
 * @typedef {Spot & {name: string, layer: number, neuron: number, tint?: number, terms: Term[]}} Node
 */

// In ems.
export const ROW = 1.13;
export const ROW_GAP = 0.45;
const CARD = 5.7;
const LEAST_EDGE = 2;
/** Where there is room, the edges into the output are longer by this, since Step writes an error on them. */
const ERROR_ROOM = 2.6;
/** A value that is written above a node starts at its left side, and reaches this far past its right. */
export const VALUE_OVERHANG = 1.7;

/**
 * Returns the width of a neuron's card, in ems. A deep network's names carry their layer.
 * @param {Shape} shape
 */
export function cardWidth(shape) {
  return CARD + (shape.hidden.length > 1 ? 1 : 0);
}

/**
 * Places a network in a box. If its weights are shown and there is room, each neuron gets a card that lists
 * its weights and bias, and each edge lands on its own row.
 * @param {Shape} shape
 * @param {Box} box
 * @param {boolean} showsWeights
 */
export function layOut(shape, { width, height, em: fullEm }, showsWeights) {
  const layers = layersOf(shape);
  const rowsOf = (/** @type {{inputs: number}} */ { inputs }) => inputs + Number(shape.bias);
  const tallest = Math.max(...layers.map((layer) => layer.neurons * (rowsOf(layer) * ROW + ROW_GAP)));
  const hasLongNames = shape.features.some((feature) => feature.length > 2);
  const leastStride = LEAST_EDGE + cardWidth(shape) + 2.3;
  const leastWidth = (hasLongNames ? 5 : 2.1) + layers.length * leastStride + VALUE_OVERHANG;
  const errorRoom = shape.hidden.length > 0 ? ERROR_ROOM : 0;
  const fit = Math.min(height / tallest, width / leastWidth);
  const labelled = showsWeights && fit >= Math.max(0.6 * fullEm, 9.5);
  const em = labelled ? Math.min(fit, Math.max(width / (leastWidth + errorRoom), fullEm), 1.5 * fullEm) : 0.8 * fullEm;

  const widest = Math.max(shape.features.length, ...shape.hidden, shape.outputs);
  const radius = labelled
    ? em
    : Math.min(3 * em, ((widest > 4 ? 0.44 : 0.34) * height) / widest, (0.13 * width) / layers.length);
  const card = labelled ? cardWidth(shape) * em : 0;
  const hasLargeNodes = labelled || radius >= 1.3 * em;
  const margin = radius + (hasLongNames ? 3 * em : hasLargeNodes ? 2 : 1.5 * em);
  const lastEdge = labelled ? Math.min(width - leastWidth * em, errorRoom * em) : 0;
  const room = width - margin - radius - lastEdge - (labelled ? VALUE_OVERHANG * em : 2);
  const stride = Math.min(room / layers.length, card + Math.max(12 * em, 9 * radius));
  const left = margin + (room - stride * layers.length) / 2;
  /** @type {(k: number, count: number, most: number) => number} The most is in radii. */
  const spread = (k, count, most) => height / 2 + (k - (count - 1) / 2) * Math.min(height / count, most * radius);

  /** @type {Node[]} */
  let previous = shape.features.map((feature, i) => ({
    x: left,
    y: spread(i, shape.features.length, 5),
    name: featureName(feature),
    layer: -1,
    neuron: i,
    terms: [],
  }));
  const nodes = [...previous];
  layers.forEach((layer, l) => {
    const inputs = previous;
    previous = Array.from({ length: layer.neurons }, (_, j) => {
      const names = namesOf(shape, l, j);
      const x = left + stride * (l + 1) + (l === shape.hidden.length ? lastEdge : 0);
      const y = spread(j, layer.neurons, labelled ? rowsOf(layer) * ROW + 2 : 4);
      const tint = tintOf(shape, l, j);
      const row = (/** @type {number} */ i) =>
        labelled
          ? { x: x - radius - 0.3 * em - card, y: y + (i - (rowsOf(layer) - 1) / 2) * ROW * em }
          : { x: x - radius, y };
      /** @type {Term[]} */
      const terms = inputs.map((input, i) => ({
        name: names.weight(i),
        index: layer.weightsAt + j * layer.inputs + i,
        from: { x: input.x + radius, y: input.y },
        to: row(i),
        tint: tint ?? input.tint,
      }));
      if (shape.bias)
        terms.push({ name: names.bias, index: layer.biasesAt + j, from: undefined, to: row(layer.inputs), tint });
      return { x, y, name: names.output, layer: l, neuron: j, tint, terms };
    });
    nodes.push(...previous);
  });
  return {
    ...{ shape, width, height, nodes, showsWeights, labelled, hasLongNames, hasLargeNodes },
    ...{ em, radius, card, rowHeight: ROW * em },
  };
}

/**
 * @param {Spot} from
 * @param {Spot} to
 */
export function edgePath(from, to) {
  const middle = (from.x + to.x) / 2;
  return `M${from.x} ${from.y}C${middle} ${from.y} ${middle} ${to.y} ${to.x} ${to.y}`;
}
