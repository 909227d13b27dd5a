/**
 * @import {State} from "../../model/types.js"
 * @import {Screen} from "../../model/screen.js"
 * @import {Send} from "../../link/live.js"
 */

import { staged } from "../../model/state.js";
import { onClick, onFile } from "../../ui/dom.js";
import { toast } from "../../ui/notices.js";
import { save, saveScene } from "../../ui/save.js";
import { loadScene } from "../scenes/scene-menu.js";
import { networkAsNumpy, pointsAsCsv } from "./exports.js";
import { plotAsPng } from "./picture.js";

// In KB, and a little under the server's limits on a command, which must hold the scene.
const LARGEST_FILE = { teacher: 2047, guest: 511 };
// Indentation is not sent, and may make a file this many times larger.
const MOST_INDENTATION = 4;

/**
 * Wires the ways that a lab leaves as a file, and a scene comes in.
 * @param {Screen} screen
 * @param {Send} send
 */
export function enableFiles(screen, send) {
  /** @type {(selector: string, act: (state: State) => unknown) => void} */
  const onSave = (selector, act) => void onClick(selector, () => screen.state && act(staged(screen.state)));
  onSave("#save-scene", saveScene);
  onSave("#save-points", (state) => save(new Blob([pointsAsCsv(state)], { type: "text/csv" }), "points.csv"));
  onSave("#save-numpy", (state) => save(new Blob([networkAsNumpy(state)], { type: "text/x-python" }), "network.py"));
  onSave("#save-plot", async ({ frame }) => {
    const picture = await plotAsPng();
    if (picture) save(picture, `plot-epoch-${frame.epoch}.png`);
  });
  onFile("#open-scene", (file) => openScene(screen, send, file));
}

/**
 * Opens a scene's file, or a lesson's, which looks the same from outside.
 * @param {Screen} screen
 * @param {Send} send
 * @param {Blob} file
 */
export async function openScene(screen, send, file) {
  const limit = screen.you?.role === "teacher" ? LARGEST_FILE.teacher : LARGEST_FILE.guest;
  const tooLarge = `That file is too large: a scene here may be at most ${limit} KB.`;
  if (file.size > MOST_INDENTATION * 1024 * limit) return toast(tooLarge);
  /** @type {{scenes?: unknown} | null} */
  let content;
  try {
    content = JSON.parse(await file.text());
  } catch (error) {
    return toast(`That file is not a scene in UTF-8 JSON: ${/** @type {Error} */ (error).message}`);
  }
  if (new Blob([JSON.stringify(content)]).size > 1024 * limit) toast(tooLarge);
  else if (Array.isArray(content?.scenes)) await send({ type: "loadLesson", lesson: content });
  else await loadScene(screen, send, content);
}
