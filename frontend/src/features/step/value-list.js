/**
 * Compact lists of named values, which stand under a page's equations.
 * @import {Walk} from "./walk.js"
 */

import { figure } from "../../model/notation.js";
import { t } from "../../model/text.js";
import { html } from "../../ui/dom.js";

// More than this would not be readable from the back row.
const MAX_ENTRIES = 20;

/**
 * @param {string} label
 * @param {{name: string, tint?: number, index?: number, chosen?: boolean, text: string}[]} entries
 *   An entry's index is that of the weight which a click on it chooses.
 */
export function valueList(label, entries) {
  const items = entries.map(({ name, tint, index, chosen, text }) =>
    html(
      "li",
      { "data-neuron": tint, "data-weight": index, "aria-current": chosen && "true" },
      html("i", {}, name),
      " ",
      html("span", {}, text),
    ),
  );
  const list = html("ul", { class: "value-list", "aria-label": label }, ...items);
  // The columns share one width, which is estimated here because points and spaces are narrower than digits.
  const longest = Math.max(
    ...entries.map(({ name, text }) => name.length + text.replaceAll(/[. ]/g, "").length + text.length / 6),
  );
  list.style.setProperty("--entry", `${Math.ceil(longest + 1)}ch`);
  return list;
}

/**
 * Lists a number for every weight, or in a large network for the chosen neuron's.
 * @param {Walk} walk
 * @param {string} label
 * @param {(index: number) => string} text
 */
export function weightList(walk, label, text) {
  const all = walk.row.layers.flatMap((_, l) => walk.layer(l).flatMap(({ weights }) => weights));
  const indices = all.length > MAX_ENTRIES ? walk.neuron(walk.chosen.l, walk.chosen.j).weights : all;
  return valueList(
    label,
    indices.map((index) => ({ ...walk.weight(index), chosen: index === walk.chosen.index, text: text(index) })),
  );
}

/**
 * Lists the rest of a layer, where one page stands for it all.
 * @param {Walk} walk
 * @param {"output" | "delta"} part
 */
export function layerList(walk, part) {
  const neurons = walk.layer(walk.page.layer);
  if (walk.page.neuron >= 0 || neurons.length === 1) return [];
  /** @type {("sum" | "output" | "delta")[]} Each of softmax's outputs depends on all its sums, so they are listed too. */
  const parts = part === "output" && walk.page.layer === walk.outputLayer ? ["sum", part] : [part];
  const entries = parts.flatMap((each) =>
    neurons.map((neuron) => ({
      name: neuron.names[each],
      tint: neuron.tint,
      index: neuron.l < walk.outputLayer ? neuron.weights[0] : undefined,
      chosen: neuron.j === walk.subject.j,
      text: figure({ sum: neuron.z, output: neuron.a, delta: neuron.delta }[each]),
    })),
  );
  return [valueList(t("step.layerList"), entries)];
}
