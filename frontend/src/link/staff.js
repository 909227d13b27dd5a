import { leaveInFragment, readFragment, tabMemory } from "./memory.js";

/**
 * Reads a console's or a projector's link, and keeps its secrets for this tab alone.
 * @param {string} page
 */
export function readStaffLink(page) {
  const [code, given] = readFragment();
  if (given) tabMemory.set(`${page}.${code}`, given);
  leaveInFragment(code);
  return { code, token: tabMemory.get(`${page}.${code}`) };
}

/**
 * Returns a console's address. Its token is left out if this tab can carry it,
 * since a browser's history keeps every address that it has opened.
 * @param {string} code
 * @param {string} token
 */
export function consoleLink(code, token) {
  return tabMemory.set(`console.${code}`, token) ? `console#${code}` : `console#${code}.${token}`;
}

/**
 * Opens the channel on which a projector passes keys to its room's console in the same browser.
 * @param {string} code
 */
export function remoteChannel(code) {
  return new BroadcastChannel(`chalknet.remote.${code}`);
}
