/**
 * @import {State} from "../../model/types.js"
 * @import {Content} from "./content.js"
 */

import { locate } from "../../model/network.js";
import { brief } from "../../model/notation.js";
import { t } from "../../model/text.js";
import { html } from "../../ui/dom.js";
import { weightMatrix } from "./layer-matrices.js";
import { fillCells, matrixFigure } from "./matrix-equation.js";

/**
 * Returns the index of the weight that a question is about, if it is about one.
 * @param {State["question"]} question
 */
export function askedWeight(question) {
  return question?.kind === "weight" ? (question.weight ?? 0) : undefined;
}

/**
 * What the matrix view shows between walks: the weights as they train, in the layers that a walk would cover.
 * @param {State} state
 * @returns {Content}
 */
export function weightMatricesPage({ setup: { network }, focus, run, question }) {
  const outputLayer = network.hidden.length;
  const asked = askedWeight(question);
  const hiddenLayer = Math.min(locate(network, asked ?? focus.weight ?? 0).l, outputLayer - 1);
  const layers = [hiddenLayer, outputLayer]
    .filter((l) => l >= 0)
    .map((l) => {
      const { values: indices, ...headings } = weightMatrix(network, l, (index) => index);
      const grid = indices.map((row) => row.map((index) => html("td", { "data-lit": index === asked && "true" })));
      const figure = matrixFigure({ label: t("matrices.label.weights", { layer: l + 1 }), ...headings }, grid);
      return { indices, grid, figure };
    });
  return {
    title: t("matrices.idle.title"),
    body: [html("div", { class: "tables weight-matrices" }, ...layers.map(({ figure }) => figure))],
    hasTables: true,
    caption: [t("matrices.idle.caption"), t(run.running ? "matrices.idle.training" : "matrices.idle.hint")],
    drawWeights: (weights) => {
      for (const { indices, grid } of layers) {
        const values = indices.map((row) => row.map((index) => weights[index]));
        fillCells(grid, values, (value) => brief(value, 3));
      }
    },
  };
}
