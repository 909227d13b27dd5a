/**
 * @import {Screen} from "../model/screen.js"
 * @import {Send} from "./live.js"
 */
const CLASS_POINTS = "(class)";

/**
 * Loads a scene. With students in the room, a demo is for watching, and anything else for adding to.
 * @param {Screen} screen
 * @param {Send} send
 * @param {unknown} scene
 */
export async function loadScene(screen, send, scene) {
  const isKept = typeof scene === "string" && scene.startsWith(CLASS_POINTS);
  const { error } = await send(
    isKept ? { type: "loadClassPoints", set: Number(scene.slice(CLASS_POINTS.length)) } : { type: "load", scene },
  );
  if (error || !screen.state?.class.heads) return;
  await send({ type: "setRules", mode: screen.state.setup.title ? "watch" : "contribute" });
}
