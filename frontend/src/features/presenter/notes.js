/** @import {Screen, View} from "../../model/screen.js" */

import { changeDetector } from "../../model/screen.js";
import { t } from "../../model/text.js";
import { find, html } from "../../ui/dom.js";
import { drawProse } from "../../ui/prose.js";

/**
 * Shows the speaker's notes, and under them the scene's own, which say whether the class can read them yet.
 * @param {Screen} screen
 * @returns {View}
 */
export function speakerNotes(screen) {
  const element = find("#speaker-notes");
  const [newSource, newWords, newScene] = [changeDetector(), changeDetector(), changeDetector()];
  return ({ state: { setup } }) => {
    const { lesson } = screen;
    if (!newSource(lesson, setup) || !lesson) return;
    const speaker = lesson.speaker ?? [];
    const notes = lesson.prose ?? (setup.reshaped ? [] : (setup.prose ?? []));
    const heading = t(lesson.prose ? "readouts.heldNotes" : "presenter.classNotes");
    // Every move brings the same words again, and the teacher must not lose their place in them.
    if (!newWords(JSON.stringify([speaker, notes]), heading, lesson.scene)) return;
    const parts = [];
    if (speaker.length > 0) parts.push(html("div", { class: "prose" }, ...drawProse(speaker)));
    if (notes.length > 0) parts.push(html("h2", {}, heading), html("div", { class: "prose" }, ...drawProse(notes)));
    if (parts.length === 0) parts.push(html("p", {}, t(lesson.scene ? "presenter.noNotes" : "presenter.beforeFirst")));
    element.replaceChildren(...parts);
    if (newScene(lesson.scene)) element.scrollTop = 0;
  };
}
