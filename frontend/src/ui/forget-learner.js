import { keepPass } from "../link/learner.js";
import { reloadWithStorage } from "../link/storage.js";
import { button } from "./dom.js";

/**
 * Returns a button that makes this browser forget who last came from an LMS. A new launch leads back to their seats.
 * @param {string} label
 */
export function forgetLearnerButton(label) {
  return button(label, () => {
    keepPass("");
    reloadWithStorage();
  });
}
