/** Ways to write a number that claim no digit which the server did not send. */
import { figure } from "../../model/notation.js";

export const TRACE_DIGITS = 10;

/**
 * Writes a value to so many significant digits.
 * @param {number} value
 * @param {number} count
 */
export function significant(value, count) {
  if (value === 0) return "0";
  return (value < 0 ? "−" : "") + Math.abs(value).toPrecision(count).replace("+", "");
}

/**
 * Writes a value to so many decimals, or to fewer if it is too large to have them.
 * @param {number} value
 * @param {number} decimals
 * @param {number} [known] How many of its significant digits can be trusted.
 */
export function precise(value, decimals, known = TRACE_DIGITS) {
  const wholeDigits = Math.floor(Math.log10(Math.max(Math.abs(value), 0.1))) + 1;
  return figure(value, Math.max(Math.min(decimals, known - wholeDigits), 1));
}
