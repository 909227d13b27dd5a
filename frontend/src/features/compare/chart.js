/**
 * @import {State} from "../../model/types.js"
 * @import {Box} from "../../ui/dom.js"
 * @import {Run} from "./runs.js"
 */

import { t } from "../../model/text.js";
import { needsLogAxis, trimmed } from "../../ui/cost-axis.js";
import { chartOf, drawAxes, drawBest, testCurveOf } from "../../ui/curve.js";
import { svg } from "../../ui/dom.js";
import { drawLine, drawNames, lineOf } from "./lines.js";
import { ceilingOf, clipped } from "./runs.js";

/**
 * Draws the runs' costs. With test points there are two charts, on the same axes.
 * @param {Run[]} runs
 * @param {State} state
 * @param {Box} box
 * @param {boolean} wantsLog
 */
export function drawCharts(runs, state, { width, height, em }, wantsLog) {
  const alike = runs.filter(({ isCostAlike }) => isCostAlike);
  const ceiling = ceilingOf(alike);
  const trained = alike.map((run) => lineOf(run, clipped(run.curve, ceiling), ceiling));
  const tested = alike.map((run) => lineOf(run, clipped(testCurveOf(run.curve), ceiling), ceiling));
  const panels = tested.some(({ curve }) => curve.length > 0) ? [trained, tested] : [trained];
  const samples = panels.flat().flatMap(({ curve }) => curve);
  // The test cost is the one to read, and a log axis that suited the training cost would flatten it.
  const costs = panels[panels.length - 1].flatMap(({ curve }) => curve.flatMap(({ cost }) => cost || []));
  const isLog = wantsLog || needsLogAxis(costs);

  const room = { width: width / panels.length - 1.4 * em, height: height - 1.3 * em, em };
  const frame = { ...state.frame, cost: Math.min(state.frame.cost, ceiling) };
  const chart = { ...chartOf({ ...state, frame, curve: samples }, room, isLog), guess: undefined };
  if (isLog) {
    chart.costs = trimmed(chart.costs, Math.max(...samples.map(({ cost, high }) => Math.max(cost, high))));
    chart.y = (cost) => chart.bottom - chart.costs.part(cost) * (chart.bottom - chart.top);
  }
  const titles = panels.length > 1 ? [t("compare.trainingCost"), t("compare.testCost")] : [t("readouts.cost")];
  const hasRoom = room.width > 17 * em;
  // A narrow chart has room only for the epochs at its ends.
  if (!hasRoom) chart.epochs = { ...chart.epochs, ticks: [0, chart.epochs.end] };
  const stopped = tested.filter(({ run }) => run.best);

  return panels.map((lines, k) => {
    const title = t(isLog ? "compare.byEpochLog" : "compare.byEpoch", { cost: titles[k] });
    const marks = (lines === tested ? stopped : []).flatMap(({ run, curve }, order) => {
      const [rule, dot, label] = drawBest(curve, run.best, chart);
      const parts = rule ? [rule, dot, ...(order === 0 && hasRoom ? [label] : [])] : [];
      return svg("g", { "data-run": run.pin?.slot ?? "now" }, ...parts);
    });
    return svg(
      "g",
      { transform: `translate(${(k * width) / panels.length} ${1.3 * em})` },
      svg("text", { class: "chart-title", y: -0.65 * em }, hasRoom ? title : titles[k]),
      ...drawAxes(chart),
      // The present run goes underneath, since a pin's dashes would otherwise vanish where they coincide.
      ...[...lines].reverse().map((line) => drawLine(line, chart, { width: Math.max(0.17 * em, 2) })),
      ...marks,
      ...drawNames(lines, chart),
    );
  });
}
