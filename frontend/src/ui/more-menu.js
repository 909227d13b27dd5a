import { t } from "../model/text.js";
import { html, set } from "./dom.js";
import { isBusy } from "./presses.js";

/**
 * Returns the "More" of a card or a row. It closes once a choice's work is done, and on Escape or a press elsewhere.
 * @param {string} subject
 * @param {...HTMLElement} choices
 */
export function moreMenu(subject, ...choices) {
  const label = t("common.actionOn", { action: t("common.more"), subject });
  const summary = html("summary", { class: "button", "aria-label": label }, t("common.more"));
  const more = html("details", { class: "more-menu" }, summary, html("div", {}, ...choices));
  const close = () => {
    // A dialog that a choice has opened gives the focus back to that choice, which must still be there to take it.
    if (choices.some(isBusy) || document.querySelector("dialog[open]")) return;
    if (more.contains(document.activeElement)) summary.focus();
    set(more, { open: false });
  };
  /** @type {AbortController | undefined} */
  let listening;
  more.addEventListener("toggle", () => {
    listening?.abort();
    if (!more.open) return;
    listening = new AbortController();
    const options = { signal: listening.signal, capture: true };
    addEventListener("click", ({ target }) => more.contains(/** @type {Node} */ (target)) || close(), options);
    addEventListener("keydown", ({ key }) => key === "Escape" && close(), options);
    addEventListener("close", close, options);
  });
  new MutationObserver(close).observe(more, { subtree: true, attributeFilter: ["data-busy"] });
  return more;
}
