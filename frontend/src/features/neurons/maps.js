/**
 * @import {View} from "../../model/screen.js"
 * @import {Shape} from "../../model/protocol.js"
 * @import {Point} from "../../model/types.js"
 * @import {App} from "../../ui/app.js"
 * @import {Layout} from "../../ui/diagram/diagram.js"
 */

import { Forward, isCurve, isSaturated } from "../../model/network.js";
import { shownPanels } from "../../model/panels.js";
import { MAX_LAYERS, MAX_NEURONS } from "../../model/protocol.js";
import { changeDetector } from "../../model/screen.js";
import { t } from "../../model/text.js";
import { find, html, set, setText, svg } from "../../ui/dom.js";
import { scaleOf } from "../../ui/plot/field.js";
import { Grid } from "../../ui/plot/grid.js";
import { sweepOf } from "../../ui/plot/heights.js";
import { channelsOf } from "../../ui/plot/sprites.js";
import { contextOf, paletteOf } from "../../ui/plot/surface.js";
import { paintCurves } from "./curve-maps.js";

/** @typedef {"dead" | "saturated"} IdleState */

const IDLE_LABELS = /** @type {const} */ ({ dead: "neuron.dead", saturated: "neuron.saturated" });
/** @type {WeakMap<Element, IdleState | undefined>} What each node of the diagram has been marked with. */
const marks = new WeakMap();
const SIDE = 13;
const CURVE_SAMPLES = 33;
const DEEPEST_SHADE = { bare: 0.65, underName: 0.35 };

/**
 * Paints each neuron's output inside its node, and marks the neurons that have stopped learning.
 * Pointing at a node makes the plot show it large.
 * @param {App} app
 */
export function mount({ screen, plot, diagram }) {
  const [canvas, title] = [find("#maps", HTMLCanvasElement), find("#node-name")];
  const changed = { grid: changeDetector(), maps: changeDetector() };
  const dark = matchMedia("(prefers-color-scheme: dark)");
  /** @type {Forward | undefined} */
  let forward;
  /** @type {(IdleState | undefined)[]} */
  let idleStates = [];
  const groups = () => [...diagram.picture.querySelectorAll("[data-node]")];
  document.addEventListener("pointerover", ({ target }) => {
    const group = target instanceof SVGCircleElement ? target.closest("[data-map]") : null;
    const node = group ? groups().indexOf(group) : undefined;
    if (node !== screen.node) screen.change({ node });
  });

  /** @type {View} */
  const draw = ({ state, weights, points, moving, isTurn }) => {
    const { setup, trace } = state;
    const panels = shownPanels(state, screen);
    // The maps show what the network has learnt, which a bare diagram is meant not to.
    const hasMaps = panels.network && (panels.weights || panels.boundary);
    set(canvas, { hidden: !hasMaps });
    const { layout } = diagram;
    if (!layout || layout.shape !== setup.network) return;
    if (!hasMaps) {
      if (changed.maps(undefined)) for (const group of groups()) unmark(group);
      set(title, { hidden: true });
      return;
    }
    const isOfCurve = isCurve(setup.network);
    if (changed.grid(setup) || !forward)
      forward = isOfCurve ? sweepOf(setup.network, setup.range, CURVE_SAMPLES) : new Grid(setup, SIDE).forward;
    if (
      isTurn(3) &&
      (!moving || diagram.isInView() || idleStates.length === 0) &&
      changed.maps(layout, plot.surface, dark.matches, weights, points, trace)
    ) {
      forward.run(weights);
      const paint = isOfCurve ? paintCurves : paintMaps;
      paint(cleared(canvas, layout), layout, forward.nodes, plot.surface?.palette ?? paletteOf(canvas));
      // The plot has run the network on the points already, if it is on show.
      const onPoints = plot.onPoints ?? new Forward(setup.network, points);
      if (!plot.onPoints) onPoints.run(weights);
      // A walk marks the neurons that are saturated for P alone.
      idleStates = onPoints.nodes.map((values, node) =>
        trace ? undefined : idleStateOf(setup.network, node, values, points),
      );
      for (const [node, group] of groups().slice(0, idleStates.length).entries())
        mark(group, layout, node, idleStates[node]);
    }
    const node = screen.shownNode ?? -1;
    const isShown = node >= 0 && node < idleStates.length;
    setText(
      set(title, { hidden: !isShown }),
      isShown
        ? [layout.nodes[node]?.name, idleStates[node] ? t(IDLE_LABELS[idleStates[node]]) : []].flat().join(": ")
        : "",
    );
  };
  return { draw };
}

