/**
 * Draws the students' results against a setting, with a panel for each measure.
 * @import {ExperimentAxis} from "../../model/protocol.js"
 * @import {Box} from "../../ui/dom.js"
 * @import {Mark, Measure, Study} from "./study.js"
 * @import {Spot} from "./swarm.js"
 */

import { figure, plain } from "../../model/notation.js";
import { t } from "../../model/text.js";
import { needsLogAxis, trimmed } from "../../ui/cost-axis.js";
import { svg } from "../../ui/dom.js";
import { linearScale, logScale } from "../../ui/scale.js";
import { SETTINGS } from "../../ui/setting-names.js";
import { hasKinds, wordsOf } from "./study.js";
import { swarm } from "./swarm.js";

/** About how wide a character is, in ems. */
const LETTER = 0.6;

/** @typedef {ReturnType<typeof frameOf>} Frame */

/**
 * @param {Study} study
 * @param {Box} box
 */
export function drawExperiment(study, { width, height, em }) {
  const { measures } = study;
  const isStacked = width < 1.25 * height;
  const [columns, rows] = isStacked ? [1, measures.length] : [measures.length, 1];
  const box = { width: (width + em) / columns - em, height: (height - 1.3 * em) / rows, em };
  return measures.map((measure, k) => {
    const frame = frameOf(study, measure, box);
    const name = { class: "chart-title centred", x: (frame.left + frame.right) / 2, y: box.height + 0.6 * em };
    return svg(
      "g",
      { transform: isStacked ? `translate(0 ${k * box.height})` : `translate(${k * (box.width + em)} 0)` },
      ...drawAxes(study, measure, frame),
      ...drawResults(study, measure, frame),
      isStacked && k < rows - 1 ? "" : svg("text", name, axisTitleOf(study.axis)),
    );
  });
}

/** @param {ExperimentAxis} axis */
function isLogAxis(axis) {
  return ["rate", "scale", "penalty"].includes(axis.setting) && !hasKinds(axis);
}

/** @param {ExperimentAxis} axis */
function axisTitleOf(axis) {
  const title = t(SETTINGS[axis.setting].title);
  return isLogAxis(axis) && axis.groups.length > 2 ? t("experiment.logAxis", { title }) : title;
}

/**
 * Returns how far along each group stands, from 0 to 1.
 * @param {ExperimentAxis} axis
 */
function placesOf(axis) {
  let places = axis.groups.map(({ value = 0 }, k) => (axis.setting === "threshold" ? value : k));
  if (isLogAxis(axis)) {
    const logs = axis.groups.flatMap(({ value }) => (value ? Math.log10(value) : []));
    // No regularisation has no logarithm, so it stands one usual step before the rest.
    const step = (logs[logs.length - 1] - logs[0]) / (logs.length - 1) || 1;
    places = logs.length < places.length ? [(logs[0] ?? 0) - step, ...logs] : logs;
  }
  const [first, last] = [Math.min(...places), Math.max(...places)];
  return axis.groups.map((_, k) => (last > first ? (places[k] - first) / (last - first) : 0.5));
}

/**
 * @param {Study} study
 * @param {Measure} measure
 * @param {Box} box
 */
function frameOf({ axis, marks, measures, isThreshold }, measure, { width, height, em }) {
  const hasBand = marks.some(({ isOff }) => isOff);
  const [bandTop, bottom] = [1.5 * em, height - 1.6 * em];
  const bandBottom = bandTop + (hasBand ? Math.max(0.2 * (bottom - bandTop), 2.2 * em) : 0);
  const top = bandBottom + (hasBand ? 2 : 1.2) * em;
  // The two costs share a scale, so that the gap between them can be seen. Mistakes of two kinds differ too much in number.
  const valuesOf = (/** @type {Measure} */ { of }) => marks.flatMap((mark) => (!mark.isOff && of(mark)) || []);
  const values = (isThreshold ? [measure] : measures).flatMap(valuesOf);
  const highest = values.length > 0 ? Math.max(...values) : 1;
  const lowest = Math.max(Math.min(...values, highest), 1e-8 * highest);
  const rows = Math.min(Math.max(Math.floor((bottom - top) / (2 * em)), 1), 6);
  // With test points, their cost is the one to read, and a log axis that suited the training cost would flatten it.
  const isLog = !isThreshold && needsLogAxis(valuesOf(measures[measures.length - 1]));
  const scale = isLog
    ? trimmed(logScale(lowest, highest, rows), highest)
    : linearScale(Math.max(highest, isThreshold ? rows : 0), rows);
  const [left, right] = [(LETTER * Math.max(...scale.ticks.map((tick) => plain(tick).length), 3) + 0.5) * em, width];
  const slot = (right - left) / Math.max(axis.groups.length, 2);
  const margin = Math.max(slot / 2, 1.2 * em);
  return {
    ...{ em, left, right, top, bottom, bandTop, bandBottom, hasBand, scale, isLog, slot },
    xs: placesOf(axis).map((place) => left + margin + place * (right - left - 2 * margin)),
    y: (/** @type {number} */ value) => bottom - 0.5 * em - Math.min(scale.part(value), 1) * (bottom - 0.5 * em - top),
  };
}

