/**
 * @import {Setup} from "../../model/protocol.js"
 * @import {State} from "../../model/types.js"
 * @import {Surface} from "../../ui/plot/surface.js"
 * @import {Caption, Content} from "./content.js"
 */

import { className } from "../../model/legend.js";
import { ACTIVATIONS, indicesOf, isCurve, movedThreshold } from "../../model/network.js";
import { brief, inputNames, namesOf, plain, tintOf } from "../../model/notation.js";
import { t } from "../../model/text.js";
import { find, html, setText } from "../../ui/dom.js";
import { traceContour } from "../../ui/plot/contour.js";
import { Grid } from "../../ui/plot/grid.js";
import { sharesOf, sumOf } from "../../ui/plot/shares.js";
import { blank, stroke, surfaceOf } from "../../ui/plot/surface.js";
import { shareTiles } from "./add-the-shares.js";
import { FUNCTIONS } from "./walk.js";

const GRID_SIDE = 49;
const DEEPEST_SHADE = 0.75;
const GREY = "#808080";

/**
 * @param {string} sign
 * @param {number | undefined} tint
 * @param {boolean} later Whether its turn is still to come.
 */
function tile(sign, tint, later) {
  const [canvas, label] = [html("canvas"), html("figcaption")];
  const figure = html("figure", { class: "tile", "data-neuron": tint, "data-later": later }, canvas, label);
  // A row breaks before a sign, and never between it and its tile.
  const signs = sign ? [html("span", { class: "sign", "data-later": later }, sign)] : [];
  return { canvas, label, element: html("div", { class: "operand" }, ...signs, figure) };
}

/**
 * Shows what each neuron gives the output, adds them up one at a time, and applies the activation to the sum.
 * @param {State} state
 * @returns {Content & {count: number}}
 */
export function addTheLinesPage({ setup, focus, points }) {
  const shape = setup.network;
  const l = shape.hidden.length;
  // Of several outputs, the one for class 1 is shown.
  const j = Math.min(shape.outputs - 1, 1);
  const [names, inputs, indices] = [namesOf(shape, l, j), inputNames(shape, l), indicesOf(shape, l, j)];
  const part = focus.part ?? 0;
  const added = Math.min(part + 1, inputs.length);
  const [withBias, isActivated] = [part >= inputs.length, part > inputs.length];

  const terms = inputs.map((_, i) => tile(i > 0 ? "+" : "", tintOf(shape, l - 1, i), i >= added));
  const [total, output] = [tile("=", undefined, false), tile("→", undefined, !isActivated)];
  const row = html("div", { class: "tiles" }, ...[...terms, total, output].map(({ element }) => element));

  const canvases = { terms: terms.map(({ canvas }) => canvas), total: total.canvas, output: output.canvas };
  const progress = { added, withBias };
  const drawTiles = isCurve(shape)
    ? shareTiles(setup, points, canvases, progress)
    : fieldTiles(setup, j, canvases, progress);

  /** @param {Float32Array} weights */
  const drawWeights = (weights) => {
    const surface = surfaceOf(find("#work"), { width: total.canvas.clientWidth, height: 0, em: 0 }, setup.range);
    if (surface.size === 0) return;
    drawTiles(weights, surface);
    for (const [i, { label }] of terms.entries()) setText(label, `${brief(weights[indices[i]])}·${inputs[i]}`);
    const wholeSum = shape.bias
      ? t("sum.tile.withBias", { sum: names.sum, bias: names.bias, value: brief(weights[indices[inputs.length]]) })
      : names.sum;
    setText(total.label, withBias ? wholeSum : t("sum.tile.soFar"));
    setText(output.label, answerLabel(shape, names));
  };

  const captions = captionsOf(setup, j);
  return {
    title: t(isCurve(shape) ? "sum.curve.title" : "sum.title"),
    count: captions.length,
    body: [row],
    caption: captions[part],
    weights: indices.slice(0, withBias ? undefined : added),
    nodes: [withBias ? `${l}.${j}` : `${l - 1}.${part}`],
    drawWeights,
  };
}

/**
 * Returns a function that shades each term, the sum so far and the answer over the plane.
 * @param {Setup} setup
 * @param {number} j The output that is shown.
 * @param {{terms: HTMLCanvasElement[], total: HTMLCanvasElement, output: HTMLCanvasElement}} canvases
 * @param {{added: number, withBias: boolean}} progress
 */
