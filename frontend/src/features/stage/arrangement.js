/**
 * Decides how a screen is arranged. The style sheets in pages/layouts do the arranging.
 * @import {Panels} from "../../model/panels.js"
 * @import {Screen} from "../../model/screen.js"
 * @import {State} from "../../model/types.js"
 */

import { showsBoard, wantsPoints } from "../../model/panels.js";
import { showsQuestion } from "../../model/question-state.js";
import { showsSpread } from "../../model/state.js";

/**
 * Returns where the slide is, if one is on show.
 * @param {State} state
 * @param {Panels} panels
 */
export function slidePlaceOf(state, panels) {
  if (!(state.slide?.text || state.slide?.page) || showsBoard(state) || showsSpread(state)) return undefined;
  return Object.values(panels).includes(true) ? "beside" : "alone";
}

/**
 * Names the arrangement that suits the panels. The board has layouts of its own.
 * @param {State} state
 * @param {Screen} screen
 * @param {Panels} panels
 */
export function layoutOf(state, screen, panels) {
  if (showsBoard(state)) return undefined;
  if (showsSpread(state)) return "spread";
  const hasFigures = panels.network || panels.curve;
  if (!panels.plot) {
    if (hasFigures) return "figures";
    return panels.score || panels.cost || panels.settings ? "numbers" : "none";
  }
  // Students who have joined can watch their points arrive beside the QR code.
  const isLobby = screen.isStage && state.display.lobby && !state.class.locked;
  if (isLobby && wantsPoints(state) && !state.slide && !state.question) return "lobby";
  return hasFigures ? "plot-figures" : "plot";
}

/**
 * Names what the class is asked to do, which goes at the top: answer a question, add points, or follow the scene's notes.
 * @param {State} state
 * @param {Screen} screen
 */
export function promptOf(state, screen) {
  if (showsBoard(state)) return undefined;
  if (showsQuestion(state, screen.you !== undefined)) return "question";
  if (showsSpread(state) || state.class.ended) return undefined;
  const { setup } = state.classLab ?? state;
  if (state.class.exploring) return setup.prose?.length && !setup.reshaped ? "notes" : undefined;
  // A replay's viewer cannot add points, and an empty hall needs no asking.
  const hasAudience = screen.isStage ? state.class.heads > 0 : screen.you?.role === "student";
  return wantsPoints(state) && hasAudience ? "task" : undefined;
}
