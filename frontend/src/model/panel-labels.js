/** @import {PanelName} from "./protocol.js" */

/**
 * The panels' names for menus and forms. They have a file of their own, so that students do not download them.
 * @type {Record<PanelName, import("./text.js").Key>}
 */
export const PANEL_LABELS = {
  plot: "panel.plot",
  boundary: "panel.boundary",
  lines: "panel.lines",
  mistakes: "panel.mistakes",
  score: "panel.score",
  cost: "panel.cost",
  curve: "panel.curve",
  network: "panel.network",
  weights: "panel.weights",
  settings: "panel.settings",
  threshold: "panel.threshold",
  confusion: "panel.confusion",
  accuracy: "panel.accuracy",
  measures: "panel.measures",
  roc: "panel.roc",
};

/** @type {PanelName[]} These panels are the parts of the evaluation, and matter only in that view. */
export const EVALUATION_PARTS = ["threshold", "confusion", "accuracy", "measures", "roc"];

/**
 * Returns a list of panels with the parts of the evaluation that are shown when it names none.
 * @param {readonly string[]} panels
 */
export function withEvaluationParts(panels) {
  const namesSome = EVALUATION_PARTS.some((name) => panels.includes(name));
  return [...panels, ...(namesSome ? [] : EVALUATION_PARTS.filter((name) => name !== "accuracy"))];
}
