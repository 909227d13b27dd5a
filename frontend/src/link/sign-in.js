/** The one place that knows a page's key, which is the host key or a teacher's sign-in. */
import { request } from "./api.js";
import { randomName } from "./ids.js";
import { browserStorage, tabStorage } from "./storage.js";

/**
 * @typedef {object} Identity
 * @property {string} name It is empty for the host.
 * @property {boolean} host
 * @property {string} [id]
 * @property {string} [course] The only course of an instructor from an LMS.
 * @property {"invitation" | "sso" | "lms"} [source]
 */

/** Returns this tab's own key, or else the sign-in that the browser's tabs share. */
export function currentKey() {
  return tabStorage.get("hostKey") ?? browserStorage.get("signIn");
}

/**
 * @param {string} key
 * @returns {Promise<Identity>}
 */
export function whoHolds(key) {
  return request("GET", "me", { token: key });
}

/** @param {string} key */
function keepForTab(key) {
  tabStorage.set("hostKey", key);
  return key;
}

/** @param {string} secret A teacher's ticket, invitation or key. */
async function signIn(secret) {
  const attempt = tabStorage.get("attempt") ?? randomName();
  tabStorage.set("attempt", attempt);
  const { token, course } = await request("POST", "sign-ins", { token: secret, body: { attempt } });
  // Two tabs may hold two of an LMS's courses.
  if (course) return keepForTab(token);
  tabStorage.set("hostKey", undefined);
  browserStorage.set("signIn", token);
  return /** @type {string} */ (token);
}

/**
 * Exchanges a link's secret for the page's key.
 * @param {string} ticket A teacher's has a dot in it, and the host's has none.
 */
export async function redeem(ticket) {
  if (ticket.includes(".")) return signIn(ticket);
  return keepForTab((await request("POST", "host-key", { token: ticket })).key);
}

/**
 * Takes a typed key, and returns the page's. A teacher's key is exchanged for a sign-in, so that no browser stores it.
 * @param {string} key
 */
export async function enterWithKey(key) {
  if (key === currentKey()) return key;
  return (await whoHolds(key)).host ? keepForTab(key) : signIn(key);
}
