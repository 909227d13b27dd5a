/**
 * The plot in words, for screen readers.
 * @import {Panels} from "../../model/panels.js"
 * @import {Moment, View} from "../../model/screen.js"
 * @import {State} from "../../model/types.js"
 * @import {App} from "../../ui/app.js"
 * @import {Probe} from "../../ui/plot/probe.js"
 */

import { className, quantityName, realFigure, rmsError } from "../../model/legend.js";
import { classesOf, cutOf, Forward, isCurve, outputAt, predict } from "../../model/network.js";
import { figure } from "../../model/notation.js";
import { shownPanels } from "../../model/panels.js";
import { t } from "../../model/text.js";
import { find, setText } from "../../ui/dom.js";
import { rescale, sweepOf } from "../../ui/plot/heights.js";

const SETTLE_MS = 600;
// Summaries are this far apart, which is about as long as one takes to hear.
const SPEECH_GAP_MS = 12_000;

const CURVE_SAMPLES = 5;

const REGIONS = /** @type {const} */ ([
  "region.topLeft",
  "region.top",
  "region.topRight",
  "region.left",
  "region.centre",
  "region.right",
  "region.bottomLeft",
  "region.bottom",
  "region.bottomRight",
]);

/**
 * @param {App} app
 */
export function mount({ screen, probe }) {
  const [summary, atCursor] = [find("#summary"), find("#at-cursor")];
  /** @type {Moment} */
  let latest;
  let spoken = "";
  let [isDue, lastSpoken, wasRunning] = [false, Number.NEGATIVE_INFINITY, false];
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  const speak = () => {
    const text = summarise(latest.state, shownPanels(latest.state, screen));
    setText(summary, text);
    if (text !== spoken) lastSpoken = performance.now();
    [isDue, spoken] = [false, text];
  };
  /** @type {View} */
  const draw = (moment) => {
    latest = moment;
    // A run's result is spoken at once.
    const hasEnded = wasRunning && !moment.state.run.running;
    wasRunning = moment.state.run.running;
    if (!isDue || hasEnded) {
      clearTimeout(timer);
      timer = setTimeout(speak, Math.max(hasEnded ? 0 : lastSpoken + SPEECH_GAP_MS - performance.now(), SETTLE_MS));
      isDue = true;
    }
    if (!moment.moving) setText(atCursor, describeCursor(probe, moment));
  };
  return { draw };
}

/**
 * Says what the panels on show say, and no more.
 * @param {State} state
 * @param {Panels} panels
 */
function summarise(state, panels) {
  if (state.points.length === 0) return panels.plot ? t("summary.empty") : "";
  return [
    panels.plot && describePoints(state),
    describeProgress(state, panels),
    panels.boundary && (isCurve(state.setup.network) ? describeCurve(state) : describeField(state)),
  ]
    .filter(Boolean)
    .join(" ");
}

/** @param {State["setup"]} setup */
function kindsOf({ network }) {
  return [1, 0, 2, 3].slice(0, classesOf(network));
}

/** @param {State} state */
function describePoints({ setup, points }) {
  const counts = kindsOf(setup).map((kind) =>
    t("summary.classCount", { count: points.filter(({ y }) => y === kind).length, name: className(setup, kind) }),
  );
  return counts.length > 0 ? t("summary.points", { counts }) : t("summary.pointCount", { count: points.length });
}

/**
 * @param {State} state
 * @param {Panels} panels
 */
function describeProgress({ setup, frame, run }, panels) {
  const { epoch, correct, total } = frame;
  const values = { epoch, correct, total, cost: figure(frame.cost), error: rmsError(setup, frame.cost, total) };
  const [hasCost, classifies] = [panels.cost || panels.curve, classesOf(setup.network) > 0];
  if (!panels.score) return hasCost && t("summary.epochAndCost", values);
  if (!hasCost) return t(classifies ? "summary.epochAndScore" : "summary.epochAndError", values);
  if (classifies) return t(run.running ? "summary.trainingScore" : "summary.score", values);
  return t(run.running ? "summary.trainingError" : "summary.error", values);
}

/** @param {State} state */
function describeCurve({ setup, frame }) {
  const [answers] = sweepOf(setup.network, setup.range, CURVE_SAMPLES).run(frame.weights);
  const values = Array.from(answers, (answer, p) =>
    t("summary.curveAt", {
      y: realFigure(setup, "y", answer),
      x: realFigure(setup, "x1", rescale(p, [0, CURVE_SAMPLES - 1], setup.range)),
    }),
  );
  return t("summary.curve", { quantity: quantityName(setup), values });
}

/** @param {State} state */
function describeField({ setup, frame }) {
  const { network, range } = setup;
  const along = (/** @type {number} */ third) => range[0] + ((2 * third + 1) / 6) * (range[1] - range[0]);
  const places = REGIONS.map((_, k) => ({ x1: along(k % 3), x2: along(2 - Math.floor(k / 3)), x3: 1 }));
  const z = new Forward(network, places).run(frame.weights);
  if (classesOf(network) === 0) {
    const ranked = REGIONS.map((region, k) => ({ name: t(region), a: z[0][k] })).sort((one, other) => one.a - other.a);
    return t("summary.extremes", { lowest: ranked[0].name, highest: ranked[8].name });
  }
  const answers = kindsOf(setup).flatMap((kind) => {
    const regions = REGIONS.filter((_, k) => predict(z, k, cutOf(network)) === kind).map((region) => t(region));
    if (regions.length === 0) return [];
    return t(regions.length === REGIONS.length ? "summary.classEverywhere" : "summary.classAt", {
      name: className(setup, kind),
      regions,
    });
  });
  return t("summary.answers", { answers: answers.join("; ") });
}

/**
 * @param {Probe} probe
 * @param {Moment} moment
 */
function describeCursor({ place, by, plot }, { state, weights, points }) {
  const { setup } = state;
  if (!place || by !== "keys") return "";
  const a = outputAt(setup.network, new Forward(setup.network, [{ ...place, x3: 1 }]).run(weights), 0);
  const held = points.find(({ id }) => id === plot.screen.selected);
  const label = held && (classesOf(setup.network) ? className(setup, held.y) : realFigure(setup, "y", held.y));
  const { y } = plot.fieldsAt(place);
  const up = y === undefined ? realFigure(setup, "x2", place.x2) : realFigure(setup, "y", y);
  const where = `${realFigure(setup, "x1", place.x1)}, ${up}`;
  if (!shownPanels(state, plot.screen).boundary)
    return label ? t("summary.cursorOnlyOnPoint", { place: where, label }) : where;
  const isEstimate = setup.legend && classesOf(setup.network) === 0;
  const answer = plot.heights
    ? t("curve.prediction", { value: realFigure(setup, "y", a) })
    : isEstimate
      ? `${quantityName(setup)} ${realFigure(setup, "y", a)}`
      : t("summary.output", { value: figure(a, 2) });
  return t(label ? "summary.cursorOnPoint" : "summary.cursor", { place: where, answer, label: label ?? "" });
}