/**
 * A neuron is dead if it gives 0 at every training point, and saturated if its curve is flat at nearly all.
 * @param {Shape} shape
 * @param {number} node
 * @param {Float64Array} values At each point.
 * @param {Point[]} points
 */
function idleStateOf({ features, activation }, node, values, points) {
  if (node < features.length || activation === "linear") return undefined;
  let [total, learning] = [0, 0];
  for (let p = 0; p < values.length; p++) {
    if (points[p].heldOut) continue;
    const a = values[p];
    const slope = activation === "relu" ? Number(a > 0) : activation === "tanh" ? 1 - a * a : a * (1 - a);
    total++;
    if (!isSaturated(activation, slope)) learning++;
  }
  if (total === 0) return undefined;
  if (activation === "relu") return learning === 0 ? "dead" : undefined;
  return learning < total / 50 ? "saturated" : undefined;
}

/**
 * @param {Element} group
 * @param {Layout} layout
 * @param {number} node
 * @param {IdleState | undefined} idleState
 */
function mark(group, { nodes, radius, em, labelled }, node, idleState) {
  set(group, { "data-map": true });
  if (marks.get(group) === idleState) return;
  marks.set(group, idleState);
  set(group, { "data-idle": idleState }).querySelector(".idle")?.remove();
  const { x, y } = nodes[node];
  // Under a labelled node it starts at the node's edge, clear of the weights on its left.
  const place = labelled
    ? { class: "idle halo", x: x - 0.8 * radius, y: y + radius + 0.5 * em }
    : { class: "idle centred halo", x, y };
  if (idleState)
    group.append(
      svg("text", place, t(labelled || idleState === "dead" ? IDLE_LABELS[idleState] : "neuron.saturatedShort")),
    );
}

/** @param {Element} group */
function unmark(group) {
  marks.delete(group);
  set(group, { "data-map": false, "data-idle": false }).querySelector(".idle")?.remove();
}

const atlas = html("canvas", { width: SIDE, height: SIDE * (MAX_LAYERS + 1) * MAX_NEURONS });

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Layout} layout
 */
function cleared(canvas, { width, height }) {
  const [across, down] = [width, height].map((length) => Math.round(length * devicePixelRatio));
  if (canvas.width !== across || canvas.height !== down) Object.assign(canvas, { width: across, height: down });
  const context = contextOf(canvas);
  context.setTransform(across / width, 0, 0, down / height, 0, 0);
  context.clearRect(0, 0, width, height);
  return context;
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Layout} layout
 * @param {Float64Array[]} maps
 * @param {import("../../ui/plot/surface.js").Palette} palette
 */
function paintMaps(context, { shape, nodes, radius, labelled }, maps, { classes, paper }) {
  const image = new ImageData(SIDE, SIDE * maps.length);
  const deepest = labelled ? DEEPEST_SHADE.underName : DEEPEST_SHADE.bare;
  const [colours, ground] = [classes.map(channelsOf), channelsOf(paper)];
  for (const [node, values] of maps.entries()) {
    const { middle, reach } = scaleOf(shape, node, values);
    for (let p = 0, at = 4 * SIDE * SIDE * node; p < values.length; p++, at += 4) {
      const colour = colours[Number(values[p] > middle)];
      const shade = (deepest * Math.abs(values[p] - middle)) / reach;
      for (let k = 0; k < 3; k++) image.data[at + k] = ground[k] + shade * (colour[k] - ground[k]);
      image.data[at + 3] = 255;
    }
  }
  contextOf(atlas).putImageData(image, 0, 0);

  const pattern = /** @type {CanvasPattern} */ (context.createPattern(atlas, "no-repeat"));
  const cell = (2 * radius) / (SIDE - 1);
  for (const [node, { x, y }] of nodes.slice(0, maps.length).entries()) {
    pattern.setTransform({ a: cell, d: cell, e: x - radius - cell / 2, f: y - radius - cell * (0.5 + node * SIDE) });
    context.fillStyle = pattern;
    context.beginPath();
    context.arc(x, y, radius, 0, 2 * Math.PI);
    context.fill();
  }
}
