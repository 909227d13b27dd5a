/** Returns the parts of a link's fragment, which are separated by dots. */
export function readFragment() {
  // A new link in the same tab changes only the fragment, which loads nothing.
  addEventListener("hashchange", () => location.reload());
  return location.hash.slice(1).split(".");
}

/**
 * Takes a link's secrets out of the address bar, which the whole class may be looking at.
 * @param {string} harmless
 */
export function leaveInFragment(harmless) {
  history.replaceState(history.state, "", location.pathname + location.search + (harmless && `#${harmless}`));
}
