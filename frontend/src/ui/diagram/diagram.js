/**
 * @import {Shape} from "../../model/protocol.js"
 * @import {Moment, Screen} from "../../model/screen.js"
 * @import {Node, Term} from "./layout.js"
 */

import { brief } from "../../model/notation.js";
import { shownPanels } from "../../model/panels.js";
import { changeDetector } from "../../model/screen.js";
import { t } from "../../model/text.js";
import { find, measure, set, setText, svg, watchView } from "../dom.js";
import { edgePath, layOut } from "./layout.js";

/**
 * @typedef {ReturnType<typeof layOut>} Layout
 * @typedef {(weights: Float32Array, decimals: number) => void} Refresh
 */

/**
 * Draws the network with every weight and bias. An edge is as wide as its weight
 * is large, and dashed if it is negative. With the weights' panel off, it draws only the network's shape.
 */
export class Diagram {
  picture = find("#diagram svg", SVGSVGElement);
  /** @type {Layout | undefined} */ layout;
  /** @type {Refresh | undefined} */ #refresh;
  #reshaped = changeDetector();
  #moved = changeDetector();
  #asked = changeDetector();
  /** @type {((weight: number) => void)[]} */ #choosers = [];
  #box;
  #screen;
  isInView = watchView(find("#diagram .canvas"));

  /** @param {Screen} screen */
  constructor(screen) {
    this.#screen = screen;
    this.#box = measure(find("#diagram .canvas"), screen.redraw);
    onWeightClick(this.picture, this.choose);
  }

  /** @param {(weight: number) => void} listener Called with the index of a weight that is clicked, or chosen by keyboard. */
  onChoose(listener) {
    this.#choosers.push(listener);
  }

  /** @param {number} weight */
  choose = (weight) => {
    for (const listener of this.#choosers) listener(weight);
  };

  /** @param {Moment} moment */
  draw = ({ state, weights, moving, isTurn }) => {
    const [shape, box] = [state.setup.network, this.#box];
    if (box.width === 0) return;
    const showsWeights = shownPanels(state, this.#screen).weights;
    const isReshaped = this.#reshaped(shape, box.width, box.height, box.em, showsWeights);
    if (isReshaped) {
      this.layout = layOut(shape, box, showsWeights);
      this.#refresh = drawNetwork(this.picture, this.layout);
      set(this.picture, { "aria-label": t(showsWeights ? "diagram.everyWeightBias" : "diagram.shape") });
      setText(find("#weight-count"), showsWeights ? countOf(shape, weights.length) : "");
    }
    const asked = state.question?.kind === "weight" ? String(state.question.weight ?? 0) : undefined;
    if (this.#asked(asked, this.layout)) {
      for (const part of this.picture.querySelectorAll("[data-weight]"))
        set(part, { "data-asked": part.getAttribute("data-weight") === asked });
    }
    // A walk's equations use three decimals, and the diagram should agree with them.
    const decimals = state.trace ? 3 : 2;
    const isDue = isReshaped || (isTurn(2) && (!moving || this.isInView()));
    if (isDue && this.#moved(weights, this.layout, decimals)) this.#refresh?.(weights, decimals);
  };
}

/**
 * Fills a picture with a layout's nodes and edges.
 * @param {SVGSVGElement} picture
 * @param {Layout} layout
 * @returns {Refresh} Writes the weights on them.
 */
export function drawNetwork(picture, layout) {
  /** @type {Refresh[]} */
  const refreshes = [];
  const edges = layout.nodes.flatMap(({ terms }) => terms.flatMap((term) => drawEdge(term, layout, refreshes)));
  picture.replaceChildren(...edges, ...layout.nodes.map((node) => drawNode(node, layout, refreshes)));
  set(picture, { "font-size": layout.em });
  return (weights, decimals) => {
    if (layout.showsWeights) for (const refresh of refreshes) refresh(weights, decimals);
  };
}

/**
 * @param {Shape} shape
 * @param {number} size
 */
function countOf(shape, size) {
  const biases = shape.bias ? shape.hidden.reduce((sum, count) => sum + count, shape.outputs) : 0;
  if (biases === 0) return t("diagram.weightsOnly", { count: size });
  const terms = {
    weights: t("diagram.weights", { count: size - biases }),
    biases: t("diagram.biases", { count: biases }),
  };
  return t("diagram.total", { ...terms, total: size });
}

/**
 * @param {Term} term
 * @param {Layout} layout
 * @param {Refresh[]} refreshes
 */
function drawEdge({ from, to, tint, index, name }, { em, radius, labelled }, refreshes) {
  if (!from) return [];
  const edge = svg("path", { class: "edge", d: edgePath(from, to), "data-neuron": tint, "data-weight": index });
  set(edge, { "stroke-width": (0.07 * radius).toFixed(1) });
  const tip = svg("title", {}, name);
  if (!labelled) edge.append(tip);
  refreshes.push((weights, decimals) => {
    const width = em * (0.05 + (labelled ? 0.25 : 0.12) * Math.tanh(Math.abs(weights[index]) / 3));
    set(edge, {
      "stroke-width": width.toFixed(1),
      "stroke-dasharray": weights[index] < 0 && `${0.35 * em} ${0.2 * em}`,
    });
    if (!labelled) setText(tip, `${name} = ${brief(weights[index], decimals)}`);
  });
  return [edge];
}

/**
 * @param {Node} node
 * @param {Layout} layout
 * @param {Refresh[]} refreshes
 */
function drawNode({ x, y, name, layer, neuron, tint, terms }, layout, refreshes) {
  const { shape, labelled, hasLongNames, hasLargeNodes, em, radius, card, rowHeight } = layout;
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
      refreshes.push((weights, decimals) => setText(value, brief(weights[term.index], decimals)));
    }
  }
  group.append(svg("circle", { cx: x, cy: y, r: radius }));
  if (layer < 0 && (hasLongNames || !hasLargeNodes)) {
    group.append(svg("text", { x: x - radius - 0.25 * em, y, class: "name beside" }, name));
  } else if (labelled) {
    group.append(svg("text", { x, y, class: "name centred" }, name.slice(0, 2)));
  } else {
    // A small hidden node has room only for its number, which is also that of its line on the plot.
    const isNamed = hasLargeNodes || layer === shape.hidden.length;
    const look = { class: `number centred halo${isNamed ? " name" : ""}`, "font-size": (isNamed ? 0.9 : 1.1) * radius };
    group.append(svg("text", { x, y, ...look }, isNamed ? name.slice(0, 2) : String(neuron + 1)));
  }
  const bias = terms.find(({ from }) => !from);
  if (bias && !labelled) {
    const tip = group.appendChild(svg("title", {}, name));
    // A bias has no edge, so this ring, which only the keyboard reaches, stands for it.
    const [ringTip, r] = [svg("title", {}, bias.name), radius + 2];
    const ring = { class: "bias", x: x - r, y: y - r, width: 2 * r, height: 2 * r, rx: r, "data-weight": bias.index };
    group.append(svg("rect", ring, ringTip));
    refreshes.push((weights, decimals) => {
      const text = `${bias.name} = ${brief(weights[bias.index], decimals)}`;
      setText(tip, t("diagram.neuronTip", { neuron: name, bias: text }));
      setText(ringTip, text);
    });
  }
  return group;
}

/**
 * @param {Element} area
 * @param {(weight: number) => void} listener
 */
export function onWeightClick(area, listener) {
  area.addEventListener("click", ({ target }) => {
    const index = target instanceof Element && target.closest("[data-weight]")?.getAttribute("data-weight");
    if (index) listener(Number(index));
  });
}
