/**
 * The plot in words, for screen readers.
 * @import {Moment, View} from "../../model/screen.js"
 * @import {State} from "../../model/types.js"
 * @import {App} from "../../ui/app.js"
 * @import {Probe} from "../../ui/plot/probe.js"
 */

import { className, quantityName, realFigure, rmsError } from "../../model/legend.js";
import { classesOf, Forward, outputAt, predict } from "../../model/network.js";
import { figure } from "../../model/notation.js";
import { t } from "../../model/text.js";
import { find, setText } from "../../ui/dom.js";

const SETTLE_MS = 600;
// Summaries are this far apart, which is about as long as one takes to hear.
const SPEECH_GAP_MS = 12_000;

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
export function mount({ probe }) {
  const [summary, atCursor] = [find("#summary"), find("#at-cursor")];
  /** @type {Moment} */
  let latest;
  let spoken = "";
  let [isDue, lastSpoken, wasRunning] = [false, Number.NEGATIVE_INFINITY, false];
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  const speak = () => {
    const text = summarise(latest.state);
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

/** @param {State} state */
function summarise({ setup, points, frame, run }) {
  if (points.length === 0) return t("summary.empty");
  const { network, range } = setup;
  const along = (/** @type {number} */ third) => range[0] + ((2 * third + 1) / 6) * (range[1] - range[0]);
  const places = REGIONS.map((_, k) => ({ x1: along(k % 3), x2: along(2 - Math.floor(k / 3)), x3: 1 }));
  const z = new Forward(network, places).run(frame.weights);
  const progress = { epoch: frame.epoch, cost: figure(frame.cost) };
  if (classesOf(network) === 0) {
    const ranked = REGIONS.map((region, k) => ({ name: t(region), a: z[0][k] })).sort((one, other) => one.a - other.a);
    return [
      t("summary.pointCount", { count: points.length }),
      t(run.running ? "summary.trainingError" : "summary.error", {
        ...progress,
        error: rmsError(setup, frame.cost, frame.total),
      }),
      t("summary.extremes", { lowest: ranked[0].name, highest: ranked[8].name }),
    ].join(" ");
  }
  const kinds = [1, 0, 2, 3].slice(0, classesOf(network));
  const counts = kinds.map((kind) =>
    t("summary.classCount", { count: points.filter(({ y }) => y === kind).length, name: className(setup, kind) }),
  );
  const answers = kinds.flatMap((kind) => {
    const regions = REGIONS.filter((_, k) => predict(z, k) === kind).map((region) => t(region));
    if (regions.length === 0) return [];
    return t(regions.length === REGIONS.length ? "summary.classEverywhere" : "summary.classAt", {
      name: className(setup, kind),
      regions,
    });
  });
  return [
    t("summary.points", { counts }),
    t(run.running ? "summary.trainingScore" : "summary.score", {
      ...progress,
      correct: frame.correct,
      total: frame.total,
    }),
    t("summary.answers", { answers: answers.join("; ") }),
  ].join(" ");
}

/**
 * @param {Probe} probe
 * @param {Moment} moment
 */
function describeCursor({ place, by, plot }, { state: { setup }, weights, points }) {
  if (!place || by !== "keys") return "";
  const a = outputAt(setup.network, new Forward(setup.network, [{ ...place, x3: 1 }]).run(weights), 0);
  const held = points.find(({ id }) => id === plot.screen.selected);
  const label = held && (classesOf(setup.network) ? className(setup, held.y) : realFigure(setup, "y", held.y));
  const where = `${realFigure(setup, "x1", place.x1)}, ${realFigure(setup, "x2", place.x2)}`;
  const isEstimate = setup.legend && classesOf(setup.network) === 0;
  const answer = isEstimate
    ? `${quantityName(setup)} ${realFigure(setup, "y", a)}`
    : t("summary.output", { value: figure(a, 2) });
  return t(label ? "summary.cursorOnPoint" : "summary.cursor", { place: where, answer, label: label ?? "" });
}
