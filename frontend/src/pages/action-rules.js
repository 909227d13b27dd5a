/**
 * The conditions and steps that are too long for a row of the table of actions, or that several rows share.
 * @import {ControlName, Mode} from "../model/protocol.js"
 * @import {State} from "../model/types.js"
 * @import {Actions} from "../ui/actions.js"
 * @import {EditingApp} from "../ui/app.js"
 * @import {ViewRow, Views} from "./views.js"
 */

import { classesOf } from "../model/network.js";
import { ANALYSIS_VIEWS, analysisOf, showsBoard } from "../model/panels.js";
import { ROWS_SHOWN } from "../model/protocol.js";
import { hasJustRunOut } from "../model/question-state.js";
import { lastEpoch, modeOf } from "../model/state.js";
import { t } from "../model/text.js";
import { closeDrawer, isDrawerOpen } from "../ui/drawers.js";
import { VIEWS } from "./views.js";

/** @typedef {EditingApp & {state: State, views: Views, actions: Actions<Context>}} Context The state is as it is drawn. */

export const mayUse =
  (/** @type {ControlName} */ control) =>
  (/** @type {Context} */ { screen }) =>
    screen.mayUse(control);
export const isMode =
  (/** @type {Mode} */ mode) =>
  (/** @type {Context} */ { state }) =>
    modeOf(state.class) === mode;
export const isClassOpen = (/** @type {Context} */ { state }) => !state.class.ended;
export const hasLab = (/** @type {Context} */ { state }) => !state.slide?.alone;
export const isLabOpen = (/** @type {Context} */ context) => isClassOpen(context) && hasLab(context);
export const isBlank = (/** @type {Context} */ { state }) => state.display.blank;
/** While the class's balls roll, the lab itself does not run. */
export const isRunning = (/** @type {Context} */ { state }) => state.run.running || state.rollClock?.running;
export const isTraining = (/** @type {Context} */ { state }) =>
  (state.run.running && state.run.until !== undefined) || state.rollClock?.running;
export const isBent = (/** @type {Context} */ { state }) => state.focus.view === "bend";
export const isInLesson = (/** @type {Context} */ { screen, state }) => screen.lesson && !state.class.ended;
export const hasClasses = (/** @type {Context} */ context) =>
  hasLab(context) && classesOf(context.state.setup.network) > 0;
export const hasMoreRows = (/** @type {Context} */ { state }) =>
  state.focus.view === "matrices" && (state.trace?.batchSize ?? 0) > ROWS_SHOWN;
export const playLabel = (/** @type {Context} */ context) => t(isRunning(context) ? "common.pause" : "common.play");
export const recolour = (/** @type {Context} */ { editor }) => editor.recolour(editor.selection);
export const erase = (/** @type {Context} */ { editor }) => editor.erase(editor.selection);

/**
 * Returns the view that Done goes back to from the one on show, if that is a side trip.
 * @param {State} state
 */
export function closesTo({ focus }) {
  return /** @type {readonly ViewRow[]} */ (VIEWS).find(({ id }) => id === focus.view)?.menu?.closesTo;
}

/** @param {Context} context */
export function hasPages({ state }) {
  return state.focus.view !== "bend" && !analysisOf(state) && (state.trace || closesTo(state));
}

/** @param {Context} context */
export function closeBoard({ state, send }) {
  const view = closesTo(state);
  return send(view ? { type: "focus", view } : { type: "endWalk" });
}

/**
 * Does whatever comes next, so that a clicker's one button can drive a whole lecture.
 * @param {Context} context
 */
export function goForward(context) {
  const { screen, state, actions } = context;
  // A stray press must not cut a run short, or discard the epochs after a rewind.
  const isStepHarmless =
    !isRunning(context) &&
    !hasJustRunOut(screen) &&
    state.frame.epoch >= lastEpoch(state) &&
    !["reset", "train", "play"].some((id) => actions.isBusy(id));
  const isVoteOpen = state.question?.open && !state.class.ended;
  // Step would put an analysis away, and training is what makes one move.
  const advance = analysisOf(state) ? "train" : "step";
  actions.runFirst("unblank", "lesson-next", isVoteOpen && "reveal", "unbend", "next", isStepHarmless && advance);
}

/** @param {Context} context */
export function goBackward({ actions }) {
  actions.runFirst("unblank", "back", "lesson-back");
}

/**
 * The arrows work as they do in any slide show, except where a lab is at hand and a stray one would cost more.
 * @param {Context} context
 */
export function arrowsWalkLesson(context) {
  const isShow = context.views.presenter?.isUp() || context.screen.isStage || !hasLab(context);
  return isBlank(context) || (isInLesson(context) && isShow);
}

/**
 * The presenter's view lacks the board's own Back button.
 * @param {Context} context
 */
export function backTurnsPage(context) {
  return context.views.presenter?.isUp() && hasPages(context);
}

/** @param {Context} context */
export function closeTopmost({ screen, state, actions, views }) {
  const isWallOnTop = state.focus.view !== "bend" && !views.presenter?.isUp();
  if (isDrawerOpen()) closeDrawer();
  else if (views.pen?.isInHand()) views.pen.hold(false);
  else actions.runFirst(screen.isStage && "stop-presenting", isWallOnTop && "close-wall", "done");
}

/**
 * A student who has looked at another view goes back to the one that the class is in.
 * @param {Context} context
 */
export function closeOwnTopmost({ state, sendToLab }) {
  if (isDrawerOpen()) return closeDrawer();
  const view = ANALYSIS_VIEWS.find((each) => each === state.classLab?.focus.view) ?? "network";
  if (state.trace && state.exploration) void sendToLab({ type: "endWalk" });
  else if (state.exploration && state.focus.view !== view && !showsBoard(state))
    void sendToLab({ type: "focus", view });
}

/**
 * Each screen may choose its own axis, and whoever drives the lab chooses for all.
 * @param {Context} context
 */
export function toggleLogAxis({ page, curve, state, send }) {
  curve.toggleLog();
  if ((page === "console" || page === "lab") && !state.class.ended) void send({ type: "show", logCost: curve.isLog });
}

/**
 * After a click picks P, the arrows should turn the board's pages and not move it.
 * @param {Context} context
 */
export function arrowsMoveCursor({ state, views }) {
  return !showsBoard(state) || views.tools?.cursor.cameByKeyboard();
}

/**
 * A click also leaves the focus in the plot, and B must then still blank the projector.
 * @param {Context} context
 */
export function lettersChooseColour({ page, screen, probe, views }) {
  return page !== "console" || (!screen.isStage && (probe.by === "keys" || views.tools?.cursor.cameByKeyboard()));
}

/**
 * The keyboard has keys for these, which the hint names in their place.
 * @param {Context} context
 */
export function offersPointButtons({ editor, probe }) {
  return editor.selection && editor.mayChange(editor.selection) && probe.by !== "keys";
}
