/**
 * @import {Screen} from "../model/screen.js"
 * @import {LiveRoom} from "./live.js"
 */

/** A projector's or a student's page with this fragment joins no room, and shows what the page around it gives it. */
export const PREVIEW = "preview";

/**
 * Feeds a screen from the ui/screen-frame.js that holds its page, and returns a room that takes every command and does nothing.
 * @param {Screen} screen
 */
export function previewRoom(screen) {
  screen.online = true;
  // An event hands over the objects themselves, where a message would copy every point for each frame.
  addEventListener("preview", (event) => screen.change(/** @type {CustomEvent<Partial<Screen>>} */ (event).detail));
  frameElement?.dispatchEvent(new Event("ready"));
  return /** @type {LiveRoom} */ ({ screen, code: "", token: "", send: async (_) => ({}) });
}
