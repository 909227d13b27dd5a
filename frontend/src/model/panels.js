/**
 * Which parts of a lab a screen shows. A scene or the teacher chooses them, and what is going on may add or remove some.
 * @import {PanelName} from "./protocol.js"
 * @import {Screen} from "./screen.js"
 * @import {State} from "./types.js"
 */

import { showsQuestion } from "./question-state.js";
import { lastEpoch, modeOf, showsSpread } from "./state.js";

/** @typedef {Readonly<Record<PanelName, boolean>>} Panels */

/** @type {readonly PanelName[]} */
export const PANEL_NAMES = [
  "plot",
  "boundary",
  "lines",
  "mistakes",
  "score",
  "cost",
  "curve",
  "network",
  "weights",
  "settings",
];

/** @type {Partial<Record<PanelName, PanelName>>} Some panels are drawn on another, and go when it does. */
export const PART_OF = { boundary: "plot", lines: "plot", mistakes: "plot", weights: "network" };

/** @type {PanelName[]} These are worked on, so a private lab keeps them, and so does a console that is not presenting. */
const WORKBENCH = ["plot", "score", "cost", "curve", "network"];

/** Unless a scene asks for them, these would draw the eye from the bent plane. */
const OFF_WHILE_BENT = ["curve", "weights", "settings"];

export const ANALYSIS_VIEWS = /** @type {const} */ (["surface", "evaluation", "gradients", "compare"]);

/** With more lines than this, the points are hard to see. */
const MAX_DEFAULT_LINES = 4;

/**
 * Returns the panels of a scene that chooses none. A slide leaves room only for the plot and its numbers.
 * @param {Pick<State, "setup" | "slide">} state
 */
export function defaultPanels({ setup, slide }) {
  if (slide?.alone) return [];
  const leftOut = slide ? ["curve", "network", "weights", "settings"] : [];
  if (setup.network.hidden[0] > MAX_DEFAULT_LINES) leftOut.push("lines");
  return PANEL_NAMES.filter((name) => !leftOut.includes(name));
}

/**
 * Returns the panels that the scene or the teacher has chosen, or else the default ones that leave room for the analysis on show.
 * @param {State} state
 */
export function chosenPanels(state) {
  if (state.display.panels) return state.display.panels;
  const analysis = analysisOf(state);
  // The balls need all the room, and pinned runs bring their own boundaries and curves.
  if (showsBalls(state) || analysis === "compare") return [];
  // Beside both a slide and the plot, an evaluation's type would be too small for a hall.
  if (analysis === "evaluation" && state.slide && !wantsPoints(state)) return [];
  const leftOut = analysis ? ["network", "weights", analysis !== "surface" && analysis !== "gradients" && "curve"] : [];
  return defaultPanels(state).filter((name) => !leftOut.includes(name));
}

/**
 * Reports whether Step or the matrices are up, which have a layout of their own.
 * @param {State} state
 */
export function showsBoard(state) {
  const { view } = state.focus;
  if (showsSpread(state) || analysisOf(state) || view === "bend") return false;
  return view !== "network" || state.trace !== undefined;
}

/**
 * Names the chart that stands beside the plot, if one does. The students' results against a setting are one too,
 * and reach a student in their own lab unless they are in the middle of a Step.
 * @param {State} state
 */
export function analysisOf(state) {
  const { display, spread } = state.classLab ?? state;
  const against = display.spread && spread?.experiment && (display.against || spread.experiment.against);
  if (against && against !== "none" && !(state.classLab && state.trace)) return "experiment";
  return showsSpread(state) ? undefined : ANALYSIS_VIEWS.find((view) => view === state.focus.view);
}

/**
 * Reports whether the class is asked to add points.
 * @param {State} state
 */
export function wantsPoints({ class: rules, focus }) {
  const isAsked = modeOf(rules) === "contribute" && rules.quota > 0 && rules.task !== "balls";
  return isAsked && !rules.ended && focus.view !== "bend";
}

/**
 * Reports whether the surface on show is the one that the class drops balls on.
 * @param {State} state
 */
