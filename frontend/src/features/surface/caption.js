/**
 * Says what each colour and mark on the surface means.
 * @import {Pin, Setup} from "../../model/protocol.js"
 * @import {State} from "../../model/types.js"
 * @import {Chart, Standing} from "./chart.js"
 */

import { brief, figure, plain } from "../../model/notation.js";
import { changeDetector } from "../../model/screen.js";
import { costAt } from "../../model/surface.js";
import { t } from "../../model/text.js";
import { BANDS } from "../../ui/contours.js";
import { html, set, setText, svg } from "../../ui/dom.js";
import { dashOf, letterOf } from "../../ui/runs.js";
import { settingsThatDiffer } from "../../ui/setting-names.js";

const KEY_HEIGHTS = [0, 1 / 3, 2 / 3, 1];
const SHORT_LABEL = 5;

/** Returns the key to the colours, the legend of the marks and the notes. */
export function captionParts() {
  const levels = KEY_HEIGHTS.map(() => html("span"));
  const ramp = html("div", { class: "ramp" });
  ramp.style.setProperty("--bands", String(BANDS));
  const key = html(
    "div",
    { class: "key" },
    html("span", {}, t("surface.cost")),
    ramp,
    html("div", { class: "levels" }, ...levels),
  );
  const dot = entry(svg("circle", { class: "dot", cx: 12, cy: 6, r: 5 }));
  const arrow = entry(svg("path", { class: "arrow", d: "M2 6H22M17 2L22 6L17 10" }));
  const tangent = entry(svg("path", { class: "tangent", d: "M2 10L22 2" }));
  const path = entry(
    svg("path", { class: "path", d: "M2 9L12 3L22 9" }),
    svg("path", { class: "beads", d: "M2 9h0M12 3h0M22 9h0" }),
  );
  const legend = html("ul", { class: "legend" });
  const notes = html("p", { class: "notes" });
  const isNew = { pins: changeDetector(), chart: changeDetector() };

  /**
   * @param {State} state
   * @param {Chart} chart
   * @param {Standing | undefined} standing
   * @param {Pin[]} pins
   */
  function draw({ setup, track }, chart, standing, pins) {
    const { surface, names, others } = chart;
    set(key, { hidden: !chart.y });
    if (isNew.chart(chart)) {
      const labels = keyLabels(chart);
      for (const [k, text] of labels.entries()) setText(levels[k], text);
      set(key, { "data-long": labels.some(({ length }) => length > SHORT_LABEL) });
    }
    if (isNew.pins(setup, pins.length, ...pins)) {
      const [own, ...ofPins] = settingsThatDiffer([setup, ...pins.map((pin) => pin.setup)]).map((words) =>
        words.join(" · "),
      );
      path.say(pins.length > 0 && own ? t("surface.thisRun", { run: own }) : t("surface.path"));
      legend.replaceChildren(
        dot.element,
        tangent.element,
        arrow.element,
        path.element,
        ...pins.map((pin, k) => pinEntry(pin, pin.label || ofPins[k])),
      );
    }
    setText(
      notes,
      [
        others > 0 && t("surface.slice", { count: others, epoch: standing?.epoch ?? track?.epoch ?? 0 }),
        surface.clipped && t(chart.y ? "surface.clipped" : "surface.clippedCurve"),
        setup.training.penalty !== "none" && setup.training.penaltyRate > 0 && t("surface.noRegularisation"),
      ]
        .filter(Boolean)
        .join(" "),
    );
    set(legend, { hidden: !standing });
    if (!standing) return;

    const { at, cost, slope, step, corners } = standing;
    const place = at.map((value, k) => `${names[k]} = ${brief(value)}`).join(", ");
    const marks = setup.surface?.marks || "all";
    const tangentText = slope ? t("surface.tangent", { slope: figure(slope[0], 2) }) : t("surface.tangentUnknown");
    const stepKey = isPlainDescent(setup) ? "surface.plainStep" : "surface.step";
    const stepText = step === undefined ? t("surface.stepUnknown") : t(stepKey, { step: figure(step, 2) });
    dot.say(cost === undefined ? place : t("surface.dotWithCost", { place, cost: figure(cost) }));
    tangent.say(!chart.y && marks !== "dot" && tangentText);
    arrow.say(marks === "all" && (chart.y ? t("surface.downhill") : stepText));
    // It keeps its room, so that the first step does not move the chart.
    set(path.element, { "data-unused": corners.length < 2 && pins.length === 0 });
  }
  return { key, legend, notes, draw };
}

/** @param {...SVGElement} marks */
function entry(...marks) {
  const words = html("span");
  const element = html("li", {}, svg("svg", { viewBox: "0 0 24 12", "aria-hidden": "true" }, ...marks), words);
  /** @param {string | false} text */
  const say = (text) => {
    set(element, { hidden: !text });
    setText(words, text || "");
  };
  return { element, say };
}

/**
 * @param {Pin} pin
 * @param {string} run What sets it apart, if anything.
 */
function pinEntry(pin, run) {
  const { element, say } = entry(
    svg("path", { class: "path", d: "M0 6H24", "stroke-dasharray": dashOf(pin, 1.7).join(" ") }),
  );
  say(t(run ? "surface.pinned" : "surface.pinnedAlike", { letter: letterOf(pin), run }));
  return set(element, { class: "pinned", "data-run": pin.slot });
}

/** @param {Setup} setup */
function isPlainDescent({ training }) {
  return training.optimizer === "sgd" && !training.batch && (training.penalty === "none" || !training.penaltyRate);
}

/**
 * Writes the key's costs with as few digits as tell them apart.
 * @param {Chart} chart
 */
function keyLabels({ surface }) {
  const costs = KEY_HEIGHTS.map((height) => costAt(surface, height));
  /** @param {number} digits */
  const labels = (digits) =>
    costs.map((cost) => (cost >= 1e5 || cost < 1e-3 ? figure(cost) : plain(Number(cost.toPrecision(digits)))));
  return labels([2, 3, 4, 5].find((digits) => new Set(labels(digits)).size === costs.length) ?? 2);
}

/**
 * Returns the picture in words.
 * @param {Chart} chart
 * @param {Standing | undefined} standing
 */
export function describeChart({ surface, names, heights, x, y }, standing) {
  const { side = 1, low = 0, high = 0 } = surface;
  const lowest = heights.indexOf(heights.reduce((a, b) => Math.min(a, b)));
  /** @type {(ends: number[], k: number) => number} */
  const valueAt = ([from, to], k) => from + ((to - from) * k) / (side - 1);
  /** @param {number[]} values */
  const placeOf = (values) => names.map((name, k) => `${name} = ${brief(values[k])}`);
  const valley = placeOf([valueAt(x, lowest % side), y ? valueAt(y, Math.floor(lowest / side)) : 0]);
  const ground = t("surface.described", { names, low: figure(low), high: figure(high), valley });
  if (!standing?.slope) return ground;
  return `${ground} ${t("surface.describedDot", { epoch: standing.epoch, place: placeOf(standing.at), slope: standing.slope.map((value) => figure(value)) })}`;
}
