/** @import {State} from "./types.js" */
import { indicesOf, layersOf } from "./network.js";

/**
 * Returns the scene that starts from a state's points, settings and weights.
 * @param {State} state
 */
export function sceneOf({ setup, points, frame, focus }) {
  const { outputs: _, ...network } = setup.network;
  // Nine digits are all that a float32 holds.
  const valueAt = (/** @type {number} */ index) => Number(frame.weights[index].toPrecision(9));
  const weights = layersOf(setup.network).map(({ neurons, inputs }, l) => {
    const rows = Array.from({ length: neurons }, (_, j) => indicesOf(setup.network, l, j).map(valueAt));
    return { w: rows.map((row) => row.slice(0, inputs)), b: network.bias ? rows.map((row) => row[inputs]) : undefined };
  });
  return {
    title: setup.reshaped ? undefined : setup.title,
    notes: setup.reshaped ? undefined : setup.notes,
    show: { view: ["network", "sum"].includes(focus.view) ? "network" : "matrices", error: setup.error },
    data: {
      range: setup.range,
      points: points.map(({ x1, x2, x3, y }) => (setup.hasX3 ? [x1, x2, x3, y] : [x1, x2, y])),
    },
    network: { ...network, seed: setup.seed, weights },
    training: setup.training,
  };
}
