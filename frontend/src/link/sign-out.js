/** Makes sure that nothing of a teacher who has signed out is left in any tab, for the next user of a shared computer. */
import { randomName } from "./ids.js";
import { browserStorage, clearTabStorage, reloadWithStorage, tabStorage } from "./storage.js";

// Unsaved work waits for its author, under their id. The wanted page belongs to a single sign-on that is under way.
const OUTLASTS_SIGN_OUT = /^(unsaved\.|wantedPage$)/;

/** @param {string} holder */
const markOf = (holder) => `${holder} ${browserStorage.get(`signedOut.${holder}`) ?? ""}`;

/** @param {string | undefined} mark */
const isStale = (mark) => mark !== undefined && mark !== markOf(mark.split(" ")[0]);

/** Clears this tab's tokens if the teacher whom it worked for has signed out since. */
export function clearIfSignedOut() {
  if (isStale(tabStorage.get("worksFor"))) clearTabStorage(OUTLASTS_SIGN_OUT);
}

/**
 * Notes whose tokens this tab holds from now on, and clears anybody else's.
 * @param {string} holder A teacher's id, or empty for the host.
 */
export function workFor(holder) {
  const mark = markOf(holder);
  if ((tabStorage.get("worksFor") ?? mark) !== mark) clearTabStorage(OUTLASTS_SIGN_OUT);
  tabStorage.set("worksFor", mark);
}

/**
 * Tells every tab that works for a teacher, even one that is closed now and reopened later.
 * @param {string} holder
 */
export function announceSignOut(holder) {
  browserStorage.set(`signedOut.${holder}`, randomName());
  // Single sign-on then asks its provider who is there.
  browserStorage.set("signedOut", "yes");
}

/**
 * Calls check whenever another tab may have signed in or out, also while this page waited behind the Back button.
 * @param {() => unknown} check
 */
export function onSignInNews(check) {
  addEventListener("storage", ({ key }) => (key?.startsWith("chalknet.sign") ?? true) && check());
  addEventListener("pageshow", ({ persisted }) => persisted && check());
}

/** Closes a console, a projector or a report when its teacher signs out in this browser. A sign-in that expires leaves it be. */
export function closeOnSignOut() {
  clearIfSignedOut();
  const mark = tabStorage.get("worksFor");
  onSignInNews(() => isStale(mark) && reloadWithStorage());
}
