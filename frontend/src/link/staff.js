import { leaveInFragment, readFragment, tabMemory } from "./memory.js";

/**
 * Reads a console's, a projector's or a lab's link, and keeps its secrets for this tab alone.
 * @param {string} page
 */
export function readStaffLink(page) {
  const [code, given] = readFragment();
  if (given) tabMemory.set(`${page}.${code}`, given);
  leaveInFragment(code);
  return { code, token: tabMemory.get(`${page}.${code}`) };
}

/**
 * Returns the address of a console or a lab. Its token is left out if this tab can
 * carry it, since a browser's history keeps every address that it has opened.
 * @param {string} page
 * @param {string} code
 * @param {string} token
 */
export function staffLink(page, code, token) {
  return tabMemory.set(`${page}.${code}`, token) ? `${page}#${code}` : `${page}#${code}.${token}`;
}

/**
 * Opens the channel on which a projector passes keys to its room's console in the same browser.
 * @param {string} code
 */
export function remoteChannel(code) {
  return new BroadcastChannel(`chalknet.remote.${code}`);
}
