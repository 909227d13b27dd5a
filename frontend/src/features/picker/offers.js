/** What an instructor can put in their LMS's course. */
import { request } from "../../link/api.js";
import { randomName } from "../../link/ids.js";
import { titleOfAssignment } from "../../model/assignment.js";
import { dateAndTime } from "../../model/dates.js";
import { closingOf } from "../../model/terms.js";
import { t } from "../../model/text.js";

/**
 * @typedef {{assignment?: string, replay?: string, scored?: boolean}} Choice
 * @typedef {object} Offer
 * @property {string} title
 * @property {string} about
 * @property {() => Choice | Promise<Choice>} choose
 * @typedef {Record<"course" | "assignments" | "replays" | "lessons", Offer[]>} Offers
 */

/**
 * @param {string} token An instructor's sign-in, which reaches their course alone.
 * @param {boolean} takesColumns Whether the LMS will make a column in its gradebook for a link.
 * @returns {Promise<Offers>}
 */
export async function loadOffers(token, takesColumns) {
  const read = (/** @type {string} */ path) => request("GET", path, { token });
  /**
   * @type {[
   *   {assignments: import("../../model/assignment.js").Assignment[]},
   *   {items: {id: string, title: string, started: string, ended: boolean, replayKey?: string}[]},
   *   {lessons: {id: string, title: string, scenes: number}[]},
   * ]}
   */
  const [{ assignments }, { items }, { lessons }] = await Promise.all([
    read("assignments"),
    read("library"),
    read("lessons"),
  ]);
  const scored = { title: t("picker.scored"), about: t("picker.scoredAbout"), choose: () => ({ scored: true }) };
  return {
    course: [
      { title: t("picker.coursePage"), about: t("picker.courseAbout"), choose: () => ({}) },
      ...(takesColumns ? [scored] : []),
    ],
    assignments: assignments.map((each) => ({
      title: titleOfAssignment(each),
      about: [t(each.practice ? "picker.practice" : "homework.homework"), closingOf(each)].filter(Boolean).join(" · "),
      choose: () => ({ assignment: each.id }),
    })),
    replays: items
      .filter(({ ended, replayKey }) => ended && replayKey)
      .map(({ id, title, started }) => ({ title, about: dateAndTime(started), choose: () => ({ replay: id }) })),
    lessons: lessons.map(({ id, title, scenes }) => {
      // The request has a name, so that trying again after a lost answer makes no second assignment.
      const body = { lesson: id, request: randomName() };
      return {
        title: title || t("library.untitledLesson"),
        about: t("library.scenes", { count: scenes }),
        choose: async () => ({ assignment: (await request("POST", "assignments", { token, body })).id }),
      };
    }),
  };
}
