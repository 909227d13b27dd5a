import { t } from "../../model/text.js";
import { copyText } from "../../ui/copy.js";
import { button, html } from "../../ui/dom.js";

/**
 * Returns a value that is to be pasted into an LMS, with its button.
 * @param {string} label
 * @param {string} value
 */
export function copyable(label, value) {
  return html(
    "div",
    { class: "row copyable" },
    html("label", {}, label, html("input", { readonly: true, value })),
    button(t("platforms.copy"), () => copyText(value), { "aria-label": t("platforms.copyNamed", { name: label }) }),
  );
}

/**
 * Returns the addresses in what someone has typed, who may have left out the scheme.
 * @param {string} text
 */
export function addressesIn(text) {
  const words = text.split(/[\s,]+/).filter(Boolean);
  return words.map((word) => (word.includes("://") ? word : `https://${word}`));
}
