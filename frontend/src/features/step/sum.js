/**
 * @import {Setup, State} from "../../model/types.js"
 * @import {Slide} from "./walk.js"
 */

import { ACTIVATIONS, indicesOf } from "../../model/network.js";
import { brief, inputNames, namesOf, tintOf } from "../../model/notation.js";
import { find, html, setText } from "../../ui/dom.js";
import { traceContour } from "../../ui/plot/contour.js";
import { Grid } from "../../ui/plot/grid.js";
import { blank, stroke, surfaceOf } from "../../ui/plot/surface.js";
import { classWord, FUNCTIONS } from "./walk.js";

const SIDE = 49;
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
  return {
    canvas,
    label,
    parts: sign ? [html("span", { class: "sign", "data-later": later }, sign), figure] : [figure],
  };
}

/**
 * Shows what each neuron gives the output, adds them up one at a time, and squeezes the sum.
 * @param {State} state
 * @returns {Slide & {count: number}}
 */
export function addTheLines({ setup, focus }) {
  const shape = setup.network;
  const l = shape.hidden.length;
  const j = Math.min(shape.outputs - 1, 1); // of several outputs, blue's
  const [names, inputs, indices] = [namesOf(shape, l, j), inputNames(shape, l), indicesOf(shape, l, j)];
  const part = focus.part ?? 0;
  const added = Math.min(part + 1, inputs.length);
  const [withBias, squeezed] = [part >= inputs.length, part > inputs.length];

  const grid = new Grid(setup, SIDE);
  const terms = inputs.map((_, i) => tile(i > 0 ? "+" : "", tintOf(shape, l - 1, i), i >= added));
  const [total, output] = [tile("=", undefined, false), tile("→", undefined, !squeezed)];
  const row = html("div", { class: "tiles" }, ...[...terms, total, output].flatMap(({ parts }) => parts));
  row.style.setProperty("--tiles", String(terms.length + 2));

  const answerFormula =
    { linear: names.sum, softmax: "its share" }[shape.output] ?? `${FUNCTIONS[shape.output].name}(${names.sum})`;

  /** @param {Float32Array} weights */
  const paint = (weights) => {
    const outputs = grid.forward.run(weights);
    const z = outputs[j];
    const sources = grid.forward.values[l - 1] ?? grid.forward.inputs;
    const values = sources.map((source, i) => source.map((value) => weights[indices[i]] * value));
    const sum = withBias ? z : z.map((_, p) => values.slice(0, added).reduce((so, term) => so + term[p], 0));
    // One scale for all, so that a stronger colour is a larger number.
    const scale = Math.max(1e-9, ...[...values, sum].map((each) => Math.max(...each.map(Math.abs))));
    const surface = surfaceOf(find("#work"), { width: total.canvas.clientWidth, height: 0, em: 0 }, setup.range);
    if (surface.size === 0) return;

    const { ink, neurons, classes } = surface.palette;
    // With softmax, less for one class is not more for any one other, so it takes no class's colour.
    const shades = shape.outputs > 1 ? [GREY, classes[j]] : classes;

    /** @type {(canvas: HTMLCanvasElement, field: Float64Array, shade: (value: number) => number, colour: string) => void} */
    const draw = (canvas, field, shade, colour) => {
      const context = blank(canvas, surface);
      grid.wash(
        shades,
        (p) => Number(field[p] > 0),
        (p) => DEEPEST_SHADE * shade(Math.abs(field[p])),
      );
      grid.copyTo(context, surface.size);
      const zero = new Path2D();
      traceContour(zero, field, { side: SIDE, step: surface.size / (SIDE - 1) }, 0);
      stroke(context, zero, colour, Math.max(surface.size / 110, 1.5));
    };
    terms.forEach(({ canvas, label }, i) => {
      draw(canvas, values[i], (size) => size / scale, neurons[tintOf(shape, l - 1, i) ?? -1] ?? ink);
      setText(label, `${brief(weights[indices[i]])}·${inputs[i]}`);
    });
    draw(total.canvas, sum, (size) => size / scale, ink);
    const answers = z.map((own, p) => {
      if (shape.outputs === 1) return ACTIVATIONS[shape.output](own);
      return 1 / outputs.reduce((total, other) => total + Math.exp(other[p] - own), 0);
    });
    const [middle, reach] = { tanh: [0, 1], linear: [0, scale] }[shape.output] ?? [0.5, 0.5];
    draw(
      output.canvas,
      answers.map((a) => a - middle),
      (size) => size / reach,
      ink,
    );
    const bias = shape.bias ? `, with ${names.bias} = ${brief(weights[indices[inputs.length]])}` : "";
    setText(total.label, withBias ? `${names.sum}${bias}` : "the sum so far");
    setText(output.label, `${names.output} = ${answerFormula}`);
  };

  const captions = captionsOf(setup, j);
  return {
    title: "Add the lines",
    count: captions.length,
    work: [row],
    caption: captions[part],
    weights: indices.slice(0, withBias ? undefined : added),
    nodes: [withBias ? `${l}.${j}` : `${l - 1}.${part}`],
    paint,
  };
}

/**
 * Returns a caption for each term, the bias and the squeeze.
 * @param {Setup} setup
 * @param {number} j The output that is shown.
 */
function captionsOf(setup, j) {
  const shape = setup.network;
  const l = shape.hidden.length;
  const [names, [first, ...rest]] = [namesOf(shape, l, j), inputNames(shape, l)];
  const [low, high] = [0, 1].map((kind) => classWord(setup, kind));
  const [effect, squeeze] = {
    softmax: [
      `Where it is above 0 it counts for ${high}, and where it is below, in grey, against.`,
      `Softmax weighs the sum for ${high} against the other sums, and gives its share. The line is where that is a half.`,
    ],
    linear: [
      "Where it is above 0, in blue, it raises the answer, and where it is below, in orange, it lowers it.",
      "With a linear output, the sum is the answer.",
    ],
  }[shape.output] ?? [
    `Where it is above 0 it pushes the answer towards ${high}, and where it is below, towards ${low}.`,
    "Squeezing the sum gives the answer. The boundary stays where the sum is 0.",
  ];
  return [
    `The first tile is ${first} times its weight ${names.weight(0)}. ${effect}`,
    ...rest.map(
      (input, i) =>
        `Add ${input} times ${names.weight(i + 1)}. Where the tiles agree the colour deepens, and where they differ it fades.`,
    ),
    shape.bias
      ? `The bias ${names.bias} is added everywhere alike, which gives the whole sum.`
      : "There is no bias to add, so this is the whole sum.",
    squeeze,
  ];
}
