/**
 * The cells of the grid of results: a row of headings, a row that sums each column up, and a row for each student.
 * @import {Sheet} from "./grid.js"
 * @import {Column, Student, Tally} from "./table.js"
 */

import { dateAndTime } from "../../model/dates.js";
import { t } from "../../model/text.js";
import { html, set } from "../../ui/dom.js";
import { describeMark, describeTally, MARKS, markOf, nameOfColumn, percentOf, tookHint } from "./table.js";

/**
 * @typedef {{id: string, heading: string, width: number, text: (student: Student) => string, rank: (student: Student) => number | string}} Lead
 * @typedef {{by: string, isReversed: boolean}} Order It names a column, or none for the order of joining.
 */

const NARROW = matchMedia("(max-width: 40rem)");

/**
 * Returns the columns that say who a student is and how they stand.
 * @param {boolean} isPractice
 * @returns {Lead[]}
 */
export function leadsOf(isPractice) {
  /** @type {Lead} */
  const alias = {
    id: "alias",
    heading: t("results.student"),
    width: NARROW.matches ? 8.5 : 12,
    text: ({ alias }) => alias,
    rank: ({ alias }) => alias,
  };
  if (isPractice) {
    const text = (/** @type {Student} */ { joined }) => dateAndTime(joined);
    return [alias, { id: "joined", heading: t("results.joined"), width: 12.5, text, rank: ({ joined }) => joined }];
  }
  return [
    alias,
    {
      id: "score",
      heading: t("codes.score"),
      width: 4.75,
      text: ({ score, outOf }) => (outOf > 0 ? t("results.score", { score, outOf }) : ""),
      rank: ({ score }) => score,
    },
    {
      id: "place",
      heading: t("results.place"),
      width: 5.25,
      text: ({ finished, scene }) => (finished ? t("codes.finished") : String(scene)),
      rank: ({ finished, scene }) => (finished ? Infinity : scene),
    },
  ];
}

/**
 * @param {Student[]} students
 * @param {Order} order
 * @param {(Lead | Column)[]} columns
 */
export function sorted(students, { by, isReversed }, columns) {
  const column = columns.find(({ id }) => id === by);
  if (!column) return students;
  /** @type {Lead["rank"]} */
  const rank = "rank" in column ? column.rank : (student) => MARKS.indexOf(markOf(student, column));
  const sign = isReversed ? -1 : 1;
  return [...students].sort((one, other) => {
    const [a, b] = [rank(one), rank(other)];
    return a === b ? 0 : a < b ? -sign : sign;
  });
}

/** @param {Column} column */
function headingOf(column) {
  const { scene, kind, title, question } = column;
  const name = nameOfColumn(column);
  const label = question && question !== title ? t("common.actionOn", { action: name, subject: question }) : name;
  const tag = kind === "scene" ? [] : [html("small", {}, t(kind === "goal" ? "results.goal" : "results.question"))];
  const words = html("span", { class: "words" }, ...tag, html("span", {}, title));
  return html("div", { title: label, "aria-label": label, "data-kind": kind }, words, html("b", {}, String(scene)));
}

/**
 * @param {Tally} tally
 * @param {boolean} isHardest
 */
function summaryOf(tally, isHardest) {
  const cell = html("div", { role: "gridcell" });
  if (tally.tried === 0) return cell;
  const label = isHardest ? t("results.hardestCell", { tally: describeTally(tally) }) : describeTally(tally);
  cell.style.setProperty("--share", `${(100 * tally.right) / tally.tried}%`);
  set(cell, { class: "tally", title: label, "aria-label": label, "data-hardest": isHardest }).append(percentOf(tally));
  return cell;
}

/**
 * @param {Student} student
 * @param {Column} column
 */
function markCell(student, column) {
  const isHere = student.scene === column.scene && !student.finished;
  const mark = describeMark(student, column);
  return html("div", {
    role: "gridcell",
    "aria-label": isHere ? t("results.hereNow", { mark }) : mark,
    "data-mark": markOf(student, column),
    "data-hint": tookHint(student, column),
    "data-here": isHere,
  });
}

/**
 * @param {object} content
 * @param {Student[]} content.students Those to show, in order.
 * @param {Lead[]} content.leads
 * @param {Tally[]} content.tallies One for each column to show.
 * @param {Tally} [content.hardest]
 * @param {Order} content.order
 * @param {(by: string) => void} content.sort
 * @param {(student: Student, scene: number) => void} content.open Scene 0 is whichever they are in.
 * @returns {Sheet}
 */
export function sheetOf({ students, leads, tallies, hardest, order, sort, open }) {
  const headings = tallies.some(({ column }) => column.isScored) ? 2 : 1;
  const all = [...leads, ...tallies.map(({ column }) => column)];
  const direction = order.isReversed ? "descending" : "ascending";
  const headingsVersion = JSON.stringify([
    order,
    hardest?.column.id,
    tallies.map(({ right, tried }) => [right, tried]),
  ]);

  /** @type {Sheet["cellAt"]} */
  const cellAt = (row, place) => {
    const [column, student, tally] = [all[place], students[row - headings], tallies[place - leads.length]];
    if (row === 0) {
      const cell = "rank" in column ? html("div", {}, html("b", {}, column.heading)) : headingOf(column);
      return set(cell, { role: "columnheader", "aria-sort": column.id === order.by && direction });
    }
    const role = place === 0 ? "rowheader" : "gridcell";
    if (student)
      return "rank" in column
        ? html("div", { role }, html("span", {}, column.text(student)))
        : markCell(student, column);
    return tally
      ? summaryOf(tally, tally === hardest)
      : html("div", { role }, place === 0 ? t("results.gotItRight") : "");
  };
  return {
    rows: headings + students.length,
    headings,
    columns: all.length,
    leadWidths: leads.map(({ width }) => width),
    versionOf: (row) => `${all.length} ${row < headings ? headingsVersion : JSON.stringify(students[row - headings])}`,
    cellAt,
    press(row, place) {
      if (row < headings) sort(all[place].id);
      else open(students[row - headings], tallies[place - leads.length]?.column.scene ?? 0);
    },
  };
}
