import { leaveInFragment, readFragment, tabMemory } from "./memory.js";

/**
 * Reads a console's or a projector's link, and keeps its secrets for this tab alone.
 * @param {string} page
 */
export function readStaffLink(page) {
  const [code, ...given] = readFragment();
  const name = `${page}.${code}`;
  if (given.length > 0) tabMemory.set(name, given.join("."));
  leaveInFragment(code);
  const [token, remoteName] = tabMemory.get(name)?.split(".") ?? [];
  return { code, token, remoteName };
}

/**
 * Opens the channel on which a projector window passes keys to the console that opened it.
 * @param {string | undefined} name
 */
export function remoteChannel(name) {
  return name && "BroadcastChannel" in window ? new BroadcastChannel(`chalknet.remote.${name}`) : undefined;
}
