/**
 * @import {State} from "../model/types.js"
 * @import {Screen} from "../screen.js"
 * @import {Send} from "./controls.js"
 */
import { onClick, onFile } from "../dom.js";
import { networkAsNumpy, pointsAsCsv } from "../model/exports.js";
import { staged } from "../model/state.js";
import { plotAsPng } from "../plot/picture.js";
import { save, saveScene } from "../save.js";
import { toast } from "../views/notices.js";
import { loadScene } from "./scene-menu.js";

// In KB, and a little under the server's limits on a command, which must hold the scene.
const LARGEST_FILE = { teacher: 2000, guest: 250 };

/**
 * Wires the ways that a lab leaves as a file, and a scene comes in.
 * @param {Screen} screen
 * @param {Send} send
 */
export function enableFiles(screen, send) {
  /** @type {(selector: string, act: (state: State) => void) => void} */
  const onSave = (selector, act) => void onClick(selector, () => screen.state && act(staged(screen.state)));
  onSave("#save-scene", saveScene);
  onSave("#save-points", (state) => save(new Blob([pointsAsCsv(state)], { type: "text/csv" }), "points.csv"));
  onSave("#save-numpy", (state) => save(new Blob([networkAsNumpy(state)], { type: "text/x-python" }), "network.py"));
  onSave("#save-plot", ({ frame }) => plotAsPng((picture) => save(picture, `plot-epoch-${frame.epoch}.png`)));
  onFile("#open-scene", (file) => openScene(screen, send, file));
}

/**
 * @param {Screen} screen
 * @param {Send} send
 * @param {Blob} file
 */
export async function openScene(screen, send, file) {
  const limit = screen.you?.role === "teacher" ? LARGEST_FILE.teacher : LARGEST_FILE.guest;
  if (file.size > 1000 * limit) return toast(`That file is too large: a scene here may be at most ${limit} KB.`);
  try {
    await loadScene(screen, send, JSON.parse(await file.text()));
  } catch (error) {
    toast(`That file is not a scene in UTF-8 JSON: ${/** @type {Error} */ (error).message}`);
  }
}
