/** The values that settings are quickly chosen from. Each spans several powers of ten, since that is what changes a run. */

export const RATES = [0.0001, 0.0003, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100, 300, 1000];
export const SCALES = [0.01, 0.03, 0.1, 0.3, 0.5, 1, 2, 3, 5, 10, 30];
export const PENALTY_RATES = [0, 0.0001, 0.0003, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1];

/**
 * Returns the next value up or down a ladder, from one that need not be on it. There is none past either end.
 * @param {number[]} ladder
 * @param {number} value
 * @param {number} direction
 */
export function rungFrom(ladder, value, direction) {
  return direction > 0 ? ladder.find((rung) => rung > value) : ladder.filter((rung) => rung < value).at(-1);
}
