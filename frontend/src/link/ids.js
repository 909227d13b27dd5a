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
