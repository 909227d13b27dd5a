/**
 * Returns the index of the last of some rising values that is at most the one given, or -1.
 * @param {number} count
 * @param {(index: number) => number} valueAt
 * @param {number} most
 */
export function lastUpTo(count, valueAt, most) {
  let [low, high] = [-1, count];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (valueAt(middle) <= most) low = middle;
    else high = middle;
  }
  return low;
}
