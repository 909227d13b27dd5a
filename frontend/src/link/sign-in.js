/** The one place that knows a page's key, which is the host key or a teacher's sign-in. */
import { asRefusal, isTemporary, request } from "./api.js";
import { randomName } from "./ids.js";
import { announceSignOut, clearIfSignedOut, onSignInNews, workFor } from "./sign-out.js";
import { browserStorage, entryStorage, reloadWithStorage, tabStorage } from "./storage.js";
import { wait } from "./wait.js";

/**
 * @typedef {object} Identity
 * @property {string} name It is empty for the host.
 * @property {boolean} host
 * @property {string} [id]
 * @property {string} [course] The only course of an instructor from an LMS.
 * @property {"invitation" | "sso" | "lms"} [source]
 */

const RETRY_WAITS_MS = [500, 2000, 5000];
const SIGN_OUT_WAIT_MS = 5000;
/** A ticket works once, so all of this page's tries with one must be known as the same. */
const TICKET_ATTEMPT = randomName();

/** Another site's frame gets only the key of its own launch, or that site could lure a teacher into pressing their own buttons. */
export const isFramed = top !== self;
const ownStorage = isFramed ? entryStorage : tabStorage;

/** @type {(() => void)[]} */
const beforeLeaving = [];

/**
 * Returns the id of the teacher whose key or sign-in this is. For the host key it is empty.
 * @param {string} key
 */
export function holderOf(key) {
  return key.match(/^([0-9a-f]{20})\.[A-Z2-7]{26}$/)?.[1] ?? "";
}

/** Returns this tab's own key, or else the sign-in that the browser's tabs share. */
export function currentKey() {
  if (isFramed) return ownStorage.get("hostKey");
  clearIfSignedOut();
  return ownStorage.get("hostKey") ?? browserStorage.get("signIn");
}

/**
 * @param {string} key
 * @returns {Promise<Identity>}
 */
export function whoHolds(key) {
  return request("GET", "me", { token: key }).catch((error) => {
    if (asRefusal(error).code === "unauthorized" && browserStorage.get("signIn") === key) forgetSharedOf(holderOf(key));
    throw error;
  });
}

/** @param {string} holder */
function forgetSharedOf(holder) {
  if (holderOf(browserStorage.get("signIn") ?? "") === holder) browserStorage.set("signIn", undefined);
}

/**
 * @param {string} key
 * @param {boolean} isShared
 */
function keep(key, isShared) {
  if (!isFramed) workFor(holderOf(key));
  ownStorage.set("hostKey", isShared ? undefined : key);
  if (isShared) browserStorage.set("signIn", key);
  return key;
}

/**
 * Takes a sign-in out of the browser's lasting storage, and keeps it for this tab alone.
 * @param {string} key
 */
export function confineToTab(key) {
  keep(key, false);
  forgetSharedOf(holderOf(key));
}

/**
 * Exchanges a teacher's ticket, invitation or key for a sign-in, and keeps that.
 * @param {string} secret
 * @param {string} [attempt] By this the server knows a repeat of a request whose answer was lost.
 * @returns {Promise<string>}
 */
export async function signIn(secret, attempt = randomName()) {
  for (let tries = 0; ; tries++) {
    try {
      const { token, course } = await request("POST", "sign-ins", { token: secret, body: { attempt } });
      // Two tabs may hold two of an LMS's courses.
      return keep(token, !course && !isFramed);
    } catch (error) {
      if (!isTemporary(asRefusal(error)) || tries === RETRY_WAITS_MS.length) throw error;
      await wait(RETRY_WAITS_MS[tries]);
    }
  }
}

/**
 * Exchanges a link's ticket for the page's key.
 * @param {string} ticket
 */
export async function redeem(ticket) {
  if (holderOf(ticket)) return signIn(ticket, TICKET_ATTEMPT);
  return keep((await request("POST", "host-key", { token: ticket })).key, false);
}

/**
 * Takes a typed key, and returns the page's. A teacher's key is exchanged for a sign-in, so that no browser stores it.
 * @param {string} key
 */
export async function enterWithKey(key) {
  if (key === currentKey()) return key;
  return (await whoHolds(key)).host ? keep(key, false) : signIn(key);
}

/**
 * Ends a sign-in in this browser at once, and on the server if that can be reached.
 * @param {string} key
 */
export async function signOut(key) {
  announceSignOut(holderOf(key));
  forgetSharedOf(holderOf(key));
  clearIfSignedOut();
  const signal = AbortSignal.timeout(SIGN_OUT_WAIT_MS);
  await request("DELETE", "sign-ins/current", { token: key, signal }).catch(() => {});
}

/**
 * Lets a page put its unsaved work away before it is closed for want of a sign-in.
 * @param {() => void} putAway
 */
export function onSignInLost(putAway) {
  beforeLeaving.push(putAway);
}

/**
 * Reloads the page, which is the one sure way to leave nothing of a teacher on it.
 * @param {string} key
 */
export function closePageOf(key) {
  for (const putAway of beforeLeaving) putAway();
  entryStorage.set("closedFor", holderOf(key));
  reloadWithStorage();
}

/**
 * Says what has become of the sign-in that this page was closed for, if its teacher is not back.
 * @returns {"ended" | "changed" | undefined}
 */
export function lostSignIn() {
  const [holder, key] = [entryStorage.get("closedFor"), currentKey()];
  if (!holder || (key && holderOf(key) === holder)) return undefined;
  return key ? "changed" : "ended";
}

/**
 * Notes that the page is at work with a key, and closes it when a teacher's sign-in ends or another's takes its place.
 * @param {string} key
 */
export function useKey(key) {
  const holder = holderOf(key);
  entryStorage.set("closedFor", undefined);
  if (!isFramed) workFor(holder);
  if (!holder) return;
  onSignInNews(() => holderOf(currentKey() ?? "") !== holder && closePageOf(key));
  addEventListener("focus", () =>
    whoHolds(key).catch((error) => asRefusal(error).code === "unauthorized" && closePageOf(key)),
  );
}
