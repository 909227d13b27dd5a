/**
 * The plot in words, for screen readers.
 * @import {State} from "../../model/types.js"
 * @import {Probe} from "../../ui/plot/probe.js"
 * @import {Moment, View} from "../../model/screen.js"
 */

import { className, quantityName, realFigure, rmsError } from "../../model/legend.js";
import { classesOf, Forward, outputAt, predict } from "../../model/network.js";
import { counted, figure } from "../../model/notation.js";
import { find, setText } from "../../ui/dom.js";

const SETTLE_MS = 600;
const CALM_MS = 12_000; // about as long as it takes to hear

const REGIONS = ["top left", "top", "top right", "left", "centre", "right", "bottom left", "bottom", "bottom right"];

/**
 * @param {Probe} probe
 * @returns {View}
 */
export function summaryView(probe) {
  const [summary, atCursor] = [find("#summary"), find("#at-cursor")];
  /** @type {Moment} */
  let latest;
  let [isDue, lastSpoken, wasRunning] = [false, Number.NEGATIVE_INFINITY, false];
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  const speak = () => {
    const [text, before] = [summarise(latest.state), summary.textContent];
    setText(summary, text);
    [isDue, lastSpoken] = [false, text === before ? lastSpoken : performance.now()];
  };
  return (moment) => {
    latest = moment;
    const hasEnded = wasRunning && !moment.state.run.running; // a result is worth hearing at once
    wasRunning = moment.state.run.running;
    if (!isDue || hasEnded) {
      clearTimeout(timer);
      timer = setTimeout(speak, Math.max(hasEnded ? 0 : lastSpoken + CALM_MS - performance.now(), SETTLE_MS));
      isDue = true;
    }
    if (!moment.moving) setText(atCursor, describeCursor(probe, moment));
  };
}

/** @param {State} state */
function summarise({ setup, points, frame, run }) {
  if (points.length === 0) return "The plot has no points yet.";
  const { network, range } = setup;
  const along = (/** @type {number} */ third) => range[0] + ((2 * third + 1) / 6) * (range[1] - range[0]);
  const places = REGIONS.map((_, k) => ({ x1: along(k % 3), x2: along(2 - Math.floor(k / 3)), x3: 1 }));
  const z = new Forward(network, places).run(frame.weights);
  const progress = `${run.running ? "Training, at epoch" : "Epoch"} ${frame.epoch}, cost ${figure(frame.cost)}`;
  if (classesOf(network) === 0) {
    const ranked = REGIONS.map((name, k) => ({ name, a: z[0][k] })).sort((one, other) => one.a - other.a);
    const shape = `The output is lowest at the ${ranked[0].name}, and highest at the ${ranked[8].name}.`;
    return `${counted(points.length, "point")}. ${progress}, RMS error ${rmsError(setup, frame.cost, frame.total)}. ${shape}`;
  }
  const kinds = [1, 0, 2, 3].slice(0, classesOf(network));
  const counts = kinds.map((kind) => `${points.filter(({ y }) => y === kind).length} ${className(setup, kind)}`);
  const answers = kinds.flatMap((kind) => {
    const regions = REGIONS.filter((_, k) => predict(z, k) === kind);
    const where = regions.length === REGIONS.length ? "everywhere" : `at the ${regions.join(", ")}`;
    return regions.length > 0 ? `${className(setup, kind)} ${where}` : [];
  });
  const score = `${frame.correct} of ${frame.total} right`;
  return `Points: ${counts.join(", ")}. ${progress}, ${score}. The network says ${answers.join("; ")}.`;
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
  const answer = isEstimate ? `${quantityName(setup)} ${realFigure(setup, "y", a)}` : `output ${figure(a, 2)}`;
  return `${where}: ${answer}${label ? `. Selected point: ${label}` : ""}`;
}
