/**
 * What each field of the form shows of a scene, and what typing in it does to the scene.
 * @import {Scene} from "./lesson.js"
 */

import { readNumber } from "../../model/notation.js";
import { hasLab, modeOf, needsLab, patched, withoutOpening } from "./lesson.js";
import { typeOf, withQuestionType } from "./questions.js";

/**
 * @typedef {object} Field A tick box's text is "on" or "".
 * @property {(scene: Scene) => string} read
 * @property {(scene: Scene, text: string) => Scene} write
 */

/** The choices of what a scene starts from, other than the names of built-in examples. */
export const START = { none: "(none)", carryOn: "", link: "(link)", own: "(own)" };
const NO_POINT_RULES = { quota: undefined, colours: undefined, pattern: undefined };
const PLAYGROUND = "https://playground.tensorflow.org/#dataset=circle";

/** @param {string} text */
const asText = (text) => text || undefined;

/**
 * Text that is no number goes to the server as it is, which then says what is wrong.
 * @param {string} text
 */
const asNumber = (text) => (Number.isNaN(readNumber(text)) ? text.trim() || undefined : readNumber(text));

/**
 * Returns the field for one key of a scene, or for a key within a key.
 * @param {string} path
 * @param {(text: string) => unknown} parse
 * @param {(value: any) => string} [print]
 * @returns {Field}
 */
function keyField(path, parse, print = (value) => String(value ?? "")) {
  const [outer, inner] = /** @type {[keyof Scene, string?]} */ (path.split("."));
  const within = (/** @type {Scene} */ scene) => /** @type {Record<string, unknown>} */ (scene[outer] ?? {});
  return {
    read: (scene) => print(inner ? within(scene)[inner] : scene[outer]),
    write(scene, text) {
      if (!inner) return patched(scene, { [outer]: parse(text) });
      const object = patched(within(scene), { [inner]: parse(text) });
      return patched(scene, { [outer]: Object.keys(object).length > 0 ? object : undefined });
    },
  };
}

/**
 * @param {number} axis
 * @returns {Field}
 */
function spotField(axis) {
  return {
    read: ({ question }) => String(question?.spot?.[axis] ?? ""),
    write(scene, text) {
      const spot = [0, 1].map((k) => (k === axis ? (asNumber(text) ?? "") : (scene.question?.spot?.[k] ?? 0)));
      return patched(scene, { question: scene.question && { ...scene.question, spot } });
    },
  };
}

/** @param {string} text */
function asWidths(text) {
  const widths = text.split(/[\s,]+/).flatMap((width) => asNumber(width) ?? []);
  return widths.length > 0 ? widths.filter((width) => width !== 0) : undefined;
}

const withoutDrift = (/** @type {number} */ value) => Number(value.toPrecision(12));

/**
 * Reads "90%" as 0.9, which may also be typed as it is.
 * @param {string} text
 */
function asShare(text) {
  const perCent = readNumber(text.match(/^(.+)%\s*$/)?.[1] ?? "none");
  return Number.isNaN(perCent) ? asNumber(text) : withoutDrift(perCent / 100);
}

/** @param {Scene} scene */
function startOf(scene) {
  if (!hasLab(scene)) return START.none;
  if (typeof scene.scene === "string") return /^[\w-]*$/.test(scene.scene) ? scene.scene : START.link;
  return scene.scene ? START.own : START.carryOn;
}

/**
 * @param {Scene} scene
 * @param {string} start
 */
function withStart(scene, start) {
  if (start === START.own) return scene;
  if (start !== START.none) {
    const panels = scene.panels?.length === 0 && !hasLab(scene) ? undefined : scene.panels;
    // Only a scene that carries on has an earlier run to pin.
    const pin = start === START.carryOn ? scene.pin : undefined;
    return patched(scene, { scene: start === START.link ? PLAYGROUND : asText(start), panels, pin });
  }
  const plain = withMode(needsLab(scene.question) ? withQuestionType(scene, "") : scene, "watch");
  return patched(withoutOpening(plain), {
    scene: undefined,
    against: undefined,
    action: undefined,
    epochs: undefined,
    goal: undefined,
    hint: plain.question ? scene.hint : undefined,
    panels: [],
  });
}

