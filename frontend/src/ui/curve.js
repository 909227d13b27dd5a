/**
 * @import {CurveChoices} from "./curve-choices.js"
 * @import {Box} from "./dom.js"
 * @import {Sample, State} from "../model/types.js"
 * @import {Moment, Screen} from "../model/screen.js"
 */

import { classesOf } from "../model/network.js";
import { figure, plain } from "../model/notation.js";
import { changeDetector } from "../model/screen.js";
import { readCurve } from "../model/state.js";
import { t } from "../model/text.js";
import { find, measure, set, setText, svg, watchView } from "./dom.js";
import { linearScale, logScale } from "./scale.js";

/**
 * @typedef {ReturnType<typeof chartOf>} Chart
 * @typedef {{samples: Sample[], key: string, draw: (chart: Chart) => Element[]}} Backdrop Other runs, which the axes make room for.
 */

/** Draws the cost over the epochs. */
export class Curve {
  #axes = svg("g");
  #backdrop = svg("g");
  #names = svg("g");
  #ghost = svg("path", { class: "ghost" });
  #line = svg("path", { class: "cost" });
  #heldOut = svg("path", { class: "held-out" });
  #marks = svg("g");
  #head = svg("circle", { class: "head" });
  #reading = svg("g", { class: "reading" });
  /** @type {number | undefined} */ #pointer;
  #changed = { reading: changeDetector(), data: changeDetector(), axes: changeDetector() };
  #box;
  #choices;
  #isInView = watchView(find("#curve .canvas"));