/**
 * @param {Study} study
 * @param {Measure} measure
 * @param {Frame} frame
 */
function drawAxes({ axis, marks, ceiling }, { title }, frame) {
  const { em, left, right, bottom, bandTop, bandBottom, scale, xs, y } = frame;
  const parts = [
    svg("text", { class: "chart-title", y: 0.6 * em }, frame.isLog ? t("experiment.logAxis", { title }) : title),
    ...scale.ticks.flatMap((tick) => [
      svg("path", { class: "grid", d: `M${left} ${y(tick)}H${right}` }),
      svg("text", { class: "tick beside", x: left - 0.4 * em, y: y(tick) }, plain(tick)),
    ]),
  ];
  if (frame.hasBand) {
    const hasLarge = marks.some(({ isOff, outcome }) => isOff && outcome !== "diverged");
    const words = hasLarge ? t("experiment.bandAbove", { cost: plain(ceiling) }) : t("experiment.band");
    parts.push(
      svg("rect", { class: "band", x: left, y: bandTop, width: right - left, height: bandBottom - bandTop }),
      svg("text", { class: "band-name", x: left + 0.3 * em, y: bandTop + 0.65 * em }, words),
    );
  }
  const ticks = axis.groups.map(({ labs }, k) => ({ labs, x: xs[k], words: wordsOf(axis, k, "tick") }));
  // Names cannot be guessed from their neighbours, so they shrink until all fit.
  const longest = Math.max(...ticks.map(({ words }) => words.length));
  const size =
    SETTINGS[axis.setting].tick && !hasKinds(axis)
      ? em
      : Math.max(Math.min(frame.slot / (LETTER * longest + 0.3), em), 0.6 * em);
  for (const { x, words } of uncrowded(ticks, size))
    parts.push(svg("text", { class: "centred", x, y: bottom + 0.85 * em, "font-size": size }, words));
  return parts;
}

/**
 * Keeps the labels that have room, and prefers those of the larger groups.
 * @template {{labs: number, x: number, words: string}} Label
 * @param {Label[]} labels
 * @param {number} em
 */
function uncrowded(labels, em) {
  /** @type {Label[]} */
  const kept = [];
  for (const label of [...labels].sort((a, b) => b.labs - a.labs)) {
    const touches = (/** @type {Label} */ { x, words }) =>
      Math.abs(x - label.x) < ((LETTER * (words.length + label.words.length)) / 2 + 0.25) * em;
    if (!kept.some(touches)) kept.push(label);
  }
  return kept;
}

/**
 * @param {Study} study
 * @param {Measure} measure
 * @param {Frame} frame
 */
function drawResults(study, measure, frame) {
  const { em, slot, xs, y, top, bottom, bandTop, bandBottom } = frame;
  // The first dots get the true places.
  const rank = (/** @type {Mark} */ mark) => (mark.isOwn ? 0 : mark.outcome === "finished" ? 1 : 2);
  const marks = [...study.marks].sort((a, b) => rank(a) - rank(b) || (a.series ?? 0) - (b.series ?? 0));
  const [on, off] = [marks.filter(({ isOff }) => !isOff), marks.filter(({ isOff }) => isOff)];
  const reach = Math.max(0.44 * slot, 0.7 * em);
  /** @type {(list: Mark[], height: number) => number} A dot's width, at which the largest group fits a height. */
  const sizeFor = (list, height) => {
    const most = Math.max(...xs.map((_, k) => list.filter(({ group }) => group === k).length), 1);
    return Math.max(Math.min(Math.sqrt((1.5 * reach * height) / most), 0.85 * em), 3);
  };
  const size = sizeFor(on, 0.17 * (bottom - top));
  const spots = swarm(
    on.map((mark) => ({ x: xs[mark.group], y: y(measure.of(mark)) })),
    { size, reach, top: top - 0.6 * em, bottom },
  );
  const [lane, offSize] = [
    bandTop + 1.3 * em,
    Math.min(sizeFor(off, 0.8 * (bandBottom - bandTop - 1.3 * em)), 0.7 * em),
  ];
  const offSpots = swarm(
    off.map(({ group }) => ({ x: xs[group], y: (lane + bandBottom) / 2 })),
    { size: offSize, reach, top: lane, bottom: bandBottom - offSize / 2 },
  );
  const own = [...spots, ...offSpots][[...on, ...off].findIndex(({ isOwn }) => isOwn)];
  const tops = xs.map((_, k) => spots.filter((_, i) => on[i].group === k));
  return [
    ...on.map((mark, k) => drawMark(mark, spots[k], size)),
    ...off.map((mark, k) => drawMark(mark, offSpots[k], offSize)),
    // A median over students who differ in a second setting would describe none of them.
    ...(study.series.length > 0 ? [] : drawMedians(study, measure, frame, { spots: tops, size })),
    ...(own ? drawOwn(own, frame) : []),
  ];
}

