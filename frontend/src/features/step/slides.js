/**
 * Chooses what the board shows.
 * @import {Row, State} from "../../model/types.js"
 * @import {Slide} from "./walk.js"
 */
import { average, delta, derivative, hidden } from "./backward.js";
import { cost, forward } from "./forward.js";
import { gradientCheck } from "./gradient-check.js";
import { GUIDE } from "./guide.js";
import { matricesAtRest, matrixSlide } from "./matrices.js";
import { again, wholeEpoch } from "./outcome.js";
import { addTheLines } from "./sum.js";
import { truthTable } from "./truth.js";
import { update } from "./update.js";
import { Walk } from "./walk.js";

/** @type {Record<string, [name: string, slide: (walk: Walk) => Slide]>} */
const PHASES = {
  forward: ["Forward", forward],
  cost: ["Cost", cost],
  delta: ["Output δ", delta],
  hidden: ["Hidden δ", hidden],
  derivative: ["Gradient", derivative],
  average: ["Average", average],
  update: ["Update", update],
  again: ["Again", again],
  epoch: ["Epoch", wholeEpoch],
};

/**
 * @typedef {object} Showing
 * @property {"numbers" | "matrices" | "sum"} layout
 * @property {Slide} slide
 * @property {Walk} [walk]
 * @property {number} [page]
 * @property {number} [count]
 * @property {{name: string, page: number, current: boolean}[]} [phases]
 */

/**
 * @param {State} state
 * @param {Row | undefined} ownRow
 * @returns {Showing | undefined}
 */
export function showingOf(state, ownRow) {
  const { setup, focus, trace, run, points } = state;
  const { view, part = 0, page = 0 } = focus;
  if (view === "bend") return undefined;
  if (view === "guide") return { layout: "matrices", slide: GUIDE[part](), page: part, count: GUIDE.length };
  if (view === "truth") return { layout: "matrices", slide: truthTable(state) };
  if (view === "sum") {
    const slide = addTheLines(state);
    return { layout: "sum", slide, page: part, count: slide.count };
  }
  if (!trace)
    return view === "matrices" && !awaitsStep(state)
      ? { layout: "matrices", slide: matricesAtRest(run.running, setup.reshaped ? [] : (setup.prose ?? [])) }
      : undefined;

  const walk = new Walk({ setup, focus, trace, points }, ownRow ?? trace.row, ownRow !== undefined);
  const checked = focus.check && gradientCheck(walk, focus.check);
  const place = { walk, page, count: trace.pages.length };
  if (view === "matrices")
    return { ...place, layout: "matrices", slide: checked ? { ...checked, beside: undefined } : matrixSlide(walk) };
  const phases = Object.entries(PHASES)
    .map(([phase, [name]]) => ({
      name: phase === "average" && !walk.isMean ? "Sum" : name,
      page: trace.pages.findIndex((each) => each.phase === phase),
      current: phase === walk.page.phase,
    }))
    .filter((phase) => phase.page >= 0);
  return { ...place, layout: "numbers", phases, slide: checked ?? PHASES[walk.page.phase][1](walk) };
}

/**
 * A question about a weight needs the network in view, more than it needs an empty board.
 * @param {State} state
 */
export function awaitsStep({ question }) {
  return question?.kind === "weight" && question.answer === undefined;
}
