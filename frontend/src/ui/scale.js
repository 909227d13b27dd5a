/**
 * @typedef {object} Scale
 * @property {(value: number) => number} part How far along the axis a value lies, from 0 to 1.
 * @property {number[]} ticks
 * @property {number} end
 */

/**
 * Returns an axis from 0 that reaches a value and ends on a round number.
 * @param {number} reach
 * @param {number} mostSteps
 * @returns {Scale}
 */
export function linearScale(reach, mostSteps) {
  const power = 10 ** Math.floor(Math.log10(reach / mostSteps));
  const steps = [1, 2, 2.5, 5, 10].map((round) => round * power).filter((step) => step !== 2.5);
  const step = steps.find((each) => each * mostSteps >= reach) ?? 10 * power;
  const count = Math.ceil(reach / step - 1e-9);
  const end = count * step;
  return { part: (value) => value / end, ticks: Array.from({ length: count + 1 }, (_, k) => k * step), end };
}

/**
 * Returns an axis of whole powers of ten that holds two values.
 * @param {number} low
 * @param {number} high
 * @param {number} mostSteps
 * @returns {Scale}
 */
export function logScale(low, high, mostSteps) {
  const last = Math.ceil(Math.log10(high));
  const decades = Math.max(last - Math.floor(Math.log10(Math.max(low, 1e-30))), 1);
  const step = Math.ceil(decades / mostSteps);
  return {
    part: (value) => Math.max(1 + (Math.log10(value) - last) / decades, 0),
    ticks: Array.from({ length: Math.floor(decades / step) + 1 }, (_, k) => 10 ** (last - k * step)),
    end: 10 ** last,
  };
}
