// WebKit throws when a page replaces its history entry 100 times within half a minute.
const HISTORY_GAP_MS = 400;

/** @type {Record<string, string | undefined>} What storage has refused. The history entry carries it over a reload. */
const unstored = { ...history.state };
/** @type {ReturnType<typeof setTimeout> | undefined} */
let historyTimer;
let isHistoryStale = false;

function writeHistory() {
  if (isHistoryStale) history.replaceState(unstored, "");
  historyTimer = isHistoryStale ? setTimeout(writeHistory, HISTORY_GAP_MS) : undefined;
  isHistoryStale = false;
}
addEventListener("pagehide", writeHistory);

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
      return unstored[name] ?? window[this.area].getItem(`chalknet.${name}`) ?? undefined;
    } catch {
      return undefined;
    }
  }

  /**
   * Reports whether other pages will find the value too.
   * @param {string} name
   * @param {string | undefined} value
   */
  set(name, value) {
    let isStored = true;
    try {
      if (value === undefined) window[this.area].removeItem(`chalknet.${name}`);
      else window[this.area].setItem(`chalknet.${name}`, value);
    } catch {
      isStored = false;
    }
    const kept = isStored ? undefined : value;
    isHistoryStale ||= unstored[name] !== kept;
    unstored[name] = kept;
    if (!historyTimer) writeHistory();
    return isStored;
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
 * Takes a link's secrets out of the address bar, which the whole class may be looking at.
 * @param {string} harmless
 */
export function leaveInFragment(harmless) {
  history.replaceState(history.state, "", location.pathname + (harmless && `#${harmless}`));
}

/** Returns a name that nobody else will pick or can guess. Unlike randomUUID, it needs no secure context. */
export function randomName() {
  return Array.from(crypto.getRandomValues(new Uint32Array(4)), (part) => part.toString(36).padStart(7, "0")).join("");
}

const pageName = randomName().slice(0, 14);
let commandCount = 0;

/** Returns an id by which a room knows a command that is sent twice. */
export function newCommandId() {
  return `${pageName}.${++commandCount}`;
}
