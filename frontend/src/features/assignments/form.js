/**
 * The form that makes an assignment or a practice link, or changes one's title and closing date.
 * @import {Assignment} from "../../model/assignment.js"
 * @import {Message} from "../../model/protocol.js"
 */

import { asRefusal, Refused, request } from "../../link/api.js";
import { courses, hasChoiceOfCourse, onCourses } from "../../link/courses.js";
import { randomName } from "../../link/ids.js";
import { titleOfAssignment } from "../../model/assignment.js";
import { loadServerSentences, say, t } from "../../model/text.js";
import { courseOptions, idOfChoice, NO_COURSE } from "../../ui/course-choice.js";
import { find, html, onClick, onSubmit, set, setText } from "../../ui/dom.js";
import { linkDialog } from "./link.js";

/**
 * @typedef {object} Job
 * @property {string} heading
 * @property {string} action
 * @property {string} note
 * @property {string} title
 * @property {string} [course] With none, the teacher must choose.
 * @property {string} [closes]
 * @property {number} [maxStudents]
 * @property {(fields: {title: string, closes?: string | null, maxStudents: number, course?: string}) => Promise<Assignment>} submit
 * @property {boolean} [isNew]
 */

const END_OF_DAY = "23:59";

/**
 * Returns a moment as a date field and a time field hold it.
 * @param {string} [moment]
 */
function inFields(moment) {
  if (!moment) return ["", END_OF_DAY];
  const time = new Date(moment);
  return new Date(time.getTime() - 60_000 * time.getTimezoneOffset()).toISOString().slice(0, 16).split("T");
}

/**
 * Returns a sentence about a lesson's first mistake, or "" if it has none.
 * @param {string} id
 * @param {string} token
 */
async function mistakeIn(id, token) {
  const [draft] = await Promise.all([request("GET", `lessons/${id}/draft`, { token }), loadServerSentences()]);
  /** @type {{scene: number, problem: Message} | undefined} */
  const first = draft.problems[0];
  if (!first) return "";
  const values = { number: first.scene, cause: say(first.problem) };
  return t(first.scene ? "assign.mistakeInScene" : "assign.mistakeInLesson", values);
}

/**
 * @param {string} token The host key.
 * @param {(assignment: Assignment) => unknown} [changed]
 */
export function assigner(token, changed) {
  const dialog = find("#assignment-form", HTMLDialogElement);
  const [title, date, time, places] = ["title", "date", "time", "places"].map((name) =>
    find(`[name=${name}]`, HTMLInputElement, dialog),
  );
  const error = find(".error", HTMLElement, dialog);
  const course = find("[name=course]", HTMLSelectElement, dialog);
  const showLink = linkDialog(token);
  /** @type {Job} */
  let job;

  function drawClosing() {
    const zone = Intl.DateTimeFormat().resolvedOptions().timeZone.replaceAll("_", " ");
    setText(find("#closing-note"), date.value ? t("assign.inZone", { zone }) : t("assign.noDateNote"));
    set(time, { disabled: !date.value });
    set(find("#clear-closing"), { hidden: !date.value });
  }

  /** @param {string} value */
  function drawCourses(value) {
    const isAsked = hasChoiceOfCourse();
    course.replaceChildren(html("option", { value: "", hidden: true }, t("course.choose")), ...courseOptions());
    course.value = value;
    set(course, { required: isAsked });
    set(find("#assignment-course"), { hidden: !isAsked });
  }

  /** @param {Job} next */
  function open(next) {
    job = next;
    title.value = job.title;
    places.value = String(job.maxStudents ?? places.max);
    [date.value, time.value] = inFields(job.closes);
    setText(find("h2", HTMLElement, dialog), job.heading);
    setText(find("[type=submit]", HTMLElement, dialog), job.action);
    setText(find("#assignment-note"), job.note);
    setText(error, "");
    drawClosing();
    drawCourses(job.course ?? "");
    dialog.showModal();
  }

  /** A date that has not been touched is left out, so that a closed assignment can still be renamed. */
  function readClosing() {
    if (`${date.value},${time.value}` === inFields(job.closes).join()) return undefined;
    if (!date.value) return null;
    const closes = new Date(`${date.value}T${time.value || END_OF_DAY}`);
    if (closes.getTime() > Date.now()) return closes.toISOString();
    throw new Refused({ code: "out-of-range", message: t("assign.pastDate") });
  }

  async function submit() {
    const submitted = job;
    setText(error, "");
    try {
      const assignment = await submitted.submit({
        title: title.value,
        closes: readClosing(),
        maxStudents: places.valueAsNumber,
        course: course.required ? idOfChoice(course.value) : undefined,
      });
      // On a slow network the form may have been closed meanwhile, and opened for something else.
      if (job === submitted && dialog.open) {
        dialog.close();
        if (submitted.isNew) showLink(assignment);
      }
      changed?.(assignment);
    } catch (failure) {
      if (job === submitted) setText(error, asRefusal(failure).message);
    }
  }

  /**
   * Returns a way to make an assignment. Trying again after a lost answer still makes only one.
   * @param {{lesson: string} | {practice: true}} what
   * @returns {Job["submit"]}
   */
  function creator(what) {
    const name = randomName();
    return (fields) => request("POST", "assignments", { token, body: { ...what, ...fields, request: name } });
  }

  /** @param {{id: string, title: string}} lesson */
  function assign(lesson) {
    const create = creator({ lesson: lesson.id });
    // If this check is lost, the server still refuses a scene that it cannot run.
    const mistake = mistakeIn(lesson.id, token).catch(() => "");
    /** @type {Job["submit"]} */
    const submit = async (fields) => {
      if (await mistake) throw new Refused({ code: "bad-lesson", message: await mistake });
      return create(fields);
    };
    const words = { heading: t("assign.asHomework"), action: t("assign.assign"), note: t("assign.frozen") };
    open({ ...words, title: lesson.title, course: courses.chosen?.id, submit, isNew: true });
    void mistake.then((sentence) => sentence && job.submit === submit && setText(error, sentence));
  }

  function makePractice() {
    const words = { heading: t("assign.newPractice"), action: t("assign.makeLink"), note: t("assign.practiceNote") };
    open({
      ...words,
      title: t("assign.practiceLab"),
      course: courses.chosen?.id,
      submit: creator({ practice: true }),
      isNew: true,
    });
  }

  /** @param {Assignment} assignment */
  function edit(assignment) {
    open({
      heading: t("assign.edit"),
      action: t("assign.save"),
      note: t("assign.editNote"),
      title: titleOfAssignment(assignment),
      course: assignment.course ?? NO_COURSE,
      closes: assignment.closes,
      maxStudents: assignment.maxStudents,
      submit: (fields) => {
        const body = { ...fields, title: fields.title.trim() || undefined };
        return request("PATCH", `assignments/${assignment.id}`, { token, body });
      },
    });
  }

  onCourses(() => drawCourses(course.value));
  date.addEventListener("input", drawClosing);
  onClick("#clear-closing", () => {
    date.value = "";
    date.focus();
    drawClosing();
  });
  onClick("#assignment-form .cancel", () => dialog.close());
  onSubmit(find("form", HTMLElement, dialog), submit);
  return { assign, makePractice, edit, showLink };
}
