/**
 * Lets the dot be moved, by pointer or by arrow keys, which sets the weights.
 * @import {Answer, Command} from "../../model/protocol.js"
 * @import {Screen} from "../../model/screen.js"
 * @import {Chart} from "./chart.js"
 */

import { latestOnly } from "../../link/latest.js";
import { t } from "../../model/text.js";
import { html, set } from "../../ui/dom.js";

// Each move goes to every screen.
const DRAG_GAP_MS = 50;
// A window that the lab has fitted would move if the dot touched its edge.
const MARGIN = 0.025;
/** @type {Record<string, number[] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowDown: [0, -1], ArrowUp: [0, 1] };

/**
 * @param {HTMLElement} area
 * @param {Screen} screen
 * @param {(command: Command) => Promise<Answer>} send
 */
export function dragOn(area, screen, send) {
  const handle = html("div", { class: "handle", tabindex: 0, role: "application", "aria-label": t("surface.moveDot") });
  area.append(handle);
  /** @type {Chart | undefined} Set while this screen may move the dot. */ let chart;
  /** @type {number[] | undefined} The weights that this screen has asked for, until the room has answered. */ let wanted;
  /** @type {{from: number[], grip: number[], weights: string, sceneId?: number} | undefined} */ let drag;
  /** @type {number[]} */ let dot = [0, 0];

  const stream = latestOnly(
    send,
    () => {
      wanted = undefined;
      screen.redraw();
    },
    DRAG_GAP_MS,
  );
  const weightsNow = () => wanted ?? chart?.weights.map((index) => screen.state?.frame.weights[index] ?? 0) ?? [];

  /** @param {number[]} values */
  function setWeights(values) {
    if (!chart) return;
    wanted = values;
    void stream.send({ type: "setWeights", weights: chart.weights, values, inScene: screen.state?.class.sceneId });
    screen.redraw();
  }

  /** @param {number[]} parts How far across and up the chart. */
  function moveTo(parts) {
    const ranges = chart?.y ? [chart.x, chart.y] : chart ? [chart.x] : [];
    setWeights(
      ranges.map(([low, high], axis) => {
        const value = low + Math.min(Math.max(parts[axis], MARGIN), 1 - MARGIN) * (high - low);
        return Number(value.toFixed(Math.min(Math.max(Math.ceil(Math.log10(500 / (high - low))), 0), 12)));
      }),
    );
  }

  /** @type {(event: MouseEvent, grip?: number[]) => number[]} */
  const partsOf = ({ clientX, clientY }, [x, y] = [0, 0]) => {
    const { left, bottom, width, height } = area.getBoundingClientRect();
    return [(clientX - x - left) / width, (bottom - clientY + y) / height];
  };

  let isTap = false;
  area.addEventListener("pointerdown", (event) => {
    // A finger drags only the dot itself, so that a swipe elsewhere still scrolls the page.
    isTap = event.pointerType === "touch" && event.target !== handle;
    if (!chart || isTap || event.button !== 0) return;
    const { left, top } = area.getBoundingClientRect();
    const grip = event.target === handle ? [event.clientX - left - dot[0], event.clientY - top - dot[1]] : [0, 0];
    drag = { from: weightsNow(), grip, weights: String(chart.weights), sceneId: screen.state?.class.sceneId };
    area.setPointerCapture(event.pointerId);
    if (event.target !== handle) moveTo(partsOf(event));
  });
  area.addEventListener("pointermove", (event) => drag && moveTo(partsOf(event, drag.grip)));
  area.addEventListener("lostpointercapture", ({ target }) => {
    if (target === area) drag = undefined;
  });
  area.addEventListener("click", (event) => chart && isTap && moveTo(partsOf(event)));
  addEventListener(
    "keydown",
    (event) => {
      if (event.key !== "Escape" || !drag) return;
      event.preventDefault();
      setWeights(drag.from);
      drag = undefined;
    },
    { capture: true },
  );
  handle.addEventListener("keydown", (event) => {
    const way = ARROWS[event.key];
    if (!way || !chart || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const [step, steps] = [event.shiftKey ? 0.1 : 0.02, chart.y ? way : [way[0] + way[1], 0]];
    moveTo(chart.partsOf(weightsNow()).map((part, axis) => part + step * steps[axis]));
  });

  /**
   * @param {Chart | undefined} open The chart, if this screen may move the dot on it.
   * @param {number[] | undefined} pixel The dot's.
   */
  return (open, pixel) => {
    chart = open;
    // The pointer must not go on to move the dot of another scene, or other weights.
    if (
      drag &&
      (drag.weights !== String(screen.state?.surface?.weights) || drag.sceneId !== screen.state?.class.sceneId)
    )
      drag = undefined;
    set(area, { "data-movable": Boolean(open) });
    set(handle, { hidden: !open, "data-waiting": Boolean(wanted) });
    if (!open || !pixel) return;
    dot = pixel;
    const parts = wanted && open.partsOf(wanted);
    handle.style.left = parts ? `${100 * parts[0]}%` : `${pixel[0]}px`;
    handle.style.top = parts ? `${100 * (1 - parts[1])}%` : `${pixel[1]}px`;
  };
}