/**
 * Drops the rules of the mode that is left, since the form would no longer show them.
 * @param {Scene} scene
 * @param {string} mode
 */
function withMode(scene, mode) {
  return patched(scene, {
    mode: mode === "watch" ? undefined : mode,
    ...(mode !== "contribute" && { ...NO_POINT_RULES, task: undefined }),
    ...(mode !== "explore" && scene.action !== "starts" && { against: undefined }),
    ...(mode !== "explore" && ["best", "results"].includes(scene.action ?? "") && { action: undefined }),
  });
}

/**
 * Balls are dropped on the cost surface, so the scene opens in that view.
 * @param {Scene} scene
 * @param {string} task
 */
function withTask(scene, task) {
  const edited = patched(scene, { mode: "contribute", task: task === "points" ? undefined : task });
  return task === "balls" ? patched(edited, { ...NO_POINT_RULES, view: "surface" }) : edited;
}

/** @param {string} key */
function tickField(key) {
  return keyField(
    key,
    (text) => Boolean(text) || undefined,
    (isOn) => (isOn ? "on" : ""),
  );
}

/** @type {Record<string, Field>} By the name that the field has in the markup. */
export const FIELDS = {
  ...Object.fromEntries([
    ...[
      "title",
      "slide",
      "page.text",
      "speaker",
      "notes",
      "hint",
      "pattern",
      "view",
      "against",
      "question.text",
      "question.explanation",
    ].map((path) => [path, keyField(path, asText)]),
    ...[
      "quota",
      "epochs",
      "trainedTo",
      "settings.rate",
      "question.value",
      "question.tolerance",
      "question.seconds",
      "goal.cost",
      "goal.epochs",
      "goal.neurons",
    ].map((path) => [path, keyField(path, asNumber)]),
    ...["question.weight", "question.class"].map((path) => [path, keyField(path, Number, (k) => String(k ?? 0))]),
  ]),
  start: { read: startOf, write: withStart },
  // Half a link must still be one, or the field would vanish while it is being typed in.
  link: keyField("scene", (text) => (/^[\w-]*$/.test(text.trim()) ? `${text.trim()} ` : text.trim())),
  "settings.hidden": keyField("settings.hidden", asWidths, (widths) =>
    widths ? [widths].flat().join(", ") || "0" : "",
  ),
  "goal.share": keyField("goal.share", asShare, (share) =>
    typeof share === "number" && share <= 1 ? `${withoutDrift(100 * share)}%` : String(share ?? ""),
  ),
  "goal.of": keyField("goal.of", asText, (points) => (points === "test" ? points : "")),
  mode: { read: modeOf, write: withMode },
  task: { read: ({ task }) => task ?? "points", write: withTask },
  colours: tickField("colours"),
  pin: tickField("pin"),
  reset: tickField("reset"),
  type: { read: ({ question }) => typeOf(question), write: withQuestionType },
  x1: spotField(0),
  x2: spotField(1),
  rounds: keyField(
    "rounds",
    (text) => (text ? 2 : undefined),
    (rounds) => (rounds === 2 ? "on" : ""),
  ),
  action: keyField("action", asText),
};

/**
 * Returns a scene after a field has changed. Whether a scene has a network follows from its other keys,
 * so this names its panels where a slide that is typed or emptied would otherwise take one away or bring one.
 * @param {Scene} scene
 * @param {string} name
 * @param {string} text
 * @param {string[]} usualPanels
 */
export function withField(scene, name, text, usualPanels) {
  const edited = FIELDS[name].write(scene, text);
  const wantsLab = name === "start" ? text !== START.none : hasLab(scene);
  return hasLab(edited) === wantsLab ? edited : patched(edited, { panels: wantsLab ? usualPanels : [] });
}
