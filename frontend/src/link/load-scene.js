/**
 * @import {Screen} from "../model/screen.js"
 * @import {Send} from "./live.js"
 */
/**
 * Loads a scene. With students in the room, a demo is for watching, and an untitled plot is for adding to.
 * @param {Screen} screen
 * @param {Send} send
 * @param {unknown} scene A scene, a built-in one's name, or a Playground link.
 */
export function loadScene(screen, send, scene) {
  const isDemo = typeof scene === "string" || Boolean(/** @type {{title?: unknown} | null} */ (scene)?.title);
  const mode = isDemo ? "watch" : "contribute";
  return send({ type: "load", scene, mode: screen.state?.class.heads ? mode : undefined });
}
