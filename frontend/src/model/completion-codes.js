/** Finds completion codes in whatever a teacher pastes, and says whose they are. */
import { CODE_LETTERS, CODE_MISREADINGS } from "./protocol.js";

/**
 * @typedef {object} Holder A student who has a completion code.
 * @property {string} completionCode
 * @property {string} [alias]
 * @property {number} [score]
 * @property {number} [outOf]
 * @property {boolean} [finished]
 *
 * @typedef {object} CheckedLine A line that holds several students' codes gives one of these for each.
 * @property {number} number From 1.
 * @property {string} text
 * @property {"valid" | "twice" | "unknown" | "none" | "blank"} verdict
 * @property {string} code Its holder's, or else as it was typed.
 * @property {Holder} [holder]
 * @property {number[]} [sharedBy] The numbers of all the lines that have its code.
 */

const CODE_LENGTH = 8;
// Word processors turn a hyphen into any of several dashes.
const LIKE_A_CODE = /(?<![\p{L}\p{N}])(?:[a-z\d]{3,5} ?[\p{Pd}−] ?[a-z\d]{3,5}|[a-z\d]{8})(?![\p{L}\p{N}])/giu;

/** @type {Record<string, string | undefined>} */
const misreadings = CODE_MISREADINGS;

/** @param {string} typed */
function tidy(typed) {
  return typed
    .toUpperCase()
    .replace(/[^A-Z\d]|[A-Z]/g, (each) => misreadings[each] ?? (/[A-Z]/.test(each) ? each : ""));
}

/**
 * Returns the students whose codes a line holds, however those are broken up by spaces and dashes.
 * @param {string} line
 * @param {Map<string, Holder>} byCode
 */
function holdersIn(line, byCode) {
  const words = (line.match(/[a-z\d]+/gi) ?? []).map(tidy);
  /** @type {Set<Holder>} */
  const found = new Set();
  for (let start = 0; start < words.length; start++) {
    let code = "";
    for (let k = start; k < words.length && code.length < CODE_LENGTH; k++) code += words[k];
    const holder = byCode.get(code);
    if (holder) found.add(holder);
  }
  return [...found];
}

/**
 * Returns what was probably meant as a code, and not as a name such as Mary-Jane, a date or a student's number.
 * @param {string} line
 */
function mistakenCodeIn(line) {
  const strangers = (/** @type {string} */ code) => [...code].filter((each) => !CODE_LETTERS.includes(each)).length;
  const isBroken = (/** @type {string} */ typed) => /[^a-z\d]/i.test(typed);
  const isLikely = (/** @type {string} */ typed) => {
    if (/^[a-z]?\d+$/i.test(typed)) return false;
    const isMixed = /\d/.test(typed) && /[a-z]/i.test(typed);
    return strangers(tidy(typed)) <= (isBroken(typed) && isMixed ? 3 : Number(isMixed));
  };
  const likely = (line.match(LIKE_A_CODE) ?? []).filter(isLikely);
  return likely.find(isBroken) ?? likely[0] ?? "";
}

/**
 * Checks each line of a list. Blank lines are kept, so that the outcome can be pasted beside the rows that it came from.
 * @param {string} list
 * @param {readonly Holder[]} holders
 */
export function checkCodes(list, holders) {
  const byCode = new Map(holders.map((holder) => [tidy(holder.completionCode), holder]));
  /** @type {Map<Holder, number[]>} */
  const linesOf = new Map();
  const lines = list.trim() ? list.trimEnd().split(/\r\n?|\n/) : [];
  const checked = lines.flatMap((text, k) => {
    // Keyboards for other scripts type wide letters, and web pages hide characters that take no space.
    const line = text.normalize("NFKC").replace(/\p{Cf}/gu, "");
    const number = k + 1;
    /** @type {CheckedLine[]} */
    const known = holdersIn(line, byCode).map((holder) => {
      const sharedBy = linesOf.get(holder) ?? [];
      linesOf.set(holder, sharedBy);
      sharedBy.push(number);
      return { number, text, verdict: "valid", code: holder.completionCode, holder, sharedBy };
    });
    if (known.length > 0) return known;
    const code = mistakenCodeIn(line);
    return /** @type {CheckedLine} */ ({
      number,
      text,
      code,
      verdict: code ? "unknown" : line.trim() ? "none" : "blank",
    });
  });
  for (const line of checked) if (line.sharedBy && line.sharedBy.length > 1) line.verdict = "twice";
  return checked;
}
