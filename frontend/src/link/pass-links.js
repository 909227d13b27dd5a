/** How a learner's pass goes from one page to the next. It is apart from learner.js, which every phone loads first. */
import { pass, TAIL_LENGTH } from "./learner.js";
import { tabStorage } from "./storage.js";

/**
 * Returns the address of a student's page, with this page's pass if it has one. Only its tail is there if the tab can
 * carry the whole, since a browser's history keeps every address that a window has opened.
 * @param {string} address It has a fragment.
 */
export function withPass(address) {
  if (!pass) return address;
  const isCarried = top === self && tabStorage.set("learner", pass);
  return `${address}~${isCarried ? pass.slice(-TAIL_LENGTH) : pass}`;
}
