/** @import {Key} from "../../model/text.js" */

/**
 * Chooses a sentence by a number's sign.
 * @param {number} value
 * @param {{negative: Key, zero: Key, positive: Key}} keys
 */
export function bySign(value, { negative, zero, positive }) {
  if (value === 0) return zero;
  return value < 0 ? negative : positive;
}
