/**
 * Decides how a screen is arranged. The style sheets in pages/layouts do the arranging.
 * @import {Panels} from "../../model/panels.js"
 * @import {Screen} from "../../model/screen.js"
 * @import {State} from "../../model/types.js"
 */

import { analysisOf, showsBalls, showsBoard, wantsPoints } from "../../model/panels.js";
import { showsQuestion } from "../../model/question-state.js";
import { modeOf, showsSpread } from "../../model/state.js";

/**
 * The students' results take the place of the slide and the task, even for a student who is still in their own lab.
 * @param {State} state
 */
function showsResults(state) {
  return showsSpread(state) || analysisOf(state) === "experiment";
}

/**
 * Returns where the slide is, if one is on show.
 * @param {State} state
 * @param {Panels} panels
 */
export function slidePlaceOf(state, panels) {
  if (!(state.slide?.text || state.slide?.page) || showsBoard(state) || showsResults(state)) return undefined;
  return analysisOf(state) || Object.values(panels).includes(true) ? "beside" : "alone";
}

/**
 * Names the arrangement that suits the panels. The board has layouts of its own.
 * @param {State} state
 * @param {Screen} screen
 * @param {Panels} panels
 */
export function layoutOf(state, screen, panels) {
  if (showsBoard(state)) return undefined;
  if (showsSpread(state) && !analysisOf(state)) return "spread";
  // Students who have joined can watch their points arrive beside the QR code.
  const isLobby = screen.isStage && state.display.lobby && !state.class.locked;
  if (isLobby && panels.plot && wantsPoints(state) && !state.slide && !state.question) return "lobby";
  if (analysisOf(state)) return panels.plot || panels.network ? "beside-analysis" : "analysis";
  const hasFigures = panels.network || panels.curve;
  if (!panels.plot) {
    if (hasFigures) return "figures";
    return panels.score || panels.cost || panels.settings ? "numbers" : "none";
  }
  return hasFigures ? "plot-figures" : "plot";
}

/**
 * Names the analysis that the layout makes room for. The surface is "balls" while the class's balls are on it.
 * @param {State} state
 * @param {ReturnType<typeof layoutOf>} layout
 */
export function analysisPlacedOf(state, layout) {
  if (layout === "lobby") return undefined;
  return showsBalls(state) ? "balls" : analysisOf(state);
}

/**
 * Reports whether an upright phone shrinks the plot, to have it and the analysis on the screen together.
 * That suits someone who only watches, or who works on the analysis itself.
 * @param {State} state
 * @param {Screen} screen
 * @param {ReturnType<typeof promptOf>} prompt
 */
export function shrinksPlot(state, screen, prompt) {
  const analysis = analysisOf(state);
  if (!state.classLab) return Boolean(analysis) && !prompt;
  const isWorkedOn = analysis === "evaluation" || (analysis === "surface" && !screen.mayUse("train"));
  return isWorkedOn && prompt !== "question" && !screen.mayUse("points");
}

/**
 * Names what the class is asked to do, which goes at the top: answer a question, do a task on the plot or the surface,
 * follow the scene's notes, or explore as its slide says.
 * @param {State} state
 * @param {Screen} screen
 */
export function promptOf(state, screen) {
  if (showsBoard(state)) return undefined;
  if (showsQuestion(state, screen.you !== undefined)) return "question";
  if (showsResults(state) || state.class.ended) return undefined;
  const { setup } = state.classLab ?? state;
  if (state.class.exploring && setup.prose?.length && !setup.reshaped) return "notes";
  // A replay's viewer cannot add points, and an empty hall needs no asking.
  const hasAudience = screen.isStage ? state.class.heads > 0 : screen.you?.role === "student";
  if (!hasAudience) return undefined;
  if (state.class.exploring) return screen.homework?.goal ? undefined : state.slide && "explore";
  return wantsPoints(state) || (showsBalls(state) && modeOf(state.class) === "contribute") ? "task" : undefined;
}
