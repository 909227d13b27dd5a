/**
 * A lesson's file, and the edits that can be made to it. Nothing here changes a value in place,
 * so an unchanged scene keeps its identity, and keys that the editor does not know are kept.
 */

import { plainTex } from "../../ui/math/plain.js";

/** An escaped dollar sign, a formula on a line of its own, or one among words. */
const FORMULA = /\\\$|\$\$([^$]+)\$\$|\$(?!\s)([^$\n]*[^$\s])\$(?!\d)/g;

/**
 * @typedef {object} Question A number that was typed wrongly stays text, and the server says what is wrong with it.
 * @property {string} kind
 * @property {string} [text]
 * @property {string[]} [options]
 * @property {number} [answer]
 * @property {number[]} [answers]
 * @property {number} [weight]
 * @property {unknown[]} [spot]
 * @property {string} [measure]
 * @property {string} [target]
 * @property {number} [class]
 * @property {unknown} [value]
 * @property {unknown} [tolerance]
 * @property {unknown} [seconds]
 * @property {string} [explanation]
 *
 * @typedef {object} Scene
 * @property {string} id
 * @property {string} [title]
 * @property {string} [slide]
 * @property {{picture: string, text?: string}} [page]
 * @property {string[]} [panels]
 * @property {string} [speaker]
 * @property {string} [notes]
 * @property {string | {title?: string, notes?: string, show?: {view?: string}}} [scene]
 * @property {Record<string, unknown>} [settings]
 * @property {unknown} [trainedTo]
 * @property {boolean} [pin]
 * @property {boolean} [reset]
 * @property {string} [view]
 * @property {object} [legend]
 * @property {string} [against]
 * @property {string} [mode]
 * @property {string} [task]
 * @property {unknown} [quota]
 * @property {boolean} [colours]
 * @property {string} [pattern]
 * @property {string[]} [controls]
 * @property {Question} [question]
 * @property {number} [rounds]
 * @property {string} [action]
 * @property {unknown} [epochs]
 * @property {Record<string, unknown>} [goal]
 * @property {string} [hint]
 *
 * @typedef {{version?: number, title?: string, scenes: Scene[]}} Lesson
 */

/**
 * Compares two JSON values, whatever the order of their keys.
 * @param {any} a
 * @param {any} b
 * @returns {boolean}
 */
export function isEqual(a, b) {
  if (a === b) return true;
  if (!a || !b || typeof a !== "object" || typeof b !== "object" || Array.isArray(a) !== Array.isArray(b)) return false;
  return Object.keys({ ...a, ...b }).every((key) => isEqual(a[key], b[key]));
}

/**
 * Returns a copy with some keys changed. A key that is given as undefined is left out.
 * @template {object} T
 * @param {T} original
 * @param {Partial<T>} changes
 */
export function patched(original, changes) {
  const entries = Object.entries({ ...original, ...changes });
  return /** @type {T} */ (Object.fromEntries(entries.filter(([, value]) => value !== undefined)));
}

/**
 * Gives each scene an id of its own, which a file that was written by copying and pasting may lack.
 * The result is the same in every tab, so that their edits can be merged.
 * @param {Lesson} lesson
 * @returns {Lesson}
 */
export function withDistinctIds(lesson) {
  const taken = new Set();
  const scenes = (lesson.scenes?.length > 0 ? lesson.scenes : [{ id: "" }]).map((scene, k) => {
    let id = String(scene?.id || `scene-${k + 1}`);
    for (let copy = 2; taken.has(id); copy++) id = `scene-${k + 1}-${copy}`;
    taken.add(id);
    return id === scene?.id ? scene : { ...scene, id };
  });
  return { ...lesson, scenes };
}

/**
 * Returns a scene's place, from 0, or -1 if the lesson does not have it.
 * @param {Lesson} lesson
 * @param {string} id
 */
export function placeOf({ scenes }, id) {
  return scenes.findIndex((scene) => scene.id === id);
}

