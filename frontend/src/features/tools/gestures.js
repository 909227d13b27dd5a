/**
 * @import {Point} from "../../model/types.js"
 * @import {Editor} from "../../ui/plot/editor.js"
 * @import {Place} from "../../ui/plot/probe.js"
 */

const LONG_PRESS_MS = 450;
const MOUSE = { slack: 3, wobble: 4 };
const FINGER = { slack: 10, wobble: 9 };

/**
 * @typedef {object} Press
 * @property {PointerEvent} start
 * @property {Point | undefined} point What it landed on.
 * @property {((to: Place) => void) | undefined} dragOther
 * @property {(to: Place) => void} [drop]
 * @property {"tap" | "drag" | "read" | "stray"} kind
 * @property {ReturnType<typeof setTimeout>} [timer]
 */

/**
 * Turns mouse and touch into taps, drags and long presses. Any other swipe is
 * left to the browser, so the page scrolls and nothing is added.
 * @param {Editor} editor
 */
export function listenToPointers(editor) {
  const { probe } = editor;
  const { element } = editor.plot;
  /** @type {Press | undefined} */
  let press;
  const precision = (/** @type {PointerEvent} */ event) => (event.pointerType === "touch" ? FINGER : MOUSE);
  const holdsPoint = () => press?.point && !editor.nextTap && editor.mayChange(press.point) && editor.tool !== "erase";
  const release = () => {
    clearTimeout(press?.timer);
    if (press?.kind === "read") probe.moveTo(undefined);
    press = undefined;
  };

  element.addEventListener("pointerdown", (start) => {
    release();
    // A second finger is a pinch, which is left to the browser.
    if (start.button !== 0 || !start.isPrimary) return;
    const place = probe.placeOf(start);
    const point = editor.pointAt(place, precision(start).slack);
    /** @type {Press} */
    const current = {
      start,
      point,
      dragOther: point
        ? undefined
        : (editor.plot.heights ? editor.grabCurve : editor.grabLine)(place, precision(start).slack / 2),
      kind: "tap",
    };
    const { eraseArea } = editor;
    if (eraseArea && editor.tool === "erase") {
      current.dragOther = (to) => eraseArea(place, to, false);
      current.drop = (to) => eraseArea(place, to, true);
    }
    if (editor.isBrush && !editor.isBallTime) current.dragOther = editor.paint;
    press = current;
    element.setPointerCapture(start.pointerId);
    // Selecting now lets the drag follow a new point when the server names it.
    if (holdsPoint()) editor.select(current.point);
    else if (start.pointerType === "touch") {
      current.timer = setTimeout(() => {
        current.kind = "read";
        probe.moveTo(place, "finger");
      }, LONG_PRESS_MS);
    }
  });

  element.addEventListener("pointermove", (event) => {
    if (event.pointerId !== press?.start.pointerId) return;
    const moved = Math.hypot(event.clientX - press.start.clientX, event.clientY - press.start.clientY);
    if (press.kind === "tap" && moved > precision(event).wobble) {
      clearTimeout(press.timer);
      press.kind = holdsPoint() || press.dragOther ? "drag" : "stray";
    }
    if (press.kind === "drag") (press.dragOther ?? ((to) => editor.moveSelection(to)))(probe.placeOf(event));
    if (press.kind === "read") probe.moveTo(probe.placeOf(event), "finger");
  });

  element.addEventListener("pointerup", (event) => {
    if (press?.kind === "drag") press.drop?.(probe.placeOf(event));
    if (press?.kind === "tap" && !holdsPoint()) editor.tap(probe.placeOf(press.start), press.point);
    release();
  });
  element.addEventListener("pointercancel", release);

  const keepFromScrolling = (/** @type {Event} */ event) => {
    if (event.cancelable && (holdsPoint() || press?.dragOther || press?.kind === "read")) event.preventDefault();
  };
  element.addEventListener("touchmove", keepFromScrolling, { passive: false });
  element.addEventListener("contextmenu", (event) => press && event.preventDefault());
}
