import { html } from "../../ui/dom.js";

/**
 * Returns a class's mark, as the plot draws it, beside some words that name the class.
 * @param {number} kind
 * @param {string} words
 */
export function classLabel(kind, words) {
  return html("span", { class: "class-label" }, html("i", { class: `icon icon-${kind}` }), html("span", {}, words));
}
