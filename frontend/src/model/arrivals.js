/** Sorts a room's students into the waves that they joined in. */

/** @typedef {{author: number, alias: string, joinedAgo: number, connected?: boolean, removed?: boolean}} Student */

// So many joins, each this soon after the last, are more likely one program than a hall of people.
const BURST = { joins: 20, gapMs: 150 };
const LULL_MS = 20_000;

/**
 * Returns the waves, earliest first. A burst is a wave of its own, even in the middle of another.
 * @param {Student[]} students
 * @returns {{students: Student[], isBurst: boolean}[]}
 */
export function wavesOf(students) {
  const inOrder = [...students].sort((one, other) => other.joinedAgo - one.joinedAgo);
  const runs = splitAtGaps(inOrder, BURST.gapMs);
  const others = runs.filter((run) => run.length < BURST.joins).flat();
  return [
    ...splitAtGaps(others, LULL_MS).map((wave) => ({ students: wave, isBurst: false })),
    ...runs.filter((run) => run.length >= BURST.joins).map((run) => ({ students: run, isBurst: true })),
  ].sort((one, other) => other.students[0].joinedAgo - one.students[0].joinedAgo);
}

/**
 * @param {Student[]} students
 * @param {number} longestGap
 */
function splitAtGaps(students, longestGap) {
  /** @type {Student[][]} */
  const runs = [];
  for (const [k, student] of students.entries()) {
    if (k === 0 || students[k - 1].joinedAgo - student.joinedAgo > longestGap) runs.push([]);
    runs[runs.length - 1].push(student);
  }
  return runs;
}
