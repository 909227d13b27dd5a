/**
 * @import {Terms} from "./terms.js"
 *
 * @typedef {{id: string, title: string, url: string, created: string, lms?: boolean}} Course As its teacher sees it.
 * @typedef {{id: string, title: string, started: string, code?: string, key?: string, locked?: boolean}} LiveClass
 * @typedef {{key: string, title: string, started: string, length: number, sound?: boolean}} Replay
 * @typedef {Terms & {id: string, practice?: boolean}} Homework
 * @typedef {{title: string, live: LiveClass[], replays: Replay[], assignments: Homework[]}} CoursePage As students see it.
 */

/**
 * Returns the class that the link leads straight into. There is none if the student has to choose, type a code or wait.
 * @param {LiveClass[]} live
 */
export function classToEnter(live) {
  return live.length === 1 && live[0].code && !live[0].locked ? live[0] : undefined;
}

/**
 * Returns what is due soonest first, then what stays open, and last what has closed, the latest first.
 * @param {Homework[]} assignments
 */
export function inOrderOfWork(assignments) {
  const closing = (/** @type {Homework} */ { closes }) => (closes ? Date.parse(closes) : Number.MAX_SAFE_INTEGER);
  return [
    ...assignments.filter((each) => !each.closed).sort((a, b) => closing(a) - closing(b)),
    ...assignments.filter((each) => each.closed).sort((a, b) => closing(b) - closing(a)),
  ];
}
