/** What the grid of results shows: its columns, each student's marks, and which columns were hardest. */
import { numberedTitle } from "../../model/scene.js";
import { t } from "../../model/text.js";

/**
 * @typedef {{title: string, question?: string, graded?: boolean, goal?: boolean}} Scene
 *
 * @typedef {object} Student Its last four strings have a character for each scene.
 * @property {number} seat
 * @property {string} alias
 * @property {string} completionCode
 * @property {number} scene
 * @property {number} score
 * @property {number} outOf
 * @property {boolean} finished
 * @property {string} joined
 * @property {string} active
 * @property {string} seen
 * @property {string} hinted
 * @property {string} questions
 * @property {string} goals
 *
 * @typedef {{assignment: import("../../model/assignment.js").Assignment, scenes: Scene[], students: Student[]}} Results
 *
 * @typedef {object} Column A scene has one for its question and one for its goal, or else a plain one.
 * @property {string} id
 * @property {number} scene From 1.
 * @property {"scene" | "question" | "goal"} kind
 * @property {string} title
 * @property {string} [question]
 * @property {boolean} isScored
 * @property {boolean} isLastOfScene
 *
 * @typedef {"unseen" | "seen" | "open" | "wrong" | "answered" | "right"} Mark
 * @typedef {{column: Column, right: number, tried: number}} Tally
 */

/** @type {readonly Mark[]} Sorting by a column brings those who had most trouble to the top. */
export const MARKS = ["wrong", "open", "answered", "seen", "right", "unseen"];
/** @type {Record<string, Mark | undefined>} */
const LETTERS = { r: "right", w: "wrong", a: "answered" };
/** A share of fewer students than this says little, unless the class is small. */
const ENOUGH_TRIES = 5;

/**
 * @param {Scene[]} scenes
 * @returns {Column[]}
 */
export function columnsOf(scenes) {
  return scenes.flatMap(({ title, question, graded = false, goal }, k) => {
    /** @type {Column["kind"][]} */
    const kinds = [];
    if (question) kinds.push("question");
    if (goal) kinds.push("goal");
    if (kinds.length === 0) kinds.push("scene");
    return kinds.map((kind) => ({
      id: `${kind} ${k + 1}`,
      scene: k + 1,
      kind,
      title,
      question: kind === "question" ? question : undefined,
      isScored: kind === "goal" || (kind === "question" && graded),
      isLastOfScene: kind === kinds.at(-1),
    }));
  });
}

/**
 * @param {Student} student
 * @param {Column} column
 * @returns {Mark}
 */
export function markOf(student, { kind, scene }) {
  const isSeen = student.seen[scene - 1] === "y";
  if (kind === "scene") return isSeen ? "seen" : "unseen";
  return LETTERS[(kind === "goal" ? student.goals : student.questions)[scene - 1]] ?? (isSeen ? "open" : "unseen");
}

/**
 * @param {Student} student
 * @param {Column} column
 */
export function tookHint({ hinted }, { scene, isLastOfScene }) {
  return isLastOfScene && hinted[scene - 1] === "y";
}

/**
 * Counts those who got a question right at the first try among those who have a mark for it,
 * and those who met a goal among those who have seen it.
 * @param {Column} column
 * @param {Student[]} students
 * @returns {Tally}
 */
export function tallyOf(column, students) {
  const miss = column.kind === "goal" ? "open" : "wrong";
  let [right, tried] = [0, 0];
  for (const student of column.isScored ? students : []) {
    const mark = markOf(student, column);
    if (mark === "right") right++;
    if (mark === "right" || mark === miss) tried++;
  }
  return { column, right, tried };
}

/**
 * Returns the columns that some got wrong, the hardest first. One that only the quickest few have reached is left out.
 * @param {Tally[]} tallies
 */
export function hardestFirst(tallies) {
  const mostTries = Math.max(0, ...tallies.map(({ tried }) => tried));
  const enough = Math.min(ENOUGH_TRIES, mostTries / 2);
  return tallies
    .filter(({ right, tried }) => tried >= enough && right < tried)
    .sort((one, other) => one.right / one.tried - other.right / other.tried || other.tried - one.tried);
}

/**
 * Returns the students whose alias or completion code holds what was typed.
 * @param {Student[]} students
 * @param {string} typed
 */
export function matching(students, typed) {
  const plain = (/** @type {string} */ text) => text.toLowerCase().replace(/[\s\p{Pd}]/gu, "");
  const sought = plain(typed);
  if (!sought) return students;
  // A letter or two would be found in many codes, which the grid does not show.
  const seeksCode = sought.length >= 4;
  return students.filter(
    ({ alias, completionCode }) =>
      plain(alias).includes(sought) || (seeksCode && plain(completionCode).startsWith(sought)),
  );
}

/** @param {Column} column */
export function nameOfColumn({ scene, title, kind }) {
  const name = numberedTitle(scene, title);
  return kind === "scene" ? name : t(kind === "goal" ? "results.goalIn" : "results.questionIn", { scene: name });
}

/**
 * Puts a student's mark into words.
 * @param {Student} student
 * @param {Column} column
 */
export function describeMark(student, column) {
  const isGoal = column.kind === "goal";
  const keys = /** @type {const} */ ({
    unseen: "results.unseen",
    seen: "results.seen",
    open: isGoal ? "results.notMet" : "results.unanswered",
    wrong: "results.wrong",
    answered: "results.answered",
    right: isGoal ? "results.met" : "results.right",
  });
  const mark = t(keys[markOf(student, column)]);
  return tookHint(student, column) ? t("results.withHint", { mark }) : mark;
}

/** @param {Tally} tally */
export function describeTally({ column, right, tried }) {
  return t(column.kind === "goal" ? "results.metBy" : "results.rightBy", { right, tried });
}

/** @param {Tally} tally */
export function percentOf({ right, tried }) {
  return t("results.percent", { percent: Math.round((100 * right) / tried) });
}
