/** What the editor's fields have in common. */

let isTravelling = false;

/**
 * Names the run of typing that an input belongs to. A paste, a new line or a choice from a list is a step of its own.
 * @param {Event} event
 * @param {string} name Of the field.
 */
export function groupOf(event, name) {
  const type = event instanceof InputEvent ? event.inputType : "";
  if (/^insert(Text|CompositionText|FromComposition)$/.test(type)) return `${name} typing`;
  return /^delete(Content|Word)/.test(type) ? `${name} deleting` : undefined;
}

/**
 * Puts text in a field that may be in use. The caret keeps its place in the text around it,
 * unless it follows the change, as it should after Undo.
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 * @param {string} text
 */
export function showText(field, text) {
  const before = field.value;
  if (before === text) return;
  if (field !== document.activeElement) {
    field.value = text;
    return;
  }
  const most = Math.min(before.length, text.length);
  let [head, tail] = [0, 0];
  while (head < most && before[head] === text[head]) head++;
  while (head + tail < most && before.at(-1 - tail) === text.at(-1 - tail)) tail++;
  field.setRangeText(
    text.slice(head, text.length - tail),
    head,
    before.length - tail,
    isTravelling ? "end" : "preserve",
  );
}

/**
 * Runs Undo or Redo, with the caret going to whatever that changes.
 * @param {() => void} travel
 */
export function withCaretFollowing(travel) {
  isTravelling = true;
  try {
    travel();
  } finally {
    isTravelling = false;
  }
}
