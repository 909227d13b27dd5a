/**
 * @import {EditingApp} from "../../ui/app.js"
 * @import {Situation} from "./describe.js"
 */

import { t } from "../../model/text.js";
import { toast } from "../../ui/notices.js";
import { describeChange } from "./describe.js";

/**
 * Sends Undo and Redo, and says what came of them. They may reach further than the teacher meant, or change
 * something that is out of view.
 * @param {EditingApp} app
 */
export function mount({ screen, send }) {
  /** @returns {Situation | undefined} */
  const situation = () => screen.state && { state: screen.state, lesson: screen.lesson, scenes: screen.scenes };
  /** @type {Situation | undefined} */
  let before;
  let unanswered = 0;

  /** @param {"undo" | "redo"} type */
  const revert = async (type) => {
    // Quick presses may be answered together, so one notice covers them all.
    if (unanswered++ === 0) before = situation();
    const { error } = await send({ type });
    const after = situation();
    if (--unanswered > 0 || error || !before || !after) return;
    const outcome = describeChange(before, after, type).join(" ");
    toast(t(type === "undo" ? "undo.undone" : "undo.redone", { outcome }));
  };
  return { undo: () => void revert("undo"), redo: () => void revert("redo") };
}
