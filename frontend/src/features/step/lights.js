/**
 * @import {Diagram, Layout} from "../../ui/diagram/diagram.js"
 * @import {Slide, Walk} from "./walk.js"
 */

import { figure } from "../../model/notation.js";
import { BEFORE_UPDATE } from "../../model/walk.js";
import { edgePath } from "../../ui/diagram/layout.js";
import { reducedMotion, set, svg } from "../../ui/dom.js";
import { isSaturated } from "./walk.js";

/**
 * Lights a slide's part of the diagram, and writes on it the values reached so far.
 * @param {Diagram} diagram
 * @param {Slide | undefined} slide
 * @param {Walk | undefined} walk
 */
export function lightDiagram({ picture, layout }, slide, walk) {
  for (const part of picture.querySelectorAll("[data-weight]")) {
    const lit = slide?.weights?.includes(Number(part.getAttribute("data-weight")));
    set(part, { "data-lit": lit === undefined ? undefined : String(lit) });
  }
  const values = walk && valuesUnderShownWeights(walk);
  for (const node of picture.querySelectorAll("[data-node]")) {
    const key = String(node.getAttribute("data-node"));
    const [l, j] = key.split(".").map(Number);
    const saturated =
      walk && values && l >= 0 && l < walk.outputLayer && isSaturated(walk.shape.activation, values[l].slope[j]);
    set(node, { "data-lit": slide?.nodes?.includes(key) && "true", "data-saturated": saturated });
  }
  picture.querySelector(".overlay")?.remove();
  if (!layout || !walk || walk.focus.view !== "network") return;
  const overlay = svg("g", { class: "overlay" }, ...valuesOn(layout, walk), ...flightOn(layout, slide?.flight, walk));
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
function valuesOn({ nodes, labelled, wordy, radius, em }, walk) {
  const { row, page, outputLayer } = walk;
  const values = valuesUnderShownWeights(walk);
  if (!labelled || !values) return [];
  return nodes.flatMap(({ layer, neuron, x, y, tint }) => {
    const ahead = layer > page.layer || (layer === page.layer && page.neuron >= 0 && neuron > page.neuron);
    if ((page.phase === "forward" && ahead) || (wordy && layer < 0)) return [];
    const value = layer < 0 ? row.inputs[neuron] : values[layer].a[neuron];
    const edge =
      layer === outputLayer
        ? { class: "halo beside", x: x + radius + 0.9 * em }
        : { class: "halo", x: x - 0.6 * radius };
    const place = layer < 0 ? { class: "halo", x: x - radius } : edge;
    return svg(
      "text",
      { ...place, y: y - radius - 0.55 * em, "data-neuron": tint, "data-value-of": `${layer}.${neuron}` },
      figure(value),
    );
  });
}

/**
 * @param {Layout} layout
 * @param {Slide["flight"]} flight
 * @param {Walk} walk
 */
function flightOn({ nodes, em }, flight, walk) {
  if (!flight) return [];
  const leaving = walk.leaving(flight.neuron).map(({ index }) => index);
  const terms = nodes.flatMap((node) => node.terms.filter(({ index }) => leaving.includes(index)));
  return terms.map(({ from, to }) => {
    const motion = svg("animateMotion", {
      ...{ path: edgePath(from ?? to, to), keyPoints: "1;0.5", keyTimes: "0;1", calcMode: "linear" },
      ...{ dur: reducedMotion.matches ? "1ms" : "1.2s", begin: "indefinite", fill: "freeze" },
    });
    const text = figure(flight.value);
    const halfWidth = (0.3 * text.length + 0.3) * em;
    // On a short edge it would cover the weight that it has just been scaled by.
    const drop = Math.abs(to.x - (from ?? to).x) < 2 * halfWidth + em ? 2.4 * em : 0;
    const parcel =
      terms.length > 1
        ? [svg("circle", { r: 0.3 * em })]
        : [
            svg("rect", { x: -halfWidth, y: drop - 0.65 * em, width: 2 * halfWidth, height: 1.3 * em, rx: 0.65 * em }),
            svg("text", { class: "centred", y: drop }, text),
          ];
    return svg("g", { class: "flight", "data-neuron": flight.neuron.tint }, ...parcel, motion);
  });
}
