/** The pass that a launch from an LMS gives to a learner. It ends a link's fragment, and leaves the address bar as the page loads. */
import { leaveInFragment } from "./fragment.js";
import { browserStorage, entryStorage, tabStorage } from "./storage.js";

/** A link may hold only this much of the end of a pass, which is of use in no other tab than the one that has the whole. */
export const TAIL_LENGTH = 8;

/** The pass that this page goes by. The next person at this browser does not get it by a plain link. */
export let pass = entryStorage.get("pass");

// Back must not lead to a learner whom this tab has forgotten or replaced, even if the browser has kept their page whole.
const isOutdated = () => pass && pass !== (tabStorage.get("learner") ?? pass);
if (isOutdated()) pass = "";
addEventListener("pageshow", () => isOutdated() && location.reload());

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

const [rest, given] = location.hash.slice(1).split("~");
if (given !== undefined) {
  const inTab = tabStorage.get("learner");
  if (given.length !== TAIL_LENGTH) keepPass(given);
  else if (inTab?.endsWith(given)) keepPass(inTab);
  leaveInFragment(rest);
}

/** The pass that this page came with. Any other was left in the browser, perhaps by somebody else. */
export const passOnArrival = pass;
