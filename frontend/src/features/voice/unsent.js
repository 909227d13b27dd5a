/** Keeps segments in IndexedDB until the server has them. Where storage is blocked, it does nothing and lists nothing. */

/**
 * @typedef {object} Segment
 * @property {string} id
 * @property {string} room The room's id, which outlasts its code.
 * @property {string} code
 * @property {number} made By the device's date.
 * @property {number} t
 * @property {number} length
 * @property {boolean} [isDraft] It was still being recorded.
 * @property {string} type
 * @property {ArrayBuffer} bytes Safari cannot store a Blob in a private window.
 */

const STORE = "segments";
/** @type {Promise<IDBDatabase> | undefined} */
let database;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function open() {
  const request = indexedDB.open("chalknet.voice");
  request.onupgradeneeded = () => request.result.createObjectStore(STORE, { keyPath: "id" });
  return resultOf(request);
}

/**
 * Resolves once the change is stored, or with nothing if it cannot be.
 * @template T
 * @param {(store: IDBObjectStore) => IDBRequest<T>} use
 * @returns {Promise<T | undefined>}
 */
async function transact(use) {
  try {
    database ??= open();
    const transaction = (await database).transaction(STORE, "readwrite");
    const request = use(transaction.objectStore(STORE));
    // Without this, the change would wait for an answer that a page on its way out never gets.
    transaction.commit();
    return await new Promise((resolve, reject) => {
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = reject;
    });
  } catch {
    database = undefined; // Safari drops the connection now and then
    return undefined;
  }
}

export const unsent = {
  /** @type {(segment: Segment) => Promise<boolean>} Reports whether it will outlast the page. */
  keep: async (segment) => (await transact((store) => store.put(segment))) !== undefined,
  /** @type {(segment: Segment) => Promise<unknown>} */
  forget: ({ id }) => transact((store) => store.delete(id)),
  /** @type {() => Promise<Segment[]>} */
  list: async () => (await transact((store) => store.getAll())) ?? [],
};