export function showsBalls(state) {
  return state.class.task === "balls" && !state.class.exploring && analysisOf(state) === "surface";
}

/**
 * Reports whether a student's runs are to be compared with the class's by one setting, so that each must start afresh.
 * Someone who may set the weights by hand has chosen their start, and keeps it.
 * @param {State} state
 * @param {Screen} screen
 */
export function isExperiment({ classLab }, screen) {
  const isCompared = !["", "none", "threshold"].includes(classLab?.display.against ?? "");
  return isCompared && screen.mayUse("reset") && !screen.mayUse("hand");
}

/**
 * Returns the panels without which a screen's viewer could not follow, answer or do as they are asked.
 * @param {State} state
 * @param {Screen} screen
 */
function neededPanels(state, screen) {
  /** @type {PanelName[]} */
  const needed = [];
  if (showsBoard(state)) needed.push("network", "weights");
  if (state.trace || state.focus.view === "sum") needed.push("lines");
  if (state.focus.view === "bend") needed.push("plot");
  if (state.question && showsQuestion(state, screen.you !== undefined)) {
    const { kind, spot } = state.question;
    if (kind === "weight") needed.push("network", "weights");
    if (spot || kind === "spot" || kind === "score") needed.push("plot");
  }
  if (screen.you?.role === "student" || screen.you?.role === "guest") {
    if (wantsPoints(state) || screen.mayUse("points")) needed.push("plot");
    // The scene's panels were chosen to go with its analysis, which this student has put away.
    if (state.classLab && analysisOf(state.classLab) && !analysisOf(state)) needed.push("network");
    if (screen.mayUse("hand")) needed.push("plot", "lines");
  }
  return needed;
}

/**
 * @param {State} state
 * @param {Screen} screen
 */
function listShown(state, screen) {
  const { display, points, run } = state;
  const isWorkbench = (screen.you?.role === "teacher" || screen.you?.role === "guest") && !screen.isStage;
  // Before a lesson's first scene there is only a random network.
  const isWaiting = display.lobby && state.class.watching && points.length === 0 && !showsBoard(state);
  if (!isWorkbench && (isWaiting || showsSpread(state))) return [];
  // Work on a goal is Reset and Train over and over, and the buttons must not move each time.
  const keepsCurve = isWorkbench || screen.homework?.goal;
  const hasCurve = keepsCurve || run.running || lastEpoch(state) > 0 || display.ghost || state.pinned?.length;
  const isBentAlone = state.focus.view === "bend" && !display.panels && !isWorkbench;
  const listed = isWorkbench ? (display.panels ?? defaultPanels(state)) : chosenPanels(state);
  const chosen = listed.filter((name) => !(isBentAlone && OFF_WHILE_BENT.includes(name)));
  const needed = neededPanels(state, screen);
  let wanted = [...chosen, ...needed, ...(isWorkbench ? WORKBENCH : [])];
  // Beside an analysis there is room for the plot or for the diagram, but not for both.
  if (analysisOf(state) && wanted.includes("plot")) {
    const spare = needed.includes("network") && !isWorkbench ? "plot" : "network";
    wanted = wanted.filter((name) => name !== spare);
  }
  return wanted.filter((name) => wanted.includes(PART_OF[name] ?? name) && (hasCurve || name !== "curve"));
}

/** @type {Record<string, Panels>} */
const combinations = {};
/** @type {{state: State, you: Screen["you"], isStage: boolean, panels: Panels} | undefined} Several views ask in each frame. */
let latest;

/**
 * Returns which panels a screen shows. The same panels are always the same object, so views can compare by identity.
 * @param {State} state As it is drawn.
 * @param {Screen} screen
 */
export function shownPanels(state, screen) {
  const { you, isStage } = screen;
  if (latest?.state !== state || latest.you !== you || latest.isStage !== isStage) {
    const shown = listShown(state, screen);
    const entries = PANEL_NAMES.map((name) => [name, shown.includes(name)]);
    const key = entries.join();
    combinations[key] ??= Object.fromEntries(entries);
    latest = { state, you, isStage, panels: combinations[key] };
  }
  return latest.panels;
}
