import { answerTo } from "./dialogs.js";
import { find, setText } from "./dom.js";

/**
 * Asks before something that cannot be taken back.
 * @param {string} consequence
 * @param {string} action The button that goes ahead.
 * @returns {Promise<boolean>}
 */
export async function confirmed(consequence, action) {
  const dialog = find("#confirm", HTMLDialogElement);
  setText(find("#confirm p"), consequence);
  setText(find("#confirm .primary"), action);
  return (await answerTo(dialog)) === "yes";
}
