/**
 * @import {View} from "../../model/screen.js"
 * @import {EditingApp} from "../../ui/app.js"
 */

import { latestOnly } from "../../link/latest.js";
import { changeDetector } from "../../model/screen.js";

const GAP_MS = 100;
// A mouse left lying on the plot is not pointing at anything.
const REST_MS = 2500;

/**
 * Shows every screen what the teacher is pointing at.
 * @param {EditingApp} app
 */
export function mount({ screen, probe, send }) {
  const stream = latestOnly(send, undefined, GAP_MS);
  const moved = changeDetector();
  moved(undefined, undefined, undefined);
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  const isOpen = () => screen.online && !screen.state?.class.ended;
  /** @type {View} */
  const draw = () => {
    const { place } = probe;
    if (!moved(place, screen.lit, screen.node) || !isOpen()) return;
    const [neuron, node] = [screen.lit, screen.node].map((index) => (index ?? -1) + 1);
    void stream.send({ type: "point", onPlot: place !== undefined, ...place, neuron, node });
    clearTimeout(timer);
    if (!node) timer = setTimeout(() => screen.state?.class.ended || stream.send({ type: "point" }), REST_MS);
  };
  return { draw };
}
