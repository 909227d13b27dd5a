import { find, set } from "./dom.js";

const openers = [...document.querySelectorAll("[data-drawer]")];

/**
 * Opens one drawer and closes the rest.
 * @param {string | undefined} id
 */
export function openDrawer(id) {
  for (const opener of openers) {
    const own = opener.getAttribute("aria-controls");
    const drawer = find(`#${own}`);
    if (own !== id && drawer.contains(document.activeElement) && opener instanceof HTMLElement) opener.focus();
    set(opener, { "aria-expanded": String(own === id) });
    set(drawer, { hidden: own !== id });
    if (own === id) drawer.focus();
  }
}

export function wireDrawers() {
  for (const opener of openers) {
    opener.addEventListener("click", () => {
      openDrawer(
        opener.getAttribute("aria-expanded") === "true" ? undefined : String(opener.getAttribute("aria-controls")),
      );
    });
  }
  for (const closer of document.querySelectorAll(".drawer .close"))
    closer.addEventListener("click", () => openDrawer(undefined));
}
