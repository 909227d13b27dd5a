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

/** Reloads the page with all that has just been stored. A reload takes its history entry before pagehide could change it. */
export function reloadWithStorage() {
  writeHistory();
  location.reload();
}

/** Keeps a few strings across reloads. A browser may forbid storage, as it does in some embeds. */
class SafeStorage {
  /** @param {"localStorage" | "sessionStorage"} [area] With none, every use fails as if storage were forbidden. */
  constructor(area) {
    this.area = /** @type {"localStorage"} */ (area);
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

export const browserStorage = new SafeStorage("localStorage");
export const tabStorage = new SafeStorage("sessionStorage");
/** What is kept here outlasts a reload, and reaches no other page. */
export const entryStorage = new SafeStorage();

/**
 * Forgets what this tab has stored.
 * @param {RegExp} spared It matches the names that stay.
 */
export function clearTabStorage(spared) {
  try {
    for (const stored of Object.keys(sessionStorage)) {
      const name = stored.match(/^chalknet\.(.*)/)?.[1];
      if (name && !spared.test(name)) tabStorage.set(name, undefined);
    }
  } catch {
    // Where storage is forbidden, each page has kept its own.
    tabStorage.set("hostKey", undefined);
  }
}
