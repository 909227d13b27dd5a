/**
 * @import {View} from "../../model/screen.js"
 * @import {App} from "../../ui/app.js"
 */

import { changeDetector } from "../../model/screen.js";
import { find, measure, set } from "../../ui/dom.js";
import { fitType } from "../../ui/fit.js";
import { drawProse } from "../../ui/prose.js";

const SMALLEST_PERCENT = 50;

/**
 * Draws the scene's notes. They are the class's even in a student's own lab, since they hold the task.
 * @param {App} app
 */
export function mount({ screen }) {
  const notes = find("#notes");
  const box = measure(notes, screen.redraw);
  const changed = { text: changeDetector(), fit: changeDetector() };
  /** @type {View} */
  const draw = ({ state }) => {
    const { setup } = state.classLab ?? state;
    // Notes that are held back give the answer away, so a console that is presenting leaves them out.
    const held = screen.isStage ? undefined : screen.lesson?.prose;
    const isNew = changed.text(setup.notes, setup.tex, setup.reshaped, JSON.stringify(held));
    if (isNew) {
      const blocks = held ?? (setup.reshaped ? [] : (setup.prose ?? []));
      set(notes, { "data-held": Boolean(held) }).replaceChildren(...drawProse(blocks));
    }
    if (!changed.fit(screen.isStage, box.width, box.height) && !isNew) return;
    // Nobody can scroll a projector.
    if (screen.isStage)
      fitType(notes, [SMALLEST_PERCENT, 100], () => notes.scrollHeight > notes.clientHeight + 0.15 * box.em);
    else notes.style.removeProperty("font-size");
    // A keyboard scrolls only what can take the focus.
    set(notes, { tabindex: !screen.isStage && notes.scrollHeight > notes.clientHeight && 0 });
  };
  return { draw };
}
