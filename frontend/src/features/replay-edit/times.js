/** Times as a teacher types and reads them. */
import { clock } from "../../model/notation.js";

/** @param {number} ms */
export function preciseClock(ms) {
  const tenths = Math.round(ms / 100);
  return `${clock(tenths * 100)}.${tenths % 10}`;
}

/**
 * Reads 75, 1:15, 1:15.5 or 1:01:15 as ms, and anything else as undefined.
 * @param {string} typed
 */
export function readClock(typed) {
  const text = typed.trim().replace(",", ".");
  if (!/^\d+(:[0-5]?\d){0,2}(\.\d+)?$/.test(text)) return undefined;
  return Math.round(1000 * text.split(":").reduce((seconds, part) => 60 * seconds + Number(part), 0));
}

/** @param {number} ms Under a day. */
export function captionClock(ms) {
  return new Date(Math.round(ms)).toISOString().slice(11, 23);
}
