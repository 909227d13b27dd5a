/**
 * @import {Setup, Shape} from "./protocol.js"
 * @import {Point, State} from "./types.js"
 */

import { indicesOf, isCurve, layersOf } from "./network.js";
import { MAX_TITLE } from "./protocol.js";
import { t } from "./text.js";

/**
 * Returns a scene's name, or "" for points that have none.
 * @param {{title?: string, byStudent?: boolean}} scene
 */
export function nameOf({ title = "", byStudent }) {
  return byStudent ? t("title.studentsLab", { alias: title }) : title;
}

/**
 * Returns the name that screens show for a scene.
 * @param {{title?: string, byStudent?: boolean}} scene
 */
export function labelOf(scene) {
  return nameOf(scene) || t("title.classPoints");
}

/**
 * Returns a scene's name, marked if its network is no longer the one that it began with.
 * @param {Setup} setup
 */
export function titleOf(setup) {
  const title = nameOf(setup);
  // A scene that was saved after a change has the mark in its title already.
  const isMarked = title.includes(t("title.changed", { title: "" }).trim());
  return title && setup.reshaped && !isMarked ? t("title.changed", { title }) : title;
}

/**
 * Reports whether a curve's points can be written without x₂. Those that came from a plane keep theirs.
 * @param {Setup} setup
 * @param {Point[]} points
 */
export function hasOnlyX1({ network, range, hasX3 }, points) {
  return isCurve(network) && !hasX3 && points.every(({ x2 }) => x2 === (range[0] + range[1]) / 2);
}

/**
 * Returns the scene that starts from a state's points, settings and weights.
 * @param {State} state
 */
export function sceneOf({ setup, points, frame, focus }) {
  const { outputs: _, ...network } = setup.network;
  const [training, heldOut] = [false, true].map((held) => points.filter((point) => Boolean(point.heldOut) === held));
  const others = hasOnlyX1(setup, points) ? 0 : 1 + Number(Boolean(setup.hasX3));
  const rows = (/** @type {Point[]} */ list) => list.map(({ x1, x2, x3, y }) => [x1, ...[x2, x3].slice(0, others), y]);
  const originalLabels = [...training, ...heldOut].map(({ originalY }) => originalY ?? null);
  const view = ["truth", "guide"].includes(focus.view) ? "matrices" : focus.view;
  // A lab may outgrow the weights that were chosen, but a scene that names them is refused.
  const surface = setup.surface?.weights?.some((index) => index >= frame.weights.length) ? undefined : setup.surface;
  return {
    title: [...titleOf(setup)].slice(0, MAX_TITLE).join("") || undefined,
    notes: setup.reshaped ? undefined : setup.notes,
    show: { view, error: setup.error, hard: setup.hard, hideHeldOut: setup.hideHeldOut, surface },
    data: {
      range: setup.range,
      legend: setup.legend,
      points: rows(training),
      ...(heldOut.length > 0 && { heldOut: rows(heldOut), heldOutShare: setup.heldOutShare }),
      ...(originalLabels.some((label) => label !== null) && { originalLabels }),
    },
    network: {
      ...network,
      seed: setup.seed,
      init: setup.init,
      initScale: setup.initScale,
      weights: layersWith(setup.network, frame.weights),
    },
    training: { ...setup.training, stop: setup.stop },
  };
}

/**
 * Cuts flat weights into layers, as a scene has them.
 * @param {Shape} shape
 * @param {Float32Array} weights
 */
export function layersWith(shape, weights) {
  // Nine digits are all that a float32 holds.
  const valueAt = (/** @type {number} */ index) => Number(weights[index].toPrecision(9));
  return layersOf(shape).map(({ neurons, inputs }, l) => {
    const rows = Array.from({ length: neurons }, (_, j) => indicesOf(shape, l, j).map(valueAt));
    return { w: rows.map((row) => row.slice(0, inputs)), b: shape.bias ? rows.map((row) => row[inputs]) : undefined };
  });
}

/**
 * Names a scene in a lesson's list.
 * @param {number} number
 * @param {string | undefined} title
 */
export function numberedTitle(number, title) {
  return `${number}. ${title || t("title.untitled", { number })}`;
}
