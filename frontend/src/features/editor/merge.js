/** @import {Lesson, Scene} from "./lesson.js" */

import { isEqual, patched } from "./lesson.js";

/**
 * @typedef {object} Merged
 * @property {Lesson} lesson
 * @property {Scene[]} rivals Their version of each scene in which both sides changed one key. The lesson has mine.
 * @property {string} [rivalTitle] Their title for the lesson, if both sides changed it.
 */

/**
 * Merges two sets of edits to one lesson, scene by scene and key by key. A scene that one side deleted
 * and the other changed is kept. Scenes that come out as I had them keep their identity.
 * @param {Lesson} base
 * @param {Lesson} mine
 * @param {Lesson} theirs
 * @returns {Merged}
 */
export function merge(base, mine, theirs) {
  const [was, my, their] = [base, mine, theirs].map(({ scenes }) => new Map(scenes.map((scene) => [scene.id, scene])));
  /** @type {Scene[]} */
  const rivals = [];
  const scenes = mergeOrder([...was.keys()], [...my.keys()], [...their.keys()]).flatMap((id) => {
    const [before, a, b] = [was.get(id), my.get(id), their.get(id)];
    if (!a || !b) return isEqual(before, a ?? b) ? [] : (a ?? b ?? []);
    const { merged, clashes } = mergeKeys(before ?? { id }, a, b);
    if (clashes.length > 0) rivals.push(b);
    return merged;
  });
  const [before, a, b] = [base, mine, theirs].map((lesson) => patched(lesson, { scenes: undefined }));
  const { merged, clashes } = mergeKeys(before, a, b);
  // Each side may have deleted the only scene that the other left.
  const lesson = { ...merged, scenes: scenes.length > 0 ? scenes : mine.scenes };
  return { lesson, rivals, rivalTitle: clashes.includes("title") ? theirs.title : undefined };
}

/**
 * @template {Record<string, any>} T
 * @param {T} base
 * @param {T} mine
 * @param {T} theirs
 */
function mergeKeys(base, mine, theirs) {
  const theirChanges = Object.keys({ ...base, ...theirs }).filter(
    (key) => !isEqual(base[key], theirs[key]) && !isEqual(mine[key], theirs[key]),
  );
  const clashes = theirChanges.filter((key) => !isEqual(base[key], mine[key]));
  const taken = theirChanges.filter((key) => !clashes.includes(key)).map((key) => [key, theirs[key]]);
  return { merged: taken.length > 0 ? patched(mine, Object.fromEntries(taken)) : mine, clashes };
}

/**
 * Returns every id of either side. The order is mine if I have moved anything, and otherwise theirs.
 * @param {string[]} base
 * @param {string[]} mine
 * @param {string[]} theirs
 */
function mergeOrder(base, mine, theirs) {
  const haveMoved = !isEqual(
    base.filter((id) => mine.includes(id)),
    mine.filter((id) => base.includes(id)),
  );
  const [order, other] = haveMoved ? [[...mine], theirs] : [[...theirs], mine];
  for (const [k, id] of other.entries()) if (!order.includes(id)) order.splice(order.indexOf(other[k - 1]) + 1, 0, id);
  return order;
}
