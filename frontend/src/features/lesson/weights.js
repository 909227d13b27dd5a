/**
 * @import {Shape} from "../../model/protocol.js"
 * @import {LessonScene} from "./form.js"
 */

import { weightNamesOf } from "../../model/notation.js";
import { MAX_LAYERS, MAX_NEURONS } from "../../model/protocol.js";

/**
 * Names the weights of the last scene's network. There are none if only the server can work that network out.
 * @param {LessonScene[]} scenes The lesson so far.
 * @param {Map<unknown, Shape | undefined>} builtInShapes
 */
export function weightNames(scenes, builtInShapes) {
  /** @type {Shape | undefined} */
  let shape;
  for (const { scene, settings } of scenes) {
    if (scene) shape = typeof scene === "string" ? builtInShapes.get(scene) : savedShape(scene);
    if (["features", "output", "classes", "bias"].some((key) => settings && key in settings)) shape = undefined;
    const hidden = settings?.hidden?.map(Number);
    if (shape && hidden) shape = { ...shape, hidden };
  }
  return shape && areWidths(shape.hidden) ? weightNamesOf(shape) : [];
}

/** @param {number[]} widths As typed, before the server has checked them. */
function areWidths(widths) {
  return (
    widths.length <= MAX_LAYERS && widths.every((width) => Number.isInteger(width) && width > 0 && width <= MAX_NEURONS)
  );
}

/**
 * A lab saved from the console spells out its network, but a file may leave parts of it to defaults.
 * @param {{network?: Partial<Shape> & {weights?: {w: number[][]}[]}}} scene
 * @returns {Shape | undefined}
 */
function savedShape({ network }) {
  const { features, hidden, bias, weights, activation = "", output = "" } = network ?? {};
  const outputs = weights?.[weights.length - 1]?.w.length;
  if (!features || !hidden || typeof bias !== "boolean" || !outputs) return undefined;
  return { features, hidden, bias, outputs, activation, output };
}
