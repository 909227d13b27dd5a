/**
 * @import {Box} from "../../ui/dom.js"
 * @import {RowLayer} from "../../model/protocol.js"
 * @import {SideFigure} from "./content.js"
 * @import {Neuron, Walk} from "./walk.js"
 */

import { className } from "../../model/legend.js";
import { ACTIVATIONS, isSaturated } from "../../model/network.js";
import { figure } from "../../model/notation.js";
import { t } from "../../model/text.js";
import { svg } from "../../ui/dom.js";
import { sideTable } from "./side-table.js";

const CURVE_SEGMENTS = 48;

/**
 * Plots a neuron's activation function, with the point's place on it and the tangent there.
 * @param {Walk} walk
 * @param {Neuron | undefined} subject Without one, the last hidden layer and the output are all plotted.
 * @param {RowLayer[]} [values]
 * @returns {SideFigure}
 */
export function activationPlots(walk, subject, values = walk.row.layers) {
  const lastHidden = walk.outputLayer > 0 ? walk.layer(walk.outputLayer - 1) : [];
  const neurons = (subject ? [subject] : [...lastHidden, walk.output]).filter(
    ({ activation }) => activation !== "softmax",
  );
  if (neurons.length === 0) return softmaxTable(walk, values[walk.outputLayer]);
  const draw = (/** @type {Box} */ { width, height, em }) => {
    const columns = Math.min(
      Math.max(Math.round(Math.sqrt((neurons.length * width) / (1.5 * height))), 1),
      neurons.length,
    );
    const rows = Math.ceil(neurons.length / columns);
    const cell = {
      width: width / columns,
      height: Math.min(height / rows, 0.85 * (width / columns)),
      em: Math.min(em, width / columns / 7.2),
    };
    const plots = neurons.map((neuron, k) => {
      const place = `translate(${(k % columns) * cell.width} ${(height - rows * cell.height) / 2 + Math.floor(k / columns) * cell.height})`;
      return svg("g", { transform: place, "data-neuron": neuron.tint }, ...drawPlot(neuron, values[neuron.l], cell));
    });
    return svg("svg", { class: "activations", "font-size": cell.em }, ...plots);
  };
  return { title: t(neurons.length > 1 ? "step.curves.title" : "step.curves.titleOfOne"), draw };
}

/**
 * Softmax is not a function of one sum and has no curve, so its outputs are listed.
 * @param {Walk} walk
 * @param {RowLayer} values
 */
function softmaxTable({ setup }, { z, a }) {
  return sideTable(
    t("step.shares.title"),
    [t("step.shares.class"), t("step.shares.sum"), t("step.shares.share")],
    z.map((sum, j) => ({ name: className(setup, j), cells: [figure(sum), figure(a[j])] })),
  );
}

/**
 * @param {Neuron} neuron
 * @param {RowLayer} values
 * @param {Box} cell
 */
function drawPlot({ j, activation, names }, values, { width, height, em }) {
  const [z, a, slope] = [values.z[j], values.a[j], values.slope[j]];
  const curve = ACTIVATIONS[activation];
  const zLimit = Math.max(activation === "sigmoid" ? 5 : 3, 1.2 * Math.abs(z));
  const [low, high] = activation === "sigmoid" ? [0, 1] : [curve(-zLimit), curve(zLimit)];
  const [left, right, top, bottom] = [0.4 * em, width - 0.6 * em, 0.5 * em, height - 1.9 * em];
  const x = (/** @type {number} */ value) => left + ((value + zLimit) / (2 * zLimit)) * (right - left);
  const y = (/** @type {number} */ value) => bottom - ((value - low) / (high - low)) * (bottom - top);

  const samples = Array.from({ length: CURVE_SEGMENTS + 1 }, (_, k) => zLimit * ((2 * k) / CURVE_SEGMENTS - 1));
  const angle = Math.atan2(y(slope) - y(0), x(1) - x(0));
  const reach = 0.3 * Math.min(width, 1.5 * (bottom - top)) * Math.cos(angle);
  // The tangent stops at the plot's edges, or it would run into its label or the next plot.
  const runTo = (/** @type {number} */ edge) => Math.min(reach, Math.abs((edge - y(a)) / Math.tan(angle)));
  const ends = [Math.max(x(z) - runTo(bottom + 0.4 * em), left), Math.min(x(z) + runTo(top - 0.4 * em), right)];
  const tangent = ends.map((end) => `${end} ${y(a) + (end - x(z)) * Math.tan(angle)}`);
  const slopeLabel = t("step.curves.slope", { slope: figure(slope) });
  const parts = [
    svg("path", { class: "axis", d: `M${left} ${y(0)}H${right}M${x(0)} ${top}V${bottom}` }),
    svg("path", { class: "curve", d: `M${samples.map((value) => `${x(value)} ${y(curve(value))}`).join("L")}` }),
    svg("path", { class: "tangent", d: `M${tangent.join("L")}` }),
    svg("circle", { cx: x(z), cy: y(a), r: 0.24 * em }),
    svg("text", { class: "name", x: left, y: top + 0.5 * em }, names.output),
    svg("text", { class: "centred slope", x: width / 2, y: bottom + 1.05 * em }, slopeLabel),
  ];
  if (isSaturated(activation, slope)) {
    const place = { x: x(z > 0 ? 0.35 * zLimit : -0.35 * zLimit), y: (top + bottom) / 2 + 0.2 * em };
    const warning = t(activation === "relu" ? "step.curves.off" : "step.curves.saturated");
    parts.push(svg("text", { class: "centred halo saturated", ...place }, warning));
  }
  return parts;
}
