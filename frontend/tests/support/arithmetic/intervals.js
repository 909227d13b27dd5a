/** Arithmetic on ranges [low, high], so that a rounded number stands for every value that it could have been. */
import assert from "node:assert/strict";

const SLACK = 2e-7; // frames hold float32

export const NUMBER = /−?\d+(?:\.\d+)?(?:e-?\d+)?/;
export const ANYTHING = [-Infinity, Infinity];

export const exactly = (value) => [value, value];
const spanning = (values) => (values.some(Number.isNaN) ? ANYTHING : [Math.min(...values), Math.max(...values)]);

/** Reads a number that was rounded at its last digit. */
export function rounded(text) {
  assert.match(text, new RegExp(`^${NUMBER.source}$`));
  const [, decimals = "", exponent = 0] = text.match(/(?:\.(\d+))?(?:e(-?\d+))?$/);
  const [value, half] = [Number(text.replace("−", "-")), 0.5 * 10 ** (exponent - decimals.length)];
  return [value - half, value + half];
}

/** Reads a number on the board, where one as short as 0, 0.9 or 0.001 is exact. */
export function shown(text) {
  const isExact = /^−?(\d{1,3}(\.\d)?|0\.0*[1-9]|\de-\d+)$/.test(text);
  return isExact ? exactly(Number(text.replace("−", "-"))) : rounded(text);
}

export const negated = ([low, high]) => [-high, -low];
export const plus = (a, b) => spanning([a[0] + b[0], a[1] + b[1]]);
export const minus = (a, b) => plus(a, negated(b));
export const times = (a, b) => spanning(a.flatMap((x) => b.map((y) => x * y)));
export const over = (a, b) => (b[0] <= 0 && b[1] >= 0 ? ANYTHING : times(a, [1 / b[1], 1 / b[0]]));
export const total = (ranges) => ranges.reduce(plus, exactly(0));
export const dot = (left, right) => total(left.map((each, k) => times(each, right[k])));

/** Lifts a function to ranges. It may turn at 0, and nowhere else. */
export const lifted =
  (f) =>
  ([low, high]) =>
    spanning([low, high, Math.min(Math.max(0, low), high)].map(f));

export function overlap(a, b) {
  const slack = SLACK * Math.min(...[...a, ...b].map(Math.abs), Number.MAX_VALUE) + 1e-14;
  return a[0] <= b[1] + slack && b[0] <= a[1] + slack;
}

export function assertAgree(a, b, what) {
  assert.ok(overlap(a, b), `${what}: ${a.join(" to ")} against ${b.join(" to ")}`);
}

export const assertShows = (text, range, what) => assertAgree(shown(text), range, `${what} reads ${text}`);
