/**
 * @import {Send} from "../../link/live.js"
 * @import {Screen} from "../../model/screen.js"
 */

import { loadScene } from "../../link/load-scene.js";
import { MAX_GUEST_COMMAND_BYTES, MAX_SCENE_BYTES } from "../../model/protocol.js";
import { t } from "../../model/text.js";
import { toast } from "../../ui/notices.js";

// In KB, and a little under the server's limits on a command, which must hold the scene.
const LARGEST_FILE = { teacher: MAX_SCENE_BYTES / 1024 - 1, guest: MAX_GUEST_COMMAND_BYTES / 1024 - 1 };
// Indentation is not sent, and may make a file this many times larger.
const MAX_INDENTATION = 4;

/**
 * Opens a scene's file, or a lesson's, which looks the same from outside.
 * @param {Screen} screen
 * @param {Send} send
 * @param {Blob} file
 */
export async function openScene(screen, send, file) {
  const limit = screen.you?.role === "teacher" ? LARGEST_FILE.teacher : LARGEST_FILE.guest;
  const tooLarge = t("files.tooLarge", { limit });
  if (file.size > MAX_INDENTATION * 1024 * limit) return toast(tooLarge);
  /** @type {{scenes?: unknown} | null} */
  let content;
  try {
    content = JSON.parse(await file.text());
  } catch (error) {
    return toast(t("files.notJson", { detail: /** @type {Error} */ (error).message }));
  }
  if (new Blob([JSON.stringify(content)]).size > 1024 * limit) toast(tooLarge);
  else if (Array.isArray(content?.scenes)) await send({ type: "loadLesson", lesson: content });
  else await loadScene(screen, send, content);
}