  /**
   * @param {Screen} screen
   * @param {CurveChoices} choices
   */
  constructor(screen, choices) {
    this.#choices = choices;
    const picture = find("#curve svg", SVGSVGElement);
    picture.append(this.#axes, this.#backdrop, this.#ghost, this.#heldOut, this.#line);
    picture.append(this.#marks, this.#names, this.#head, this.#reading);
    const area = find("#curve .canvas");
    const point = (/** @type {number | undefined} */ x) => {
      this.#pointer = x;
      screen.redraw();
    };
    area.addEventListener("pointermove", ({ clientX }) => point(clientX - area.getBoundingClientRect().left));
    area.addEventListener("pointerleave", () => point(undefined));
    this.#box = measure(find("#curve .canvas"), screen.redraw);
  }

  /** @param {Moment} moment */
  draw = ({ state, moving, isTurn }) => {
    if (!isTurn(1) || (moving && !this.#isInView())) return;
    this.#drawChart(state);
    const { chart } = this.#choices;
    if (!this.#changed.reading(chart, this.#pointer)) return;
    this.#reading.replaceChildren(
      ...(chart && this.#pointer !== undefined ? drawReading(state, chart, this.#pointer) : []),
    );
  };

  /** @param {State} state */
  #drawChart(state) {
    const { curve, frame, run, display } = state;
    const box = this.#box;
    const log = this.#choices.isLog;
    const backdrop = this.#choices.backdropOf(state);
    setText(find("#rate-shown"), [backdrop?.key, display.ghost && t("curve.classKey")].filter(Boolean).join(" · "));
    if (box.width === 0 || !this.#changed.data(curve, frame, run, log, backdrop, box.width, box.height, box.em)) return;

    const [ghost, tested] = [readCurve(display.ghost ?? ""), testCurveOf(curve)];
    const hasTest = tested.length > 0;
    // With two curves, their names need a margin.
    const room = { ...box, width: box.width - (hasTest ? 3 * box.em : 0) };
    const chart = chartOf({ ...state, curve: ghost.concat(curve, backdrop?.samples ?? []) }, room, log);
    this.#choices.chart = chart;
    const { x, y, costs, epochs, guess } = chart;
    const shape = [room.width, box.height, box.em, costs.ticks, y(1), epochs.end, guess?.name].join();
    if (this.#changed.axes(shape, run.stages, run.why, backdrop)) {
      this.#axes.replaceChildren(...drawAxes(chart));
      this.#backdrop.replaceChildren(...(backdrop?.draw(chart) ?? []));
      // Numbers along the training curve alone would make it the one that matters.
      this.#marks.replaceChildren(
        ...(hasTest ? drawBest(tested, bestEpochOf(run), chart) : drawStages(run.stages ?? [], curve, chart)),
      );
    }
    set(this.#ghost, { d: pathOf(ghost, chart) });
    set(this.#line, { d: pathOf(curve, chart) });
    set(this.#heldOut, { d: pathOf(tested, chart) });
    this.#names.replaceChildren(...(hasTest ? drawNames(curve, tested, chart) : []));
    set(this.#head, { cx: x(frame.epoch), cy: y(frame.cost), r: frame.total > 0 ? 0.26 * box.em : 0 });
  }
}

/**
 * @param {State} state
 * @param {Box} box
 * @param {boolean} log
 */
export function chartOf({ curve, frame, run, setup }, { width, height, em }, log) {
  const { loss, reduction } = setup.training;
  const classes = classesOf(setup.network);
  // What answering "no idea" to every point costs.
  const guess =
    loss === "cross-entropy" && reduction === "mean"
      ? { name: t("curve.chance", { classes }), cost: Math.log(classes) }
      : undefined;
  const known = [
    ...curve.flatMap(({ cost, low, high, heldOut }) => [cost, low, high, heldOut]),
    frame.cost,
    guess?.cost ?? 0,
  ].filter((cost) => cost > 0);
  const [lowest, highest] = known.length > 0 ? [Math.min(...known), Math.max(...known)] : [0.1, 1];

  const [top, bottom] = [0.9 * em, height - 1.5 * em];
  const mostRows = Math.min(Math.max(Math.floor((bottom - top) / (1.5 * em)), 1), 5);
  const costs = log ? logScale(lowest, highest, mostRows) : linearScale(highest, mostRows);
  const lastEpoch = Math.max(...curve.map(({ epoch }) => epoch), frame.epoch, run.running ? (run.until ?? 0) : 0);
  const epochs = linearScale(Math.max(lastEpoch, run.running ? 50 : 10), width > 32 * em || lastEpoch < 1000 ? 5 : 3);
  const left = (0.6 * Math.max(...costs.ticks.map((tick) => plain(tick).length)) + 0.5) * em;
  const right = width - Math.max(0.32 * plain(epochs.end).length, 1.4) * em;
  return {
    ...{ em, left, right, top, bottom, costs, epochs, guess },
    x: (/** @type {number} */ epoch) => left + epochs.part(epoch) * (right - left),
    y: (/** @type {number} */ cost) => bottom - costs.part(cost) * (bottom - top),
  };
}

/**
 * A sample may stand for many epochs. Its extremes are drawn halfway to it, so no spike is lost.
 * @param {Sample[]} curve
 * @param {Chart} chart
 */
export function pathOf(curve, { x, y }) {
  /** @type {(epoch: number, cost: number) => string} */
  const to = (epoch, cost) => `${x(epoch).toFixed(1)} ${y(cost).toFixed(1)}`;
  return curve
    .map(({ epoch, cost, low, high }, k) => {
      if (k === 0) return `M${to(epoch, cost)}`;
      const before = curve[k - 1];
      const between = (before.epoch + epoch) / 2;
      const peak = high > Math.max(before.cost, cost) ? `L${to(between, high)}` : "";
      const trough = low < Math.min(before.cost, cost) ? `L${to(between, low)}` : "";
      return `${peak}${trough}L${to(epoch, cost)}`;
    })
    .join("");
}

/** @param {Chart} chart */
export function drawAxes({ em, left, right, bottom, x, y, costs, epochs, guess }) {
  const parts = costs.ticks.flatMap((tick) => [
    svg("path", { class: "grid", d: `M${left} ${y(tick)}H${right}` }),
    svg("text", { class: "tick beside", x: left - 0.4 * em, y: y(tick) }, plain(tick)),
  ]);
  for (const tick of epochs.ticks) {
    parts.push(svg("text", { class: "tick centred", x: x(tick), y: bottom + em }, plain(tick)));
  }
  if (guess) {
    parts.push(
      svg("path", { class: "guess", d: `M${left} ${y(guess.cost)}H${right}` }),
      svg("text", { class: "tick beside halo", x: right, y: y(guess.cost) - 0.65 * em }, guess.name),
    );
  }
  return parts;
}

/**
 * Returns the test points' costs as a curve of their own.
 * @param {Sample[]} curve
 */
export function testCurveOf(curve) {
  return curve.flatMap(({ epoch, heldOut: cost }) =>
    cost > 0 ? { epoch, cost, low: cost, high: cost, heldOut: cost } : [],
  );
}

/**
 * Returns the epoch of the lowest test cost, if that stopped the run.
 * @param {State["run"]} run
 */
export function bestEpochOf(run) {
  return Number(run.why?.values?.best) || undefined;
}

/**
 * @param {Sample[]} tested
 * @param {number | undefined} epoch
 * @param {Chart} chart
 */
export function drawBest(tested, epoch, { em, top, bottom, left, right, x, y }) {
  const sample = tested.find((each) => epoch && each.epoch >= epoch);
  if (!epoch || !sample) return [];
  const side = x(epoch) > (left + right) / 2 ? -1 : 1;
  const label = { class: side < 0 ? "halo beside" : "halo", x: x(epoch) + 0.4 * side * em, y: top - 0.1 * em };
  return [
    svg("path", { class: "best", d: `M${x(epoch)} ${top - 0.5 * em}V${bottom}` }),
    svg("circle", { class: "stage", cx: x(epoch), cy: y(sample.cost), r: 0.3 * em }),
    svg("text", label, t("curve.best", { epoch })),
  ];
}

/**
 * Names the two curves at their ends, moving the upper name up where they would touch.
 * @param {Sample[]} curve
 * @param {Sample[]} tested
 * @param {Chart} chart
 */
function drawNames(curve, tested, { em, bottom, x, y }) {
  const ends = [
    { ...curve[curve.length - 1], name: t("curve.training") },
    { ...tested[tested.length - 1], name: t("curve.test") },
  ].sort((a, b) => a.cost - b.cost);
  let free = bottom - 0.3 * em;
  return ends.map(({ epoch, cost, name }) => {
    const middle = Math.min(y(cost), free);
    free = middle - 1.1 * em;
    return svg("text", { class: "curve-name halo", x: x(epoch) + 0.5 * em, y: middle }, name);
  });
}

/**
 * @param {{epoch: number, cost: number}[]} stages
 * @param {Sample[]} curve
 * @param {Chart} chart
 */
function drawStages(stages, curve, { em, top, left, right, x, y, guess }) {
  let free = Number.POSITIVE_INFINITY;
  // From the right, so that the last stage keeps its label where they crowd.
  return [...stages].reverse().flatMap(({ epoch, cost }) => {
    const dot = svg("circle", { class: "stage", cx: x(epoch), cy: y(cost), r: 0.22 * em });
    const halfWidth = 0.31 * em * figure(cost).length;
    const centre = Math.min(x(epoch), right + 1.3 * em - halfWidth);
    if (centre + halfWidth > free || centre - halfWidth < left) return [dot];
    free = centre - halfWidth - 0.2 * em;
    // Where the cost jumps about, the label must clear its peaks.
    const beneath = curve.filter(
      ({ epoch: at, high }, k) => Math.abs(x(at) - centre) < halfWidth && high > curve[k - 1]?.cost,
    );
    const above = y(Math.max(cost, ...beneath.map(({ high }) => high))) - 0.85 * em;
    const blocked =
      above < top - 0.4 * em || (guess && centre > right - 7 * em && Math.abs(above - y(guess.cost)) < em);
    const label = {
      class: "stage-cost centred halo",
      x: centre,
      y: blocked ? y(cost) + em : above,
      "data-epoch": epoch,
    };
    return [dot, svg("text", label, figure(cost))];
  });
}

/**
 * Reads off the known epoch nearest to the pointer.
 * @param {State} state
 * @param {Chart} chart
 * @param {number} pointer
 */
function drawReading({ curve, frame }, { em, left, right, top, bottom, x, y }, pointer) {
  if (curve.length === 0) return [];
  const distance = (/** @type {Sample} */ sample) => Math.abs(x(sample.epoch) - pointer);
  // The current frame wins a near tie, since a drag takes it to the pointer.
  const { epoch, cost, heldOut } = curve.reduce(
    (best, sample) => (distance(sample) < distance(best) - (best === frame ? 1 : 0) ? sample : best),
    frame,
  );
  const flipped = x(epoch) > (left + right) / 2;
  const label = {
    class: flipped ? "halo beside" : "halo",
    x: x(epoch) + (flipped ? -0.5 : 0.5) * em,
    y: top + 0.3 * em,
  };
  return [
    svg("path", { d: `M${x(epoch)} ${top}V${bottom}` }),
    svg("circle", { class: "stage", cx: x(epoch), cy: y(cost), r: 0.3 * em }),
    svg(
      "text",
      label,
      t(heldOut > 0 ? "curve.readingHeldOut" : "curve.reading", {
        epoch,
        cost: figure(cost),
        heldOut: figure(heldOut),
      }),
    ),
  ];
}
