/** The classes that this browser has a seat in, so that their recaps can be found again. */
import { pass } from "./learner.js";
import { withPass } from "./pass-links.js";
import { browserStorage } from "./storage.js";

/** @typedef {{code: string, joined: number, title?: string}} Attended */

const MOST_KEPT = 50;

/** @returns {Attended[]} The latest first. */
export function attendedClasses() {
  try {
    return JSON.parse(browserStorage.get("attended") ?? "[]");
  } catch {
    return [];
  }
}

/**
 * Adds a class, or gives one its title.
 * @param {string} code
 * @param {string} [title]
 */
export function noteAttended(code, title) {
  const all = attendedClasses();
  if (!all.some((each) => each.code === code)) all.unshift({ code, joined: Date.now() });
  const noted = all.map((each) => (each.code === code && title ? { ...each, title } : each));
  browserStorage.set("attended", JSON.stringify(noted.slice(0, MOST_KEPT)));
  return noted.find((each) => each.code === code);
}

/**
 * Returns the address of a seat's recap. Its token is left out if the browser can keep it.
 * @param {{code: string, token: string}} seat
 */
export function recapLink({ code, token }) {
  // A learner's seat must not become the device's.
  if (pass) return withPass(`recap#${code}`);
  return browserStorage.set(`student.${code}`, token) ? `recap#${code}` : `recap#${code}.${token}`;
}
