/** The pass that a launch from an LMS gives to a learner. It ends a link's fragment, and leaves the address bar as the page loads. */
import { leaveInFragment } from "./fragment.js";
import { browserStorage, entryStorage, tabStorage } from "./storage.js";

/**
 * The pass that this page was opened with. The next person at this browser does not get it by a plain link,
 * nor by Back once they have launched in this tab.
 */
export let pass = entryStorage.get("pass");
if (pass !== (tabStorage.get("learner") ?? pass)) pass = "";

/** @param {string} given If it is empty, this browser forgets its learner. */
export function keepPass(given) {
  pass = given;
  entryStorage.set("pass", given);
  tabStorage.set("learner", given);
  browserStorage.set("learner", given);
}

/** Returns this page's pass, or else the last that this browser was given, since a room's QR code carries none. */
export function latestPass() {
  return pass || browserStorage.get("learner");
}

/**
 * Returns the address of a student's page, with this page's pass if it has one.
 * @param {string} address It has a fragment.
 */
export function withPass(address) {
  return pass ? `${address}~${pass}` : address;
}

const [rest, given] = location.hash.slice(1).split("~");
if (given !== undefined) {
  keepPass(given);
  leaveInFragment(rest);
}
