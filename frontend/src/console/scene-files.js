/**
 * @import {Screen} from "../screen.js"
 * @import {Send} from "./controls.js"
 */
import { find, onClick } from "../dom.js";
import { staged } from "../model/state.js";
import { saveScene } from "../save.js";
import { toast } from "../views/notices.js";
import { loadScene } from "./scene-menu.js";

// In KB, and a little under the server's limits on a command, which must hold the scene.
const LARGEST_FILE = { teacher: 2000, guest: 250 };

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
      const limit = screen.you?.role === "teacher" ? LARGEST_FILE.teacher : LARGEST_FILE.guest;
      if (file.size > 1000 * limit) return toast(`That file is too large: a scene here may be at most ${limit} KB.`);
      await loadScene(screen, send, JSON.parse(await file.text()));
    } catch (error) {
      toast(`That file is not a scene in UTF-8 JSON: ${/** @type {Error} */ (error).message}`);
    } finally {
      input.value = "";
    }
  });
}
