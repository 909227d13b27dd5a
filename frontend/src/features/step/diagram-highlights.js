/**
 * @import {Layout} from "../../ui/diagram/diagram.js"
 * @import {Content} from "./content.js"
 * @import {Neuron, Walk} from "./walk.js"
 */

import { isSaturated } from "../../model/network.js";
import { figure } from "../../model/notation.js";
import { BEFORE_UPDATE } from "../../model/walk.js";
import { edgePath } from "../../ui/diagram/layout.js";
import { reducedMotion, set, svg } from "../../ui/dom.js";

/**
 * Highlights the part of the diagram that a page is about, and writes on it the values reached so far.
 * @param {{picture: SVGSVGElement, layout: Layout | undefined}} diagram
 * @param {Content | undefined} content
 * @param {Walk | undefined} walk
 */
export function highlightDiagram({ picture, layout }, content, walk) {
  if (!layout) return;
  /** @type {(selector: string, attributes: Parameters<typeof set>[1]) => void} */
  const setAll = (selector, attributes) => {
    for (const part of picture.querySelectorAll(selector)) set(part, attributes);
  };
  // A page that lists weights dims all the others, and one that has no list leaves them all as they are.
  setAll("[data-weight]", { "data-lit": content?.weights && "false" });
  for (const index of content?.weights ?? []) setAll(`[data-weight="${index}"]`, { "data-lit": "true" });
  const values = walk && valuesUnderShownWeights(walk);
  for (const { layer, neuron } of layout.nodes) {
    const key = `${layer}.${neuron}`;
    const isHidden = walk && layer >= 0 && layer < walk.outputLayer;
    const saturated = isHidden && values && isSaturated(walk.shape.activation, values[layer].slope[neuron]);
    setAll(`[data-node="${key}"]`, {
      "data-lit": content?.nodes?.includes(key) && "true",
      "data-saturated": saturated,
    });
  }
  picture.querySelector(".overlay")?.remove();
  if (walk?.focus.view !== "network") return;
  const movingErrors = content?.errorArrivesAt ? drawMovingErrors(layout, content.errorArrivesAt, walk) : [];
  const overlay = svg("g", { class: "overlay" }, ...drawValues(layout, walk), ...movingErrors);
  picture.append(overlay);
  for (const motion of overlay.querySelectorAll("animateMotion")) motion.beginElement();
}

/**
 * Returns P's values if the page has worked them out from the weights that the diagram now shows.
 * @param {Walk} walk
 */
function valuesUnderShownWeights({ row, page }) {
  if (page.frame === BEFORE_UPDATE) return row.layers;
  return page.phase === "again" ? row.again : undefined;
}

/**
 * @param {Layout} layout
 * @param {Walk} walk
 */
function drawValues({ nodes, labelled, hasLongNames, radius, em }, walk) {
  const { row, page } = walk;
  const values = valuesUnderShownWeights(walk);
  if (!labelled || !values) return [];
  return nodes.flatMap(({ layer, neuron, x, y, tint }) => {
    const ahead = layer > page.layer || (layer === page.layer && page.neuron >= 0 && neuron > page.neuron);
    if ((page.phase === "forward" && ahead) || (hasLongNames && layer < 0)) return [];
    const isCrowded = nodes.some((other) => other.layer === layer && other.y !== y && Math.abs(other.y - y) < 3 * em);
    if (isCrowded) return [];
    const value = layer < 0 ? row.inputs[neuron] : values[layer].a[neuron];
    const place = { class: "halo", x: x - radius + (layer < 0 ? 0 : 0.3 * em), y: y - radius - 0.55 * em };
    return svg("text", { ...place, "data-neuron": tint, "data-value-of": `${layer}.${neuron}` }, figure(value));
  });
}

/**
 * Animates the error going back along each edge that leaves a neuron.
 * @param {Layout} layout
 * @param {Neuron} neuron
 * @param {Walk} walk
 */
function drawMovingErrors({ nodes, em }, neuron, walk) {
  const leaving = walk.weightsLeaving(neuron).map(({ index }) => index);
  const terms = nodes.flatMap((node) => node.terms.filter(({ index }) => leaving.includes(index)));
  return terms.map(({ from, to }) => {
    const motion = svg("animateMotion", {
      ...{ path: edgePath(from ?? to, to), keyPoints: "1;0.5", keyTimes: "0;1", calcMode: "linear" },
      ...{ dur: reducedMotion.matches ? "1ms" : "1.2s", begin: "indefinite", fill: "freeze" },
    });
    const text = figure(neuron.error);
    const halfWidth = (0.3 * text.length + 0.3) * em;
    // On a short edge the label is lowered, or it would cover the weight that the error has just been scaled by.
    const drop = Math.abs(to.x - (from ?? to).x) < 2 * halfWidth ? 2.4 * em : 0;
    const marker =
      terms.length > 1
        ? [svg("circle", { r: 0.3 * em })]
        : [
            svg("rect", { x: -halfWidth, y: drop - 0.65 * em, width: 2 * halfWidth, height: 1.3 * em, rx: 0.65 * em }),
            svg("text", { class: "centred", y: drop }, text),
          ];
    return svg("g", { class: "moving-error", "data-neuron": neuron.tint }, ...marker, motion);
  });
}
