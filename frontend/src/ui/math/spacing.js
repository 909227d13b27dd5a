/**
 * TeX's rules for the space between the parts of a row. Browsers differ in their own, and know nothing of a drawn sign.
 * @import {Part} from "./parse.js"
 * @import {Role} from "./symbols.js"
 */

const [THIN, MEDIUM, THICK] = [0.17, 0.22, 0.28];
/** @type {(Role | undefined)[]} After these, a plus or a minus is the sign of what follows it. */
const BEFORE_A_SIGN = ["binary", "relation", "open", "punctuation", "operator"];
/** @type {(Role | undefined)[]} */
const AFTER_A_TERM = ["relation", "close", "punctuation"];

/**
 * Returns each part of a row with the role that it has there, and the space before it in ems.
 * @param {Part[]} parts
 * @param {boolean} isScript Scripts are set tightly.
 */
export function spaced(parts, isScript) {
  /** @type {{role: Role | undefined} | undefined} */
  let last;
  return parts.map((part, k) => {
    if (part.kind === "space") return { part, role: undefined, gap: 0 };
    const lacksTerm =
      !last || BEFORE_A_SIGN.includes(last.role) || !parts[k + 1] || AFTER_A_TERM.includes(parts[k + 1].role);
    const role = part.role === "binary" && lacksTerm ? undefined : part.role;
    const gap = last ? gapBetween(last.role, role, isScript) : 0;
    last = { role };
    return { part, role, gap };
  });
}

/**
 * @param {Role | undefined} left
 * @param {Role | undefined} right
 * @param {boolean} isScript
 */
function gapBetween(left, right, isScript) {
  const either = (/** @type {Role} */ role) => left === role || right === role;
  if (left === "open" || right === "close" || right === "punctuation") return 0;
  if (either("relation")) return isScript || left === right ? 0 : THICK;
  if (either("binary")) return isScript ? 0 : MEDIUM;
  if (either("operator")) return right === "open" ? 0 : THIN;
  return !isScript && (left === "punctuation" || either("inner")) ? THIN : 0;
}
