/** @import {Lesson} from "./lesson.js" */

import { merge } from "./merge.js";

const MAX_STEPS = 500;
const TYPING_PAUSE_MS = 1500;

/**
 * @typedef {{lesson: Lesson, chosen: string}} Version A lesson, and the id of the scene that is being edited.
 * @typedef {{before: Version, after: Version}} Step
 */

/** Undo and redo. They take back this tab's edits alone, and leave those that came from elsewhere. */
export class History {
  /** @type {Record<"undo" | "redo", Step[]>} */ #steps = { undo: [], redo: [] };
  /** @type {{group: string, at: number} | undefined} */ #typing;

  /** @param {"undo" | "redo"} direction */
  can(direction) {
    return this.#steps[direction].length > 0;
  }

  /**
   * @param {Step} step
   * @param {string} [group] Steps of one group become one, unless there is a pause between them.
   */
  record(step, group, now = Date.now()) {
    const { undo, redo } = this.#steps;
    const last = undo.at(-1);
    const goesOn = group && this.#typing?.group === group && now - this.#typing.at < TYPING_PAUSE_MS;
    if (goesOn && last?.after.lesson === step.before.lesson) last.after = step.after;
    else undo.push(step);
    if (undo.length > MAX_STEPS) undo.shift();
    redo.length = 0;
    this.#typing = group ? { group, at: now } : undefined;
  }

  /**
   * Returns the version to go to, if there is one.
   * @param {"undo" | "redo"} direction
   * @param {Lesson} current
   * @returns {Version | undefined}
   */
  travel(direction, current) {
    const step = this.#steps[direction].pop();
    if (!step) return undefined;
    const { before, after } = step;
    const lesson = current === after.lesson ? before.lesson : merge(after.lesson, before.lesson, current).lesson;
    const reached = { lesson, chosen: before.chosen };
    this.#steps[direction === "undo" ? "redo" : "undo"].push({ before: { ...after, lesson: current }, after: reached });
    this.#typing = undefined;
    return reached;
  }
}
