import { asRefusal } from "../link/api.js";
import { setText } from "./dom.js";

/**
 * Runs an action and reports whether it worked. If not, it shows why.
 * @param {Element} errorLine
 * @param {() => Promise<unknown>} action
 */
export async function attempt(errorLine, action) {
  setText(errorLine, "");
  try {
    await action();
    return true;
  } catch (error) {
    setText(errorLine, asRefusal(error).message);
    return false;
  }
}
