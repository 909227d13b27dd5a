/**
 * What a curve's plot has beneath its points and its curve: the grid, the neurons' shares and the residuals.
 * @import {Moment, View} from "../../model/screen.js"
 * @import {App, Controls} from "../../ui/app.js"
 * @import {Plot} from "../../ui/plot/plot.js"
 * @import {Surface} from "../../ui/plot/surface.js"
 * @import {DrawnShare} from "./fit-shares.js"
 */

import { Forward } from "../../model/network.js";
import { tintOf } from "../../model/notation.js";
import { shownPanels } from "../../model/panels.js";
import { changeDetector } from "../../model/screen.js";
import { t } from "../../model/text.js";
import { find, html, set } from "../../ui/dom.js";
import { pathThrough, topOf } from "../../ui/plot/heights.js";
import { CROWD } from "../../ui/plot/markers.js";
import { Outline } from "../../ui/plot/outline.js";
import { Pen } from "../../ui/plot/pen.js";
import { sharesOf, sumOf } from "../../ui/plot/shares.js";
import { fill, stroke } from "../../ui/plot/surface.js";
import { fitByHand } from "./fit-by-hand.js";
import { badgesOf, baselineOf, drawShares, isOnLine } from "./fit-shares.js";
import { ticksOf } from "./fit-ticks.js";

/**
 * @typedef {object} Easel
 * @property {Pen} pen
 * @property {Surface} surface
 * @property {number[]} heights
 */

/** @param {App & Partial<Controls>} app */
export function mount({ screen, plot, probe, editor, sendToLab }) {
  const canvas = html("canvas", { id: "fit" });
  find("#field").before(canvas);
  const pen = new Pen(canvas);
  const baselineLabel = html("span", { id: "baseline", class: "tick", hidden: true }, t("curve.baseline"));
  find(".axes").append(baselineLabel);
  const byHand = editor && sendToLab && fitByHand(editor, sendToLab);
  const changed = { grid: changeDetector(), picture: changeDetector() };
  /** @type {ReturnType<typeof makeGrid> | undefined} */
  let grid;
  /** @type {DrawnShare[]} */
  let shares = [];
  let frames = 0;

  plot.shareAt = ({ x1, x2 }, slack) => {
    const { surface, heights } = plot;
    if (!surface || !heights) return undefined;
    const [x, y] = [surface.left(x1), surface.top(x2)];
    const line = { heights: aboveBaseline(heights), size: surface.size, slack };
    const byBadge = shares.findIndex(({ badge }) => Math.hypot(badge[0] - x, badge[1] - y) < surface.em + slack);
    const neuron = byBadge >= 0 ? byBadge : shares.findIndex(({ values }) => isOnLine(values, [x, y], line));
    return neuron >= 0 ? neuron : undefined;
  };

  /** @type {View} */
  const draw = (moment) => {
    const { state, weights, points, detail } = moment;
    const { setup, focus } = state;
    const { surface, heights, sweep } = plot;
    byHand?.draw(moment);
    if (!surface || !heights || !sweep) return;
    if (changed.grid(surface, setup, ...heights) || !grid) {
      grid?.remove();
      grid = makeGrid(surface, setup, heights);
    }
    // On the slowest devices the curve still moves in every frame, and what lies beneath it in every other.
    if (detail?.level === 0 && state.run.running && frames++ % 2 === 1) return;
    const panels = shownPanels(state, screen);
    const { litNeuron, shownNode, spotlight } = screen;
    const inputs = [grid, weights, points, panels, focus, litNeuron, shownNode, spotlight, probe.place, detail];
    if (!changed.picture(...inputs)) return;

    pen.clear(surface, detail);
    const { context } = pen;
    const { size, unit, palette } = surface;
    const easel = { pen, surface, heights };
    pen.hairline(grid.lines, palette.ink, 0.07 * unit);
    pen.hairline(grid.zeros, palette.ink, 0.25 * unit);

    const { network } = setup;
    const depth = network.hidden.length;
    const fromBaseline = aboveBaseline(heights);
    const terms = sharesOf(sweep, weights);
    // The sum's pages add the shares one at a time, and then the bias.
    const part = focus.view === "sum" ? (focus.part ?? 0) : terms.length;
    const shown = panels.lines && depth > 0 ? terms.slice(0, part + 1) : [];
    shares = badgesOf(shown, fromBaseline, surface).map((badge, j) => ({
      badge,
      values: shown[j],
      colour: palette.neurons[tintOf(network, depth - 1, j) ?? -1] ?? palette.muted,
    }));
    const node = sweep.nodes[shownNode ?? -1];
    const hasBaseline = baselineOf(heights) !== 0 && (shown.length > 0 || part < terms.length || node !== undefined);
    set(baselineLabel, { hidden: !hasBaseline });
    if (hasBaseline) pen.stroke(new Outline(0, size / 2, size, size / 2), palette.muted, 0.7 * unit, 0.6);

    if (panels.mistakes && part >= terms.length) drawResiduals(easel, moment, plot);
    // Only the first layer's neurons can be pointed at, and in a deeper network those have no share.
    const lit = depth === 1 ? (litNeuron ?? spotlight?.neuron) : undefined;
    drawShares(pen, surface, shares, { heights: fromBaseline, lit: part < terms.length ? (lit ?? part) : lit });
    if (focus.view === "sum") {
      const isWhole = part >= terms.length;
      const curve = pathThrough(sweep.values[depth][0], heights, size);
      stroke(context, curve, palette.ink, 2.6 * unit, isWhole ? 1 : 0.15);
      if (!isWhole)
        stroke(context, pathThrough(sumOf(terms.slice(0, part + 1)), fromBaseline, size), palette.ink, 2.6 * unit, 0.8);
    }
    if (node) {
      const colour = palette.neurons[litNeuron ?? -1] ?? palette.muted;
      stroke(context, pathThrough(node, fromBaseline, size), colour, 5 * unit, 0.6);
    }

    const answerAt = (/** @type {{x1: number}} */ { x1 }) =>
      new Forward(network, [{ x1, x2: 0, x3: 1 }]).run(weights)[0][0];
    if (spotlight) {
      const { point, ghost } = spotlight;
      if (ghost) {
        stroke(context, pathThrough(sweep.run(ghost)[0], heights, size), palette.ink, 1.5 * unit, 0.3);
        sweep.run(weights);
      }
      const ends = [point.y, answerAt(point)].map((y) => topOf(y, heights, size));
      drawStick(easel, surface.left(point.x1), ends, { colour: palette.warning, width: 3.5 });
    }
    if (probe.place && panels.boundary) {
      const ends = [surface.top(probe.place.x2), topOf(answerAt(probe.place), heights, size)];
      drawStick(easel, surface.left(probe.place.x1), ends, { colour: palette.ink, width: 0.5 });
    }
  };
  const leave = () => {
    grid?.remove();
    [grid, shares] = [undefined, []];
    set(baselineLabel, { hidden: true });
    byHand?.leave();
  };
  return { draw, leave, element: canvas, isSmooth: true };
}

