/**
 * @import {Screen} from "../screen.js"
 * @import {Send} from "./controls.js"
 */
import { find, onClick } from "../dom.js";
import { staged } from "../model/state.js";
import { saveScene } from "../save.js";
import { toast } from "../views/notices.js";
import { loadScene } from "./controls.js";

// A little under the server's limit on a command, which must hold the scene.
const LARGEST_FILE = 2_000_000;

/**
 * @param {Screen} screen
 * @param {Send} send
 */
export function enableSceneFiles(screen, send) {
  onClick("#save-scene", () => screen.state && saveScene(staged(screen.state)));
  const input = find("#open-scene", HTMLInputElement);
  input.addEventListener("change", async () => {
    const file = input.files?.[0];
    if (!file) return;
    try {
      if (file.size > LARGEST_FILE) return toast("That file is too large: a scene may be at most 2 MB.");
      await loadScene(screen, send, JSON.parse(await file.text()));
    } catch (error) {
      toast(`That file is not a scene in UTF-8 JSON: ${/** @type {Error} */ (error).message}`);
    } finally {
      input.value = "";
    }
  });
}
