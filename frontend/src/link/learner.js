/** The pass that a launch from an LMS gives to a learner. It ends a link's fragment, and leaves the address bar as the page loads. */
import { leaveInFragment } from "./fragment.js";
import { browserStorage, entryStorage, tabStorage } from "./storage.js";

const [rest, given] = location.hash.slice(1).split("~");
if (given !== undefined) {
  entryStorage.set("pass", given);
  tabStorage.set("learner", given);
  browserStorage.set("learner", given);
  leaveInFragment(rest);
}
const own = entryStorage.get("pass");

/**
 * The pass that this page was opened with. The next person at this browser does not get it by a plain link,
 * nor by Back once they have launched in this tab.
 */
export const pass = own && own === (tabStorage.get("learner") ?? own) ? own : undefined;

/**
 * Returns the address of a student's page, with this page's pass if it has one.
 * @param {string} address It has a fragment.
 */
export function withPass(address) {
  return pass ? `${address}~${pass}` : address;
}
