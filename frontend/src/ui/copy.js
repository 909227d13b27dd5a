import { t } from "../model/text.js";
import { html } from "./dom.js";
import { toast } from "./notices.js";

/**
 * Puts text on the clipboard, and says whether that worked. Call it from a press.
 * @param {string} text
 */
export async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    if (!copyBySelecting(text)) return toast(t("copy.failed"));
  }
  toast(t("copy.done"));
}

/**
 * Plain HTTP has no clipboard, and another site's frame is refused it, but both may still use the older command.
 * @param {string} text
 */
function copyBySelecting(text) {
  const pressed = document.activeElement;
  const field = html("textarea", { class: "unseen", readonly: true }, text);
  // Nothing outside an open dialog can be selected.
  ([...document.querySelectorAll("dialog[open]")].pop() ?? document.body).append(field);
  field.select();
  const isCopied = document.execCommand("copy");
  field.remove();
  if (pressed instanceof HTMLElement) pressed.focus();
  return isCopied;
}
