import { find, setText } from "./dom.js";

/**
 * Asks before something that cannot be taken back.
 * @param {string} consequence
 * @param {string} action The button that goes ahead.
 * @returns {Promise<boolean>}
 */
export function confirmed(consequence, action) {
  const dialog = find("#confirm", HTMLDialogElement);
  setText(find("#confirm p"), consequence);
  setText(find("#confirm .primary"), action);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true }),
  );
}