/**
 * @param {Lesson} lesson
 * @param {number} place
 * @param {number} count How many scenes to take out there.
 * @param {...Scene} added
 * @returns {Lesson}
 */
export function spliced(lesson, place, count, ...added) {
  const scenes = [...lesson.scenes];
  scenes.splice(place, count, ...added);
  return { ...lesson, scenes };
}

/**
 * @param {Lesson} lesson
 * @param {number} from
 * @param {number} to The scene's place afterwards.
 */
export function moved(lesson, from, to) {
  return spliced(spliced(lesson, from, 1), to, 0, lesson.scenes[from]);
}

/** @param {Question | undefined} question */
export function needsLab(question) {
  return Boolean(question && question.kind !== "choice" && (question.kind !== "number" || question.measure));
}

/** These keys say what a scene does to its lab as it begins, beside changing its settings. */
const OPENING_KEYS = /** @type {const} */ (["trainedTo", "pin", "reset", "view", "legend"]);

/**
 * Returns a scene that leaves its lab as it finds it.
 * @param {Scene} scene
 */
export function withoutOpening(scene) {
  return patched(scene, Object.fromEntries([...OPENING_KEYS, "settings"].map((key) => [key, undefined])));
}

/**
 * Returns the mode that a scene puts the class in. A task asks the class to contribute.
 * @param {Scene} scene
 */
export function modeOf({ mode, task }) {
  return mode ?? (task ? "contribute" : "watch");
}

/**
 * Returns the view that a scene opens in, as far as its own keys say.
 * @param {Scene} scene
 */
export function viewOf({ view, scene }) {
  return view || (typeof scene === "object" && scene?.show?.view) || "network";
}

/**
 * Reports whether a scene shows a network, by the rule of the server's Part.HasLab. The form cannot wait to be told.
 * @param {Scene} part
 */
export function hasLab(part) {
  const { scene, settings, action, against, question, panels, slide, page } = part;
  const changesLab = Object.keys(settings ?? {}).length > 0 || OPENING_KEYS.some((key) => part[key]);
  if (scene || changesLab || action || against || part.goal || modeOf(part) !== "watch" || needsLab(question))
    return true;
  return panels ? panels.length > 0 : !slide && !page;
}

/** @param {Scene} scene */
export function isQuestionAlone(scene) {
  return Boolean(scene.question) && !scene.slide && !scene.page && !hasLab(scene);
}

/**
 * Returns the scene that one carries on from, past any slides between them.
 * @param {Scene[]} scenes
 * @param {number} place
 */
export function sourceOf(scenes, place) {
  if (scenes[place].scene || !hasLab(scenes[place])) return undefined;
  return scenes.slice(0, place).filter(hasLab).at(-1);
}

/** @type {WeakMap<Scene, number>} */
const serials = new WeakMap();
let lastSerial = 0;

/**
 * Returns a key for each scene, which changes only when that scene does, or one that it carries on from.
 * @param {Scene[]} scenes
 */
export function pictureKeys(scenes) {
  let labKey = "";
  return scenes.map((scene) => {
    if (!serials.has(scene)) serials.set(scene, ++lastSerial);
    const own = String(serials.get(scene));
    if (!hasLab(scene)) return own;
    labKey = scene.scene ? own : `${labKey} ${own}`;
    return labKey;
  });
}

/**
 * Returns the words that a scene is known by: its title, or else the start of its slide or its question.
 * @param {Scene} scene
 */
export function headingOf({ title, slide, page, question }) {
  const words = withPlainFormulas(String(slide ?? "").replace(/!\[(\\.|[^\]\\])*\]\([^)]*\)/g, ""));
  const [line] = String(title || words.trim() || page?.text || withPlainFormulas(String(question?.text ?? "")))
    .trim()
    .split("\n", 1);
  return title ? line : line.replace(/^[#>*\s-]+|\*\*|`/g, "").slice(0, 80);
}

/** @param {string} text */
function withPlainFormulas(text) {
  return text.replace(FORMULA, (_, display, inline) => ((display ?? inline) ? plainTex(display ?? inline) : "$"));
}
