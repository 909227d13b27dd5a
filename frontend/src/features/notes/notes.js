/**
 * @import {View} from "../../model/screen.js"
 * @import {App} from "../../ui/app.js"
 */

import { changeDetector } from "../../model/screen.js";
import { find, set } from "../../ui/dom.js";
import { drawProse } from "../../ui/prose.js";

/**
 * Draws the scene's notes.
 * @param {App} app
 */
export function mount({ screen }) {
  const notes = find("#notes");
  const changed = changeDetector();
  /** @type {View} */
  const draw = ({ state: { setup } }) => {
    const held = screen.lesson?.prose;
    if (!changed(setup.notes, setup.tex, setup.reshaped, JSON.stringify(held))) return;
    const blocks = held ?? (setup.reshaped ? [] : (setup.prose ?? []));
    set(notes, { "data-held": Boolean(held) }).replaceChildren(...drawProse(blocks));
  };
  return { draw };
}
