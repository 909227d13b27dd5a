/**
 * Sorts a room's students into the waves that they joined in.
 * @import {StudentRow} from "../../model/protocol.js"
 */

// A burst is so many joins, each this soon after the last, at so many times the rate of those around it.
const BURST = { joins: 20, gapMs: 150, timesFaster: 5, aroundMs: 3000 };
const LULL_MS = 20_000;

/**
 * Returns the waves, earliest first. A burst is a wave of its own, even in the middle of another.
 * @param {StudentRow[]} students
 * @returns {{students: StudentRow[], isBurst: boolean}[]}
 */
export function wavesOf(students) {
  const inOrder = [...students].sort((one, other) => other.joinedAgo - one.joinedAgo);
  const bursts = splitAtGaps(inOrder, BURST.gapMs).filter(
    (run) => run.length >= BURST.joins && standsOut(run, inOrder),
  );
  const inBursts = new Set(bursts.flat());
  const others = inOrder.filter((student) => !inBursts.has(student));
  return [
    ...splitAtGaps(others, LULL_MS).map((wave) => ({ students: wave, isBurst: false })),
    ...bursts.map((run) => ({ students: run, isBurst: true })),
  ].sort((one, other) => other.students[0].joinedAgo - one.students[0].joinedAgo);
}

/**
 * A class that scans the code together has quick runs too, but they are no quicker than the rest of it.
 * @param {StudentRow[]} run
 * @param {StudentRow[]} all
 */
function standsOut(run, all) {
  const [first, last] = [run[0].joinedAgo, run[run.length - 1].joinedAgo];
  const near = all.filter(({ joinedAgo }) => joinedAgo <= first + BURST.aroundMs && joinedAgo >= last - BURST.aroundMs);
  return run.length / (first - last) >= (BURST.timesFaster * (near.length - run.length)) / (2 * BURST.aroundMs);
}

/**
 * @param {StudentRow[]} students
 * @param {number} longestGap
 */
function splitAtGaps(students, longestGap) {
  /** @type {StudentRow[][]} */
  const runs = [];
  for (const [k, student] of students.entries()) {
    if (k === 0 || students[k - 1].joinedAgo - student.joinedAgo > longestGap) runs.push([]);
    runs[runs.length - 1].push(student);
  }
  return runs;
}
