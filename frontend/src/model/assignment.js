import { closingOf } from "./terms.js";
import { t } from "./text.js";

/**
 * @typedef {object} Assignment
 * @property {string} id
 * @property {string} title
 * @property {string} url
 * @property {string} created
 * @property {number} maxStudents
 * @property {string} [course]
 * @property {string} [closes]
 * @property {boolean} [closed]
 * @property {boolean} [practice]
 */

/** @param {Assignment} assignment */
export function titleOfAssignment({ title, practice }) {
  return title || t(practice ? "assign.practiceLab" : "library.untitledLesson");
}

/** @param {Assignment} assignment */
export function statusOfAssignment(assignment) {
  return closingOf(assignment) || t("assign.staysOpen");
}

/**
 * @param {Assignment} assignment
 * @param {{started: number, finished: number}} counts
 */
export function describeCounts({ practice, maxStudents }, counts) {
  const sentence = t(practice ? "assign.started" : "assign.startedAndFinished", counts);
  return counts.started < maxStudents ? sentence : `${sentence} · ${t("assign.full")}`;
}
