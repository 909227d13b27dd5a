/** The ways in which a teacher says which course something belongs to. */
import { courses, hasChoiceOfCourse, loadCourses } from "../link/courses.js";
import { t } from "../model/text.js";
import { answerTo } from "./dialogs.js";
import { find, html } from "./dom.js";

/** An option's or a button's value must not be empty, since that stands for no answer. */
export const NO_COURSE = "none";

/** @param {string} value */
export const idOfChoice = (value) => (value === NO_COURSE ? "" : value);

/** Returns an option for each course, and one for none. */
export function courseOptions() {
  const options = courses.all.map(({ id, title }) => html("option", { value: id }, title));
  return [...options, html("option", { value: NO_COURSE }, t("course.none"))];
}

/**
 * Asks which course a new class is for, every time, since a course's link takes its students straight in.
 * It returns "" for none, and nothing if the teacher thinks better of it. A teacher who has no courses is not asked.
 * @param {string} token
 * @returns {Promise<string | undefined>}
 */
export async function askForCourse(token) {
  await loadCourses(token);
  if (!hasChoiceOfCourse()) return "";
  const dialog = find("#course-choice", HTMLDialogElement);
  const buttons = courses.all.map(({ id, title }) => {
    const isChosen = id === courses.chosen?.id;
    return html("button", { type: "submit", value: id, class: isChosen && "primary", autofocus: isChosen }, title);
  });
  find(".choices", HTMLElement, dialog).replaceChildren(
    ...buttons,
    html("button", { type: "submit", value: NO_COURSE }, t("course.noneForClass")),
  );
  const answer = await answerTo(dialog);
  return answer ? idOfChoice(answer) : undefined;
}
