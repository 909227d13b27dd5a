/**
 * Fitting a curve by hand: a straight line has two handles, and a neuron's share can be dragged.
 * @import {Answer, Command, Shape} from "../../model/protocol.js"
 * @import {View} from "../../model/screen.js"
 * @import {Editor} from "../../ui/plot/editor.js"
 * @import {Place} from "../../ui/plot/probe.js"
 */

import { latestOnly } from "../../link/latest.js";
import { inRealUnits, realFigure } from "../../model/legend.js";
import { t } from "../../model/text.js";
import { html, set } from "../../ui/dom.js";
import { rescale } from "../../ui/plot/heights.js";
import { isOnLine } from "./fit-shares.js";
import { handlesOf, lineThrough, movedShare } from "./fit-weights.js";

// A handle stays this part of the plot from its top and its foot, so that a line that has left the plot can be fetched back.
const MARGIN = 0.04;
// Keeps a drag well under the server's limit on a student's commands.
const DRAG_GAP_MS = 50;
/** @type {Record<string, number | undefined>} How far each key moves a handle, as a part of the plot. */
const KEY_STEPS = {
  ArrowUp: 0.025,
  ArrowRight: 0.025,
  ArrowDown: -0.025,
  ArrowLeft: -0.025,
  PageUp: 0.1,
  PageDown: -0.1,
};

/**
 * @param {Editor} editor
 * @param {(command: Command) => Promise<Answer>} send
 */
export function fitByHand(editor, send) {
  const { screen, plot, probe } = editor;
  /** @type {number[] | undefined} The handles' values as this screen has set them, until the server has caught up. */
  let wished;
  /** @type {number[]} */
  let values = [];
  const settle = () => {
    wished = undefined;
    screen.redraw();
  };
  const stream = latestOnly(send, settle, DRAG_GAP_MS);
  // In a walk the old curve is not there to be moved, and in the other views it is not as it seems.
  const isFree = () => {
    const { state } = screen;
    if (!state || state.trace || state.class.ended || ["bend", "sum"].includes(state.focus.view)) return false;
    return screen.mayUse("hand");
  };

  /** Returns a way to set weights, by their indices, in the scene that is on show now. */
  const weightSetter = () => {
    const inScene = screen.state?.class.sceneId;
    return (/** @type {Map<number, number>} */ changes) =>
      void stream.send({ type: "setWeights", weights: [...changes.keys()], values: [...changes.values()], inScene });
  };
  /** @param {Place} place */
  const valueAt = (place) => plot.fieldsAt(place).y ?? 0;
  /** @param {number} value */
  const onPlot = (value) => {
    const [least, most] = [MARGIN, 1 - MARGIN].map((part) => rescale(part, [0, 1], plot.heights ?? [-1, 1]));
    return Math.min(Math.max(value, least), most);
  };

  /**
   * Returns a way to move one handle while the other stays where it is.
   * @param {number} k
   */
  const handleMover = (k) => {
    const [setWeights, setup, before] = [weightSetter(), screen.state?.setup, wished ?? values];
    return (/** @type {number} */ value) => {
      if (!setup || screen.state?.setup.network !== setup.network) return;
      wished = before.map((old, at) => (at === k ? onPlot(value) : old));
      setWeights(lineThrough(handlesOf(setup), wished));
      screen.redraw();
    };
  };

  const handles = [0, 1].map((k) => {
    const handle = html("div", {
      class: "handle",
      role: "slider",
      tabindex: 0,
      "aria-orientation": "vertical",
      hidden: true,
    });
    /** @type {((event: PointerEvent) => void) | undefined} */
    let follow;
    handle.addEventListener("pointerdown", (start) => {
      start.stopPropagation();
      const [move, offset] = [handleMover(k), values[k] - valueAt(probe.placeOf(start))];
      follow = (event) => move(valueAt(probe.placeOf(event)) + offset);
      handle.setPointerCapture(start.pointerId);
    });
    handle.addEventListener("pointermove", (event) => {
      event.stopPropagation();
      if (probe.place) probe.moveTo(undefined);
      follow?.(event);
    });
    handle.addEventListener("lostpointercapture", () => {
      follow = undefined;
    });
    handle.addEventListener("keydown", (event) => {
      const [step, { heights }] = [KEY_STEPS[event.key], plot];
      // Enter would otherwise reach the plot, and add a point.
      if (!heights || (!step && event.key !== "Enter")) return;
      event.preventDefault();
      const by = ((step ?? 0) * (heights[1] - heights[0])) / (event.shiftKey ? 5 : 1);
      if (by) handleMover(k)((wished ?? values)[k] + by);
    });
    return handle;
  });
  plot.element.append(...handles);

  editor.grabCurve = (from, slack) => {
    const { surface, heights, sweep } = plot;
    if (!isFree() || !screen.state || !surface || !heights || !sweep) return undefined;
    const { setup, frame } = screen.state;
    const { network } = setup;
    const [setWeights, neuron] = [weightSetter(), plot.shareAt(from, slack)];
    /** @param {Place} to */
    const shiftTo = (to) => ({ across: to.x1 - from.x1, up: valueAt(to) - valueAt(from) });
    if (neuron !== undefined) {
      const grabbed = { setup, weights: frame.weights, neuron, x1: from.x1 };
      return (to) => setWeights(movedShare(grabbed, shiftTo(to)));
    }
    const pixel = [surface.left(from.x1), surface.top(from.x2)];
    const isOnCurve = isOnLine(sweep.values[network.hidden.length][0], pixel, { heights, size: surface.size, slack });
    if (!plot.showsCurve || !network.bias || !isOnCurve) return undefined;
    const bias = frame.weights.length - 1;
    return (to) => setWeights(new Map([[bias, frame.weights[bias] + shiftTo(to).up]]));
  };

  /** @type {View} */
  const draw = ({ state: { setup, run, frame }, weights }) => {
    const { surface, heights } = plot;
    const places = isFree() && plot.showsCurve ? handlesOf(setup) : [];
    // A handle that eased its way would slip back when let go, and the next key would start from the wrong place.
    const [slope, bias = 0] = run.running ? weights : frame.weights;
    values = places.map((x) => onPlot(slope * x + bias));
    plot.dragHint = isFree() ? hintFor(setup.network, places.length) : undefined;
    for (const [k, handle] of handles.entries()) {
      set(handle, { hidden: k >= places.length });
      if (k >= places.length || !surface || !heights) continue;
      const value = wished?.[k] ?? values[k];
      const [least, most] = heights.map((y) => inRealUnits(setup, "y", y)).sort((a, b) => a - b);
      set(handle, {
        "aria-label": t("curve.handle", { x: realFigure(setup, "x1", places[k]) }),
        "aria-valuemin": least,
        "aria-valuemax": most,
        "aria-valuenow": inRealUnits(setup, "y", value).toPrecision(4),
        "aria-valuetext": realFigure(setup, "y", value),
      });
      handle.style.translate = `${surface.left(places[k])}px ${rescale(value, heights, [surface.size, 0])}px`;
    }
  };
  const leave = () => {
    plot.dragHint = undefined;
    for (const handle of handles) set(handle, { hidden: true });
  };
  return { draw, leave };
}

/**
 * @param {Shape} network
 * @param {number} handles
 */
function hintFor({ hidden, bias }, handles) {
  if (handles > 0) return t("curve.dragHandles", { count: handles });
  if (hidden.length > 0) return t("curve.dragShare");
  return bias ? t("curve.dragCurve") : undefined;
}
