/**
 * @import {EditingApp} from "../../ui/app.js"
 * @import {Place} from "../../ui/plot/probe.js"
 */
import { wait } from "../../link/wait.js";

// Both are parts of the plot's width.
const RADIUS = 0.04;
const DAB_EVERY = 0.02;
const GAP_MS = 50;

/**
 * Lets a drag paint points.
 * @param {EditingApp} app
 */
export function mount({ editor, send }) {
  /** @type {number[][]} */
  const unsent = [];
  /** @type {Place | undefined} */
  let last;
  /** @type {number | undefined} The scene in which the unsent points were painted. */
  let inScene;
  let isSending = false;
  const deliver = async () => {
    isSending = true;
    while (unsent.length > 0) {
      await Promise.all([send({ type: "addPoints", points: unsent.splice(0), inScene }), wait(GAP_MS)]);
    }
    isSending = false;
  };
  editor.plot.element.addEventListener("pointerdown", () => {
    last = undefined;
  });
  editor.paint = (place) => {
    const width = (editor.plot.surface?.high ?? 1) - (editor.plot.surface?.low ?? -1);
    const from = last ?? place;
    if (unsent.length === 0) inScene = editor.screen.state?.class.sceneId;
    // A fast hand leaves no gaps.
    const dabs = last ? Math.floor(Math.hypot(place.x1 - from.x1, place.x2 - from.x2) / (DAB_EVERY * width)) : 3;
    for (let dab = 1; dab <= dabs; dab++) {
      const [away, angle] = [RADIUS * width * Math.sqrt(Math.random()), 2 * Math.PI * Math.random()];
      const dot = editor.probe.onPlot({
        x1: from.x1 + ((place.x1 - from.x1) * dab) / dabs + away * Math.cos(angle),
        x2: from.x2 + ((place.x2 - from.x2) * dab) / dabs + away * Math.sin(angle),
      });
      const { x1, x2, y = editor.label } = editor.plot.fieldsAt(dot);
      unsent.push(x2 === undefined ? [x1, y] : [x1, x2, y]);
      last = place;
    }
    if (!isSending) void deliver();
  };
}