function fieldTiles(setup, j, { terms, total, output }, { added, withBias }) {
  const shape = setup.network;
  const l = shape.hidden.length;
  const grid = new Grid(setup, GRID_SIDE);
  return (/** @type {Float32Array} */ weights, /** @type {Surface} */ surface) => {
    const outputs = grid.forward.run(weights);
    const z = outputs[j];
    const values = sharesOf(grid.forward, weights, j);
    const sum = withBias ? z : sumOf(values.slice(0, added));
    // All the tiles share one scale, so that a stronger colour is a larger number.
    const scale = Math.max(1e-9, ...[...values, sum].map((each) => Math.max(...each.map(Math.abs))));

    const { ink, neurons, classes } = surface.palette;
    // With softmax, less for one class is not more for any one other, so it takes no class's colour.
    const shades = shape.outputs > 1 ? [GREY, classes[j]] : classes;

    /** @type {(canvas: HTMLCanvasElement, field: Float64Array, shade: (value: number) => number, colour: string) => void} */
    const draw = (canvas, field, shade, colour) => {
      const context = blank(canvas, surface);
      grid.shade(
        shades,
        (p) => Number(field[p] > 0),
        (p) => DEEPEST_SHADE * shade(Math.abs(field[p])),
      );
      grid.copyTo(context, surface.size);
      const zero = new Path2D();
      traceContour(zero, field, { side: GRID_SIDE, step: surface.size / (GRID_SIDE - 1) }, 0);
      stroke(context, zero, colour, Math.max(surface.size / 110, 1.5));
    };
    for (const [i, canvas] of terms.entries())
      draw(canvas, values[i], (size) => size / scale, neurons[tintOf(shape, l - 1, i) ?? -1] ?? ink);
    draw(total, sum, (size) => size / scale, ink);
    const answers = z.map((own, p) => {
      if (shape.outputs === 1) return ACTIVATIONS[shape.output](own);
      return 1 / outputs.reduce((all, other) => all + Math.exp(other[p] - own), 0);
    });
    const threshold = movedThreshold(shape) ?? 0.5;
    const [middle, range] = { tanh: [0, 1], linear: [0, scale] }[shape.output] ?? [
      threshold,
      Math.max(threshold, 1 - threshold),
    ];
    draw(
      output,
      answers.map((a) => a - middle),
      (size) => size / range,
      ink,
    );
  };
}

/**
 * Returns a caption for each term, then one for the bias and one for the activation.
 * @param {Setup} setup
 * @param {number} j The output that is shown.
 * @returns {Caption[]}
 */
function captionsOf(setup, j) {
  const shape = setup.network;
  const l = shape.hidden.length;
  const [names, [first, ...rest]] = [namesOf(shape, l, j), inputNames(shape, l)];
  const { effect, activation } = outputSentences(setup);
  return [
    [t("sum.firstTerm", { input: first, weight: names.weight(0) }), effect],
    ...rest.map((input, i) => [
      t(isCurve(shape) ? "sum.curve.nextTerm" : "sum.nextTerm", { input, weight: names.weight(i + 1) }),
    ]),
    [shape.bias ? t("sum.bias", { bias: names.bias }) : t("sum.noBias")],
    [activation],
  ];
}

/**
 * Says what a term does to the answer, and what the output's activation does to the sum.
 * @param {Setup} setup
 */
function outputSentences(setup) {
  const { network, legend } = setup;
  if (isCurve(network)) return { effect: t("sum.curve.effect"), activation: t("sum.linear.activation") };
  if (network.output === "linear") {
    return { effect: t("sum.linear.effect"), activation: t("sum.linear.activation") };
  }
  const isNamed = legend?.classes !== undefined;
  const names = { class0: className(setup, 0), class1: className(setup, 1) };
  if (network.output === "softmax") {
    return {
      effect: t(isNamed ? "sum.softmax.effectNamed" : "sum.softmax.effect", names),
      activation: t(isNamed ? "sum.softmax.activationNamed" : "sum.softmax.activation", names),
    };
  }
  const threshold = movedThreshold(network);
  return {
    effect: t(isNamed ? "sum.twoClasses.effectNamed" : "sum.twoClasses.effect", names),
    activation:
      threshold === undefined
        ? t("sum.twoClasses.activation")
        : t("sum.twoClasses.threshold", { threshold: plain(threshold) }),
  };
}

/**
 * @param {Setup["network"]} shape
 * @param {{sum: string, output: string}} names
 */
function answerLabel(shape, { sum, output }) {
  if (shape.output === "softmax") return t("sum.tile.share", { output });
  return `${output} = ${shape.output === "linear" ? sum : `${FUNCTIONS[shape.output].name}(${sum})`}`;
}
