/** @import {State} from "../model/types.js" */

import { send } from "../link/api.js";
import { sceneOf } from "../model/scene.js";
import { html } from "./dom.js";

/**
 * @param {Blob} content
 * @param {string} name
 */
export function save(content, name) {
  const href = URL.createObjectURL(content);
  downloadFrom(href, name);
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {State} state */
export function saveScene(state) {
  save(
    new Blob([JSON.stringify(sceneOf(state))], { type: "application/json" }),
    `scene-epoch-${state.frame.epoch}.json`,
  );
}

/** @param {{title?: string}} lesson */
export function saveLesson(lesson) {
  // Innermost lists stay on one line, so that a point takes one line and not five.
  const text = JSON.stringify(lesson, null, 2).replace(/\[\n[-+\d.e,\s]+\]/g, (list) => list.replace(/\s/g, ""));
  save(new Blob([text], { type: "application/json" }), `${lesson.title || "lesson"}.json`);
}

/**
 * Saves one of the teacher's lessons: as a zip if it has pictures, and otherwise as JSON.
 * @param {string} id
 * @param {string} title
 * @param {string} token The host key.
 */
export async function downloadLesson(id, title, token) {
  const file = await (await send("GET", `lessons/${id}`, { token })).blob();
  if (file.type === "application/zip") save(file, `${title}.zip`);
  else saveLesson(JSON.parse(await file.text()));
}

/**
 * @param {string} href
 * @param {string} name If it is empty, the server names the file.
 */
export function downloadFrom(href, name) {
  html("a", { href, download: name }).click();
}