/**
 * @param {Pick<Mark, "outcome" | "series" | "isOff">} mark
 * @param {Spot} spot
 * @param {number} size
 */
export function drawMark({ outcome, series, isOff }, { x, y }, size) {
  const r = 0.42 * size;
  const shapes = [
    `m${-r} 0a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`,
    `m${-0.85 * r} ${-0.85 * r}h${1.7 * r}v${1.7 * r}h${-1.7 * r}z`,
    `m0 ${-1.1 * r}l${1.1 * r} ${2 * r}h${-2.2 * r}z`,
    `m0 ${-1.15 * r}l${1.15 * r} ${1.15 * r}l${-1.15 * r} ${1.15 * r}l${-1.15 * r} ${-1.15 * r}z`,
  ];
  const cross = `m${-0.8 * r} ${-0.8 * r}l${1.6 * r} ${1.6 * r}m0 ${-1.6 * r}l${-1.6 * r} ${1.6 * r}`;
  return svg("path", {
    class: "dot",
    "data-outcome": isOff ? "diverged" : outcome,
    "data-run": series,
    "stroke-width": Math.max((isOff ? 0.17 : 0.11) * size, 1),
    d: `M${x.toFixed(1)} ${y.toFixed(1)}${isOff ? cross : shapes[series ?? 0]}`,
  });
}

/**
 * @param {Study} study
 * @param {Measure} measure
 * @param {Frame} frame
 * @param {{spots: Spot[][], size: number}} dots Where each group's lie, and how wide one is.
 */
function drawMedians({ axis, ceiling, isThreshold }, { medianOf }, { em, slot, xs, y }, { spots, size }) {
  const medians = axis.groups.flatMap((group, k) => {
    const median = medianOf(group);
    if (median === undefined || (median > ceiling && !isThreshold)) return [];
    // Three digits are enough to compare costs by, and leave room for the next label.
    const words = isThreshold || median >= 1 ? plain(Number(median.toPrecision(isThreshold ? 7 : 3))) : figure(median);
    // The label stands just over the dots that crowd round the median.
    let clear = y(median);
    for (const spot of [...spots[k]].sort((a, b) => b.y - a.y))
      if (spot.y < clear && spot.y > clear - 1.2 * em - size) clear = spot.y;
    return { labs: group.labs, x: xs[k], y: y(median), labelY: clear - size / 2 - 0.65 * em, words };
  });
  const half = Math.min(0.46 * slot, 3.5 * em);
  const isOrdered = isThreshold || isLogAxis(axis);
  return [
    svg("path", {
      class: "trend",
      d: isOrdered && medians.length > 1 && `M${medians.map((m) => `${m.x} ${m.y}`).join("L")}`,
    }),
    ...medians.map((median) => svg("path", { class: "median", d: `M${median.x - half} ${median.y}h${2 * half}` })),
    ...uncrowded(medians, em).map(({ x, labelY, words }) =>
      svg("text", { class: "median-value centred halo", x, y: labelY }, words),
    ),
  ];
}

/**
 * @param {Spot} spot
 * @param {Frame} frame
 */
function drawOwn({ x, y }, { em, right }) {
  const side = x > right - 5 * em ? -1 : 1;
  return [
    svg("circle", { class: "own", cx: x, cy: y, r: 0.5 * em }),
    svg(
      "text",
      { class: `own-name halo${side < 0 ? " beside" : ""}`, x: x + 0.85 * side * em, y },
      t("experiment.you"),
    ),
  ];
}
