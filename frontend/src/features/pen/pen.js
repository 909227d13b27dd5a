/**
 * @import {View} from "../../model/screen.js"
 * @import {EditingApp} from "../../ui/app.js"
 * @import {Line} from "./outbox.js"
 */

import { t } from "../../model/text.js";
import { set } from "../../ui/dom.js";
import { toast } from "../../ui/notices.js";
import { inkLayer } from "./layer.js";
import { Outbox } from "./outbox.js";
import { DRAWABLE, surfaceAt } from "./surface.js";

// The room's copy of a line is drawn a frame or two after it is acknowledged, and there must be no gap.
const OVERLAP_MS = 80;

/**
 * Lets the teacher draw. A line shows here at once, as a draft that lasts until the room has all of it.
 * @param {EditingApp} app
 */
export function mount({ screen, room, send, plot, probe }) {
  const outbox = new Outbox(
    (command) => room.send(command),
    // A line that was overtaken by a change of scene needs no explaining.
    ({ code, message }) => code === "stale" || toast(message),
  );
  let [isInHand, lastId] = [false, 0];
  /** @type {{line: Line, pointerId: number, extend: (events: PointerEvent[]) => void} | undefined} */
  let drawing;
  /** @type {number | undefined} The scene that was last wiped, until more is drawn. */
  let wipedScene;
  const sceneId = () => screen.state?.class.sceneId;
  const hasInk = () => Boolean(screen.state?.ink?.length) || outbox.lines.length > 0;

  /** @type {(drawable: Element, start: PointerEvent) => void} */
  const begin = (drawable, start) => {
    const surface = surfaceAt(drawable, start);
    if (!surface) return toast(t("pen.nowhere"));
    const draft = inkLayer();
    const onGone = () => {
      setTimeout(() => draft.element.remove(), OVERLAP_MS);
      screen.redraw();
    };
    lastId = Math.max(lastId, ...(screen.state?.ink ?? []).map(({ line }) => line)) + 1;
    /** @type {Line} */
    const line = { id: lastId, on: surface.on, sceneId: sceneId(), points: [], sent: 0, isFinished: false, onGone };
    const extend = (/** @type {PointerEvent[]} */ events) => {
      if (line.isFinished) return;
      for (const [x, y] of events.map(surface.placeOf))
        if (x !== line.points.at(-2) || y !== line.points.at(-1)) line.points.push(x, y);
      draft.show([line]);
      void outbox.flush();
    };
    [drawing, wipedScene] = [{ line, pointerId: start.pointerId, extend }, undefined];
    surface.element.append(draft.element);
    drawable.setPointerCapture(start.pointerId);
    outbox.lines.push(line);
    extend([start]);
    screen.redraw();
  };
  const finish = () => {
    if (drawing) drawing.line.isFinished = true;
    drawing = undefined;
    void outbox.flush();
  };

  /**
   * Takes an event before the plot's own tools can, so that the pen never adds or moves a point.
   * @param {"pointerdown" | "pointermove" | "click" | "dragstart"} type
   * @param {(drawable: Element, event: PointerEvent) => void} [handle]
   */
  const intercept = (type, handle) => {
    const take = (/** @type {Event} */ event) => {
      const drawable = isInHand && event.target instanceof Element && event.target.closest(DRAWABLE);
      if (!drawable) return;
      event.stopPropagation();
      event.preventDefault();
      handle?.(drawable, /** @type {PointerEvent} */ (event));
    };
    addEventListener(type, take, { capture: true });
  };
  intercept("pointerdown", (drawable, event) => {
    // A palm may land before a stylus, or a second finger after the first. The stylus wins, and else the first.
    if (event.button !== 0 || (drawing && event.pointerType === "touch")) return;
    finish();
    begin(drawable, event);
  });
  intercept("pointermove", (_, event) => {
    // Only a secure page is told of the points between frames.
    if (event.pointerId === drawing?.pointerId) drawing.extend([...(event.getCoalescedEvents?.() ?? []), event]);
  });
  intercept("click");
  intercept("dragstart");
  for (const type of /** @type {const} */ (["pointerup", "pointercancel"]))
    addEventListener(type, ({ pointerId }) => pointerId === drawing?.pointerId && finish(), { capture: true });

  /** @param {boolean} holds */
  const hold = (holds) => {
    isInHand = holds;
    finish();
    if (holds) plot.element.blur();
    probe.moveTo(undefined);
    set(document.body, { "data-pen": holds });
    screen.redraw();
  };

  const wipe = () => {
    outbox.drop(...outbox.lines);
    wipedScene = sceneId();
    return send({ type: "wipe" });
  };

  /** Takes back the last line, and reports whether Undo was the pen's to handle. Bringing back a wipe is the room's. */
  const undo = () => {
    if (!isInHand) return false;
    if (wipedScene === sceneId() && !hasInk()) {
      wipedScene = undefined;
      return false;
    }
    const last = outbox.lines.at(-1);
    if (!hasInk()) toast(t("pen.nothingToUndo"));
    else if (last?.sent !== 0) void send({ type: "wipe", last: true });
    if (last) outbox.drop(last);
    return true;
  };

  /** @type {View} */
  const draw = ({ state }) => {
    outbox.drop(...outbox.lines.filter((line) => line.sceneId !== state.class.sceneId));
    if (isInHand && state.class.ended) hold(false);
  };
  return { draw, hold, wipe, undo, hasInk, isInHand: () => isInHand };
}
