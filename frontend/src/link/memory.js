/** Keeps a few strings across reloads. A browser may forbid storage, as it does in some embeds. */
class Memory {
  /** @param {"localStorage" | "sessionStorage"} area */
  constructor(area) {
    this.area = area;
  }

  /**
   * @param {string} name
   * @returns {string | undefined}
   */
  get(name) {
    try {
      return window[this.area].getItem(`chalknet.${name}`) ?? history.state?.[name];
    } catch {
      return history.state?.[name];
    }
  }

  /**
   * Reports whether other pages will find the value too.
   * @param {string} name
   * @param {string | undefined} value
   */
  set(name, value) {
    if (history.state?.[name]) history.replaceState({ ...history.state, [name]: value }, "");
    try {
      if (value === undefined) window[this.area].removeItem(`chalknet.${name}`);
      else window[this.area].setItem(`chalknet.${name}`, value);
      return true;
    } catch {
      history.replaceState({ ...history.state, [name]: value }, "");
      return false;
    }
  }
}

export const browserMemory = new Memory("localStorage");
export const tabMemory = new Memory("sessionStorage");

/** Returns the parts of a link's fragment, which are separated by dots. */
export function readFragment() {
  // A new link in the same tab changes only the fragment, which loads nothing.
  addEventListener("hashchange", () => location.reload());
  return location.hash.slice(1).split(".");
}

/**
 * Takes a link's secrets out of the address bar, which a hall may be looking at.
 * @param {string} harmless
 */
export function leaveInFragment(harmless) {
  history.replaceState(history.state, "", location.pathname + (harmless && `#${harmless}`));
}

/** A name that no other page load will pick. It is no secret, and needs no secure context. */
export function randomName() {
  return Array.from(crypto.getRandomValues(new Uint32Array(2)), (part) => part.toString(36)).join("");
}
