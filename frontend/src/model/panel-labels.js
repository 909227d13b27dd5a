/**
 * The panels' names for menus and forms. They have a file of their own, so that students do not download them.
 * @type {Record<import("./protocol.js").PanelName, import("./text.js").Key>}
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
};
