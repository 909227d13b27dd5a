/** @typedef {(name: string, signal: AbortSignal) => Promise<ArrayBuffer>} ReadSegment */

const RETRY_MS = 3000;
const GIVE_UP_MS = 30_000;
const FETCHES_AT_ONCE = 3;

/** Holds the few segments that are about to be heard, each as a blob, so that playing one never waits for the network. */
export class SegmentFiles {
  /** @type {Map<string, {fetching: AbortController, address?: string, failedAt?: number}>} */ #files = new Map();
  #read;
  #arrived;

  /**
   * @param {ReadSegment} read
   * @param {() => void} arrived
   */
  constructor(read, arrived) {
    this.#read = read;
    this.#arrived = arrived;
  }

  /** @param {string} name */
  addressOf(name) {
    return this.#files.get(name)?.address;
  }

  /** @param {string} name */
  hasFailed(name) {
    return this.#files.get(name)?.failedAt !== undefined;
  }

  /**
   * Fetches these segments and forgets all others.
   * @param {string[]} names The most urgent is first, and has the network to itself.
   * @param {number} urgent Only this many of them are fetched for now.
   */
  keep(names, urgent) {
    for (const [name, { fetching, address }] of this.#files) {
      if (names.includes(name)) continue;
      fetching.abort();
      if (address) URL.revokeObjectURL(address);
      this.#files.delete(name);
    }
    const isFirstSettled = this.addressOf(names[0]) || this.hasFailed(names[0]);
    const missing = names.slice(0, urgent).filter((name) => !this.addressOf(name));
    for (const name of missing.slice(0, isFirstSettled ? FETCHES_AT_ONCE : 1)) {
      const file = this.#files.get(name);
      if (!file || performance.now() - (file.failedAt ?? Infinity) > RETRY_MS) void this.#fetch(name);
    }
  }

  /** @param {string} name */
  async #fetch(name) {
    /** @type {{fetching: AbortController, address?: string, failedAt?: number}} */
    const file = { fetching: new AbortController() };
    this.#files.set(name, file);
    const deadline = setTimeout(() => file.fetching.abort(), GIVE_UP_MS);
    try {
      const bytes = await this.#read(name, file.fetching.signal);
      file.fetching.signal.throwIfAborted();
      file.address = URL.createObjectURL(new Blob([bytes], { type: typeOf(bytes) }));
    } catch {
      file.failedAt = performance.now();
    }
    clearTimeout(deadline);
    this.#arrived();
  }
}

/**
 * Safari plays a blob only if it has the right type, and a saved page carries none.
 * @param {ArrayBuffer} bytes
 */
function typeOf(bytes) {
  const start = String.fromCharCode(...new Uint8Array(bytes.slice(0, 8)));
  if (start.startsWith("OggS")) return "audio/ogg";
  return start.endsWith("ftyp") ? "audio/mp4" : "audio/webm";
}
