/**
 * Returns the name that a key has in a table of actions, or nothing for a key that is held down or is the browser's own.
 * @param {KeyboardEvent} event
 */
export function nameOfKey({ key, ctrlKey, metaKey, altKey, shiftKey, repeat }) {
  const name = key.length === 1 ? key.toLowerCase() : key;
  if ((ctrlKey || metaKey) && name === "z") return shiftKey ? "Redo" : "Undo";
  return ctrlKey || metaKey || altKey || repeat ? undefined : name;
}
