/**
 * Where a walk stands in its epoch.
 * @import {Page} from "./protocol.js"
 * @import {State, Trace} from "./types.js"
 */

/** The places in a trace's frames and costs. */
export const [BEFORE_UPDATE, AFTER_UPDATE, EPOCH_END] = [0, 1, 2];

/**
 * Returns a trace's pages. The first release drew the epoch's end under "again", whose numbers are from one update.
 * @param {Pick<Trace, "pages" | "batches">} trace
 * @returns {Page[]}
 */
export function pagesOf({ pages, batches }) {
  return pages.map((page) => (page.phase === "again" && batches > 1 ? { ...page, frame: AFTER_UPDATE } : page));
}

/**
 * Returns which of a trace's frames is on screen. The gradient check is of the old weights, on any page.
 * @param {Trace} trace
 * @param {State["focus"]} focus
 */
export function frameShown(trace, focus) {
  return focus.check ? BEFORE_UPDATE : trace.pages[focus.page ?? 0].frame;
}

/**
 * Reports whether a walk has yet to reach the page that shows what its Step did to the weights.
 * @param {State} state
 */
export function isBeforeOutcome({ trace, focus }) {
  return trace !== undefined && frameShown(trace, focus) < (trace.batched ? EPOCH_END : AFTER_UPDATE);
}

/**
 * Counts the updates that the weights on screen have had since the last whole epoch.
 * @param {State} state
 */
export function batchesDone({ trace, focus }) {
  if (!trace) return 0;
  return [trace.batch - 1, trace.batch % trace.batches, 0][frameShown(trace, focus)];
}
