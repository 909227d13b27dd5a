/** @import {Screen} from "../model/screen.js" */
import { leaveInFragment, readFragment } from "./fragment.js";
import { closeOnSignOut } from "./sign-out.js";
import { tabStorage } from "./storage.js";

/**
 * @typedef {object} RemoteMessage
 * @property {string} [key] A key for the console.
 * @property {boolean} [isHeard] The console's answer to a key.
 * @property {string} [follow] A new link for the projector.
 */

/**
 * Reads a console's, a projector's or a lab's link, and keeps its secrets for this tab alone.
 * @param {string} page
 */
export function readStaffLink(page) {
  closeOnSignOut();
  const [code, given] = readFragment();
  if (given) tabStorage.set(`${page}.${code}`, given);
  leaveInFragment(code);
  return { code, token: tabStorage.get(`${page}.${code}`) };
}

/**
 * Returns the address of a console or a lab. Its token is left out if this tab can
 * carry it, since a browser's history keeps every address that it has opened. A frame's links open in other windows.
 * @param {string} page
 * @param {string} code
 * @param {string} token
 */
export function staffLink(page, code, token) {
  return top === self && tabStorage.set(`${page}.${code}`, token) ? `${page}#${code}` : `${page}#${code}.${token}`;
}

/**
 * Connects a projector with its room's console in the same browser. It goes by the room's id, since the code may change.
 * @param {Screen} screen
 * @param {(message: RemoteMessage) => void} [receive]
 * @returns {(message: RemoteMessage) => void}
 */
export function remoteChannel(screen, receive) {
  const channel = new BroadcastChannel("chalknet.remote");
  channel.addEventListener("message", ({ data }) => data.room === screen.you?.room && receive?.(data));
  return (message) => screen.you && channel.postMessage({ ...message, room: screen.you.room });
}
