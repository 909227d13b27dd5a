/**
 * The teacher's courses, and the one that their home page shows.
 * @import {Course} from "../model/course.js"
 */
import { request } from "./api.js";
import { tabStorage } from "./storage.js";

export const courses = {
  /** @type {Course[]} */
  all: [],
  /** @type {Course | undefined} */
  chosen: undefined,
  /** An instructor from an LMS has one course, and can make no other. */
  isFixed: false,
};

/** @type {(() => void)[]} */
const listeners = [];
let requests = 0;

/** @param {() => void} listener It is called when the list or the choice has changed. */
export function onCourses(listener) {
  listeners.push(listener);
}

/**
 * @param {string} token
 * @param {string} [choice] The id of the course to show. It is the tab's last choice if absent.
 */
export async function loadCourses(token, choice) {
  const mine = ++requests;
  /** @type {{courses: Course[], only?: string}} */
  const answer = await request("GET", "courses", { token });
  const isSame = JSON.stringify(answer.courses) === JSON.stringify(courses.all);
  if (mine !== requests && !choice) return;
  [courses.all, courses.isFixed] = [answer.courses, Boolean(answer.only)];
  if (!isSame || choice) chooseCourse(answer.only ?? choice ?? tabStorage.get("course"));
}

/** @param {string | undefined} id */
export function chooseCourse(id) {
  courses.chosen = courses.all.find((each) => each.id === id);
  tabStorage.set("course", courses.chosen?.id);
  for (const listener of listeners) listener();
}

/**
 * Reports whether a room, recording or assignment belongs on the home page as it is now.
 * @param {{course?: string}} item
 */
export function isInView({ course }) {
  if (courses.chosen && !courses.isFixed) return course === courses.chosen.id;
  // What was in a course that has just been deleted has gone with it.
  return !course || courses.all.some((each) => each.id === course);
}

/**
 * Returns the title of an item's course, unless the page shows that course alone.
 * @param {{course?: string}} item
 */
export function titleOfCourse({ course }) {
  return courses.chosen ? undefined : courses.all.find((each) => each.id === course)?.title;
}

/** Reports whether the teacher has anything to choose between. */
export function hasChoiceOfCourse() {
  return courses.all.length > 0 && !courses.isFixed;
}
