/**
 * @import {LayerGradient} from "../../model/protocol.js"
 * @import {View} from "../../model/screen.js"
 * @import {App} from "../../ui/app.js"
 */

import { plain } from "../../model/notation.js";
import { changeDetector } from "../../model/screen.js";
import { t } from "../../model/text.js";
import { find, html, measure, set, setText } from "../../ui/dom.js";
import { figureOf, summaryOf, textOf } from "./wording.js";

// The axis never moves, so that a bar's height means the same in every scene and on every student's screen.
const [LOWEST, HIGHEST] = [-10, 6];
const DECADES = HIGHEST - LOWEST;

/** @type {Record<string, "dead" | "saturated" | undefined>} How a neuron with each activation can stop learning. */
const IDLE_KINDS = { relu: "dead", tanh: "saturated", sigmoid: "saturated" };
const IDLE_NAMES = /** @type {const} */ ({ dead: "gradients.dead", saturated: "gradients.saturated" });

/**
 * Draws a bar for the size of the gradient in each layer.
 * @param {App} app
 */
export function mount({ screen }) {
  const ticks = Array.from({ length: DECADES + 1 }, (_, k) => html("span", {}, ...tickOf(HIGHEST - k)));
  const axis = html("div", { class: "decades", "aria-hidden": "true" }, ...ticks.map((tick) => html("div", {}, tick)));
  const idleName = html("span", { class: "count" });
  const rowNames = html(
    "div",
    { class: "row-names", "aria-hidden": "true" },
    html("span", {}, t("gradients.layer")),
    idleName,
  );
  const list = html("ol", { "aria-label": t("gradients.layers") });
  const [chart, summary] = [html("div", { class: "bars" }, axis, rowNames, list), html("p", { class: "finding" })];
  const heading = html(
    "header",
    {},
    html("h2", {}, t("gradients.title")),
    " ",
    html("span", {}, t("gradients.measure")),
  );
  const element = html("section", { id: "gradients", "aria-label": t("view.gradients") }, heading, chart, summary);
  find("#analysis").append(element);
  const axisBox = measure(axis, screen.redraw);
  const changed = { shape: changeDetector(), numbers: changeDetector(), room: changeDetector() };
  /** @type {ReturnType<typeof columnOf>[]} */
  let columns = [];

  /** @type {View} */
  const draw = ({ state: { gradients, setup } }) => {
    if (changed.room(axisBox.height, axisBox.em)) {
      const step = [1, 2, 4].find((each) => (each * axisBox.height) / DECADES >= 1.4 * axisBox.em) ?? 8;
      for (const [k, tick] of ticks.entries()) set(tick, { hidden: (HIGHEST - k) % step !== 0 });
    }
    if (!changed.numbers(gradients, setup.network)) return;
    const { hidden, activation } = setup.network;
    const layers = gradients?.layers ?? [];
    const kind = hidden.length > 0 ? IDLE_KINDS[activation] : undefined;
    if (changed.shape(layers.length)) {
      columns = layers.map((_, l) => columnOf(l, layers.length));
      list.replaceChildren(...columns.map(({ item }) => item));
    }
    for (const [l, layer] of layers.entries()) columns[l].show(layer, kind, hidden[l]);
    setText(idleName, kind ? t(IDLE_NAMES[kind]) : "");
    const counts = kind && (layers.some((layer) => layer[kind]) ? "some" : "none");
    set(chart, { hidden: layers.length === 0, "data-counts": counts });
    setText(summary, gradients ? summaryOf(layers) : "");
  };
  return { element, draw };
}

/**
 * The exponent is what matters here, and Unicode's raised digits are too small to read across a hall.
 * @param {number} exponent
 */
function tickOf(exponent) {
  return exponent === 0 ? ["1"] : exponent === 1 ? ["10"] : ["10", html("sup", {}, plain(exponent))];
}

/**
 * Makes one layer's column. Screen readers get a sentence in place of its parts.
 * @param {number} l
 * @param {number} count Of layers.
 */
function columnOf(l, count) {
  const isOutput = l === count - 1;
  const name = isOutput ? t("gradients.output") : String(l + 1);
  const [digits, exponent, idle, spoken] = [
    html("span"),
    html("sup"),
    html("span", { class: "count" }),
    html("span", { class: "unseen" }),
  ];
  const power = html("span", { class: "power" }, "×10", exponent);
  const bar = html("div", { class: "bar" }, html("b", {}, digits, html("wbr"), power));
  const parts = [html("div", { class: "track" }, bar), html("span", {}, name), idle];
  const item = html("li", {}, ...parts.map((part) => set(part, { "aria-hidden": "true" })), spoken);
  /**
   * @param {LayerGradient} layer
   * @param {"dead" | "saturated" | undefined} kind
   * @param {number | undefined} neurons
   */
  const show = (layer, kind, neurons) => {
    const share = layer.overflows ? Infinity : (Math.log10(layer.size) - LOWEST) / DECADES;
    bar.style.height = `${100 * Math.min(Math.max(share, 0), 1)}%`;
    set(bar, { "data-beyond": share > 1 ? "above" : share < 0 && (layer.size > 0 ? "below" : "zero") });
    const figure = figureOf(layer);
    setText(digits, figure.digits);
    set(power, { hidden: figure.power === undefined });
    setText(exponent, plain(figure.power ?? 0));
    const idleCount = (kind && layer[kind]) ?? 0;
    const hasCount = kind && neurons !== undefined;
    setText(set(idle, { "data-some": idleCount > 0 }), hasCount ? `${idleCount}/${neurons}` : "");
    const values = { layer: l + 1, size: textOf(figure), count: idleCount, neurons: neurons ?? 0 };
    const withIdle = kind === "dead" ? "gradients.spokenDead" : "gradients.spokenSaturated";
    setText(spoken, t(isOutput ? "gradients.spokenOutput" : idleCount > 0 ? withIdle : "gradients.spoken", values));
  };
  return { item, show };
}
