/** @import {State} from "./model/types.js" */
import { html } from "./dom.js";
import { sceneOf } from "./model/scene.js";

/**
 * @param {Blob} content
 * @param {string} name
 */
export function save(content, name) {
  const href = URL.createObjectURL(content);
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {State} state */
export function saveScene(state) {
  save(
    new Blob([JSON.stringify(sceneOf(state))], { type: "application/json" }),
    `scene-epoch-${state.frame.epoch}.json`,
  );
}
