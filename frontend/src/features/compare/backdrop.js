/**
 * @import {Sample, State} from "../../model/types.js"
 * @import {Backdrop} from "../../ui/curve.js"
 * @import {Line} from "./lines.js"
 * @import {Run} from "./runs.js"
 */

import { changeDetector } from "../../model/screen.js";
import { t } from "../../model/text.js";
import { testCurveOf } from "../../ui/curve.js";
import { drawLine, drawNames, lineOf } from "./lines.js";
import { ceilingOf, clipped, pinnedRuns, titlesOf } from "./runs.js";

/** Returns a function that gives the pinned runs as a backdrop for the ordinary cost curve. */
export function pinsAsBackdrop() {
  const changed = changeDetector();
  /** @type {Backdrop | undefined} */
  let backdrop;
  return (/** @type {State} */ state) => {
    if (changed(state.pinned, state.setup)) backdrop = backdropOf(state);
    return backdrop;
  };
}

/**
 * @param {State} state
 * @returns {Backdrop | undefined}
 */
function backdropOf(state) {
  const runs = pinnedRuns(state).filter(({ isCostAlike }) => isCostAlike);
  if (runs.length === 0) return undefined;
  // This chart is mostly linear, and is about the present run, so it gives the others little headroom, and least to one that blew up.
  const highest = ceilingOf(runs);
  /** @type {(run: Run, curve: Sample[]) => Line} */
  const lineFor = (run, curve) => {
    const ceiling = highest / (run.frame.cost > highest ? 20 : 5);
    return lineOf(run, clipped(curve, ceiling), ceiling);
  };
  const trained = runs.map((run) => lineFor(run, run.curve));
  const tested = runs.map((run) => lineFor(run, testCurveOf(run.curve))).filter(({ curve }) => curve.length > 0);
  const titles = titlesOf([...runs, { setup: state.setup }]);
  const key = runs.map(({ name }, k) => t("compare.curveKey", { name, title: titles[k] })).join("; ");
  return {
    samples: [...trained, ...tested].flatMap(({ curve }) => curve.map((sample) => ({ ...sample, heldOut: 0 }))),
    key: runs.some(({ pin }) => pin?.otherPoints) ? `${key} · ${t("compare.starKey")}` : key,
    draw: (chart) => {
      const width = 0.13 * chart.em;
      // Where there are test points, dashes already mean those.
      const [solid, dashed] = tested.length > 0 ? [[], [4 * width, 2 * width]] : [];
      const named = trained.map((line) => tested.find(({ run }) => run === line.run) ?? line);
      return [
        ...trained.map((line) => drawLine(line, chart, { width, dash: solid })),
        ...tested.map((line) => drawLine(line, chart, { width, dash: dashed })),
        // The ends are where the present run's own labels go, so these stand a little earlier.
        ...drawNames(
          named.map((line) => (line.isOffChart ? line : { ...line, curve: upToLabel(line) })),
          { ...chart, y: (cost) => chart.y(cost) - 0.6 * chart.em },
        ),
      ];
    },
  };
}

/** @param {Line} line */
function upToLabel({ curve, run }) {
  return curve.slice(0, Math.ceil(curve.length * (0.86 - 0.24 * ((run.pin?.slot ?? 0) % 3))));
}
