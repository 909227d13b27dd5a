/**
 * Every address that the students' page of a course leads to.
 * @import {Homework, Replay} from "../../model/course.js"
 */

import { withPass } from "../../link/pass-links.js";

export const links = {
  /** @param {string} id */
  course: (id) => withPass(`course#${id}`),
  /** @param {{code?: string, key?: string}} room A code that a student has typed has no key. */
  room: ({ code, key }) => withPass(`join#${code}${key ? `.${key}` : ""}`),
  /** @param {Homework} assignment */
  homework: ({ id, practice }) => withPass(`${practice ? "practice" : "homework"}#${id}`),
  /** @param {Replay} replay */
  replay: ({ key }) => `replay#${key}`,
};
