import { browserMemory } from "../../link/memory.js";
import { find } from "../../ui/dom.js";

/** Lists a page's keys on "?". Those who dictate can switch the letters off, or each word would set some off. */
export function offerKeyList() {
  const [dialog, letters] = [find("#keys", HTMLDialogElement), find("#letter-keys", HTMLInputElement)];
  letters.checked = !browserMemory.get("lettersOff");
  letters.addEventListener("change", () => browserMemory.set("lettersOff", letters.checked ? undefined : "yes"));
  document.querySelector("#open-keys")?.addEventListener("click", () => dialog.showModal());

  /** @param {KeyboardEvent} event */
  const screenKey = (event) => {
    const { key, target } = event;
    const isIn = (/** @type {string} */ selector) => target instanceof Element && target.closest(selector);
    if (dialog.open) return event.stopImmediatePropagation();
    if (!/^\S$/.test(key) || event.ctrlKey || event.metaKey) return;
    if (isIn("input:not([type=range], [type=checkbox]), textarea, dialog[open]")) return;
    // A projector has no button that could bring the list back.
    if (key === "?" && (letters.checked || !document.querySelector("#open-keys"))) dialog.showModal();
    else if (letters.checked || isIn("#plot")) return;
    event.stopImmediatePropagation();
  };
  addEventListener("keydown", screenKey, { capture: true });
}
