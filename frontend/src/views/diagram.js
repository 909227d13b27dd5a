/**
 * @import {Screen, View} from "../screen.js"
 * @import {Node, Term} from "./diagram-layout.js"
 */
import { find, measure, set, setText, svg } from "../dom.js";
import { brief, counted } from "../model/words.js";
import { changeDetector } from "../screen.js";
import { layOut } from "./diagram-layout.js";

/**
 * @typedef {ReturnType<typeof layOut>} Layout
 * @typedef {(weights: Float32Array) => void} Refresh
 */

/**
 * Draws the network with every weight and bias. An edge is as wide as its weight
 * is large, and dashed if it is negative.
 * @param {Screen} screen
 * @returns {View}
 */
export function diagram(screen) {
  const picture = find("#diagram svg", SVGSVGElement);
  const caption = find("#weight-count");
  const box = measure(find("#diagram .canvas"), screen.redraw);
  const [reshaped, moved] = [changeDetector(), changeDetector()];
  /** @type {Refresh[]} */
  let refreshes = [];

  return ({ state, weights }) => {
    const shape = state.setup.network;
    if (box.width === 0) return;
    if (reshaped(shape, box.width, box.height, box.em)) {
      const layout = layOut(shape, box);
      refreshes = [];
      const edges = layout.nodes.flatMap(({ terms }) => terms.flatMap((term) => drawEdge(term, layout, refreshes)));
      picture.replaceChildren(...edges, ...layout.nodes.map((node) => drawNode(node, layout, refreshes)));
      set(picture, { "font-size": layout.em });
      const biases = shape.bias ? shape.hidden.reduce((sum, count) => sum + count, shape.outputs) : 0;
      const parts = `${counted(weights.length - biases, "weight")} + ${biases} ${biases === 1 ? "bias" : "biases"}`;
      setText(
        caption,
        biases ? `${parts} = ${weights.length} numbers` : `${counted(weights.length, "weight")}, no biases`,
      );
    }
    if (moved(weights, refreshes)) for (const refresh of refreshes) refresh(weights);
  };
}

/**
 * @param {Term} term
 * @param {Layout} layout
 * @param {Refresh[]} refreshes
 */
function drawEdge({ from, to, tint, index, name }, { em, labelled }, refreshes) {
  if (!from) return [];
  const middle = (from.x + to.x) / 2;
  const d = `M${from.x} ${from.y}C${middle} ${from.y} ${middle} ${to.y} ${to.x} ${to.y}`;
  const edge = svg("path", { class: "edge", d, "data-neuron": tint, "data-weight": index });
  const tip = svg("title");
  if (!labelled) edge.append(tip);
  refreshes.push((weights) => {
    const width = em * (0.05 + (labelled ? 0.25 : 0.12) * Math.tanh(Math.abs(weights[index]) / 3));
    set(edge, {
      "stroke-width": width.toFixed(1),
      "stroke-dasharray": weights[index] < 0 && `${0.35 * em} ${0.2 * em}`,
    });
    if (!labelled) setText(tip, `${name} = ${brief(weights[index])}`);
  });
  return [edge];
}

/**
 * @param {Node} node
 * @param {Layout} layout
 * @param {Refresh[]} refreshes
 */
function drawNode({ x, y, name, layer, neuron, tint, terms }, layout, refreshes) {
  const { labelled, wordy, em, radius, card, rowHeight } = layout;
  const group = svg("g", { class: "node", "data-neuron": tint, "data-node": `${layer}.${neuron}` });
  if (labelled && terms.length > 0) {
    const height = terms.length * rowHeight + 0.15 * em;
    group.append(
      svg("rect", { class: "card", x: terms[0].to.x, y: y - height / 2, width: card + 0.6 * em, height, rx: 0.3 * em }),
    );
    for (const term of terms) {
      const value = svg("text", { x: term.to.x + card, y: term.to.y, class: "value" });
      const label = svg("text", { x: term.to.x + 0.35 * em, y: term.to.y, class: "name" }, term.name);
      const row = svg("rect", {
        x: term.to.x,
        y: term.to.y - rowHeight / 2,
        width: card + 0.3 * em,
        height: rowHeight,
        rx: 0.2 * em,
      });
      group.append(svg("g", { class: "term", "data-neuron": term.tint, "data-weight": term.index }, row, label, value));
      refreshes.push((weights) => setText(value, brief(weights[term.index])));
    }
  }
  const beside = wordy && layer < 0;
  group.append(svg("circle", { cx: x + (beside ? 0.7 * radius : 0), cy: y, r: beside ? 0.3 * radius : radius }));
  if (beside) {
    group.append(svg("text", { x, y, class: "name beside" }, name));
  } else if (radius >= 0.9 * em) {
    group.append(svg("text", { x, y, class: "name centred" }, name.slice(0, 2)));
  }
  const bias = terms.find(({ from }) => !from);
  if (bias && !labelled) {
    const tip = group.appendChild(svg("title"));
    refreshes.push((weights) => setText(tip, `${name}, with ${bias.name} = ${brief(weights[bias.index])}`));
  }
  return group;
}