/** @param {number[]} heights */
function aboveBaseline(heights) {
  return heights.map((y) => y - baselineOf(heights));
}

/**
 * Writes round numbers along both axes, and returns the lines that go with them.
 * @param {Surface} surface
 * @param {Moment["state"]["setup"]} setup
 * @param {number[]} heights
 */
function makeGrid({ size, em }, setup, heights) {
  const [lines, zeros] = [new Outline(), new Outline()];
  /** @type {HTMLElement[]} */
  const labels = [];
  for (const axis of /** @type {const} */ (["x1", "y"])) {
    const isAcross = axis === "x1";
    for (const { part, label, isZero } of ticksOf(setup, axis, isAcross ? setup.range : heights, size / em)) {
      const at = size * (isAcross ? part : 1 - part);
      const outline = isZero ? zeros : lines;
      outline.moveTo(isAcross ? at : 0, isAcross ? 0 : at);
      outline.lineTo(isAcross ? at : size, isAcross ? size : at);
      // A number in a corner would run into the other axis's, or off the plot.
      const clearance = (isAcross ? 0.4 + 0.35 * label.length : 1.9) * em;
      const isWord = setup.legend?.[axis].words !== undefined;
      if (!isWord && Math.min(at, size - at) < clearance) continue;
      const element = html("span", { class: "tick", "data-axis": axis }, label);
      element.style.setProperty("--part", String(part));
      labels.push(element);
    }
  }
  find(".axes").append(...labels);
  const remove = () => {
    for (const label of labels) label.remove();
  };
  return { lines, zeros, remove };
}

/**
 * Draws a stick from each point to the curve. A test point's is dotted, since it adds nothing to the cost.
 * @param {Easel} easel
 * @param {Moment} moment
 * @param {Plot} plot
 */
function drawResiduals({ pen, surface, heights }, { state, weights, points, moving }, plot) {
  const { size, unit, palette } = surface;
  const [answers] = plot.onPoints?.run(weights, moving) ?? [[]];
  const [training, test] = [new Outline(), new Outline()];
  for (let p = 0; p < points.length; p++) {
    const { x1, y, heldOut } = points[p];
    if (heldOut && state.setup.hideHeldOut) continue;
    const sticks = heldOut ? test : training;
    sticks.moveTo(surface.left(x1), topOf(y, heights, size));
    sticks.lineTo(surface.left(x1), topOf(answers[p], heights, size));
  }
  // In a walk the other sticks step back, behind P's.
  const alpha = state.trace ? 0.3 : 0.85;
  /** @type {(sticks: Outline, dashes?: number[]) => void} */
  const trace = (sticks, dashes) =>
    points.length > CROWD
      ? pen.hairline(sticks, palette.warning, 0.5 * alpha * unit, dashes)
      : pen.stroke(sticks, palette.warning, (points.length > 60 ? 1 : 1.6) * unit, alpha, dashes);
  pen.context.lineCap = "butt";
  trace(training);
  trace(test, [2 * unit, 2.5 * unit]);
}

/**
 * Draws an upright line that ends in a dot on the curve.
 * @param {Easel} easel
 * @param {number} x
 * @param {number[]} ends In pixels.
 * @param {{colour: string, width: number}} look
 */
function drawStick({ pen: { context }, surface: { unit } }, x, [from, to], { colour, width }) {
  const dot = new Path2D();
  dot.arc(x, to, 4.5 * unit, 0, 2 * Math.PI);
  stroke(context, new Path2D(`M${x} ${from}V${to}`), colour, width * unit);
  fill(context, dot, colour);
}
