/**
 * Every address that the students' page of a course leads to.
 * @import {Homework, Replay} from "../../model/course.js"
 */

export const links = {
  /** @param {{code?: string, key?: string}} room A code that a student has typed has no key. */
  room: ({ code, key }) => `join#${code}${key ? `.${key}` : ""}`,
  /** @param {Homework} assignment */
  homework: ({ id, practice }) => `${practice ? "practice" : "homework"}#${id}`,
  /** @param {Replay} replay */
  replay: ({ key }) => `replay#${key}`,
};
