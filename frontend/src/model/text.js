/**
 * Words every sentence that a page shows, from the catalogue in frontend/i18n.
 * The bundler gives each script the sentences whose keys it names, so a key must be written out whole, in double quotes.
 * @import {Message} from "./protocol.js"
 */

/**
 * @typedef {keyof typeof import("../../i18n/en.json")} Key
 * @typedef {string | number | string[] | Message} Value
 * @typedef {Record<string, string | Record<string, string>>} Sentences Each is text, or its form for each plural category.
 */

export const language = globalThis.document?.documentElement.lang ?? "en";

/** @type {Sentences} */
const catalogue = {};
const plurals = new Intl.PluralRules(language);
// Epochs and counts are read beside the same numbers in charts and fields, which have no separators.
const numbers = new Intl.NumberFormat(language, { useGrouping: false, maximumSignificantDigits: 15 });
const lists = new Intl.ListFormat(language, { style: "narrow" });

/** @param {Sentences} sentences */
export function addSentences(sentences) {
  Object.assign(catalogue, sentences);
}

/** Fetches the sentences that only the server sends. If that fails, its messages are shown in English. */
export function loadServerSentences() {
  return import("./server-sentences.js").then(
    ({ default: sentences }) => addSentences(sentences),
    () => {},
  );
}

/**
 * Returns a sentence with its placeholders filled in. The value `count` chooses among plural forms.
 * @param {Key} key
 * @param {Record<string, Value>} [values]
 */
export function t(key, values) {
  return tNodes(key, values).join("");
}

/**
 * Returns a sentence as children for an element. A value may be a node, such as a formula, which stays one.
 * @template {Node} [Part=never]
 * @param {Key} key
 * @param {Record<string, Value | Part>} [values]
 * @returns {(string | Part)[]}
 */
export function tNodes(key, values = {}) {
  const entry = catalogue[key];
  const sentence = typeof entry === "string" ? entry : (entry[plurals.select(Number(values.count))] ?? entry.other);
  const used = new Set();
  // Splitting on a group leaves the placeholders' names at the odd places.
  return sentence.split(/\{(\w+)\}/).flatMap((piece, k) => {
    if (k % 2 === 0) return piece || [];
    if (!(piece in values)) reportError(new Error(`${key} needs the value ${piece}`));
    const value = values[piece] ?? "";
    if (typeof value !== "object" || !("nodeType" in value)) return format(value);
    // A node can be in only one place, and a sentence may name it twice.
    return used.has(value) ? /** @type {Part} */ (value.cloneNode(true)) : used.add(value) && value;
  });
}

/**
 * Words a server's message or refusal. Old recordings have no keys, so those keep their English.
 * @param {Message} message
 * @returns {string}
 */
export function say({ key = "", values, message }) {
  if (!Object.hasOwn(catalogue, key)) return message;
  return t(/** @type {Key} */ (key), /** @type {Record<string, Value>} */ (values));
}

/** @param {Value} value */
function format(value) {
  if (typeof value === "string") return value;
  if (typeof value === "number") return numbers.format(value);
  return Array.isArray(value) ? lists.format(value) : say(value);
}
