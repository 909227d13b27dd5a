/**
 * @import {Assignment} from "../../model/assignment.js"
 * @import {Order} from "./sheet.js"
 * @import {Results, Tally} from "./table.js"
 */

import { isTemporary, request, send } from "../../link/api.js";
import { poll } from "../../link/poll.js";
import { describeCounts, statusOfAssignment, titleOfAssignment } from "../../model/assignment.js";
import { changeDetector } from "../../model/screen.js";
import { t } from "../../model/text.js";
import { codeCheck } from "../../ui/code-check.js";
import { button, find, html, onClick, set, setText } from "../../ui/dom.js";
import { showDeadEnd, toastFailure } from "../../ui/notices.js";
import { save } from "../../ui/save.js";
import { Grid } from "./grid.js";
import { leadsOf, sheetOf, sorted } from "./sheet.js";
import { studentDialog } from "./student.js";
import { columnsOf, describeTally, hardestFirst, matching, nameOfColumn, tallyOf } from "./table.js";

const POLL_EVERY_MS = 2000;
const HARDEST_NAMED = 3;

/** @param {string} id */
const pathOf = (id) => `assignments/${encodeURIComponent(id || "-")}/results`;

/**
 * @param {string} id
 * @param {string} token The host key.
 * @returns {Promise<Results>}
 */
export function loadResults(id, token) {
  return request("GET", pathOf(id), { token });
}

/** @param {Results} results */
function drawHeader({ assignment, students }) {
  const title = titleOfAssignment(assignment);
  const counts = { started: students.length, finished: students.filter(({ finished }) => finished).length };
  const count = describeCounts(assignment, counts);
  document.title = t("results.pageTitleOf", { title });
  setText(find("main h1"), title);
  setText(find("#standing"), `${count} · ${statusOfAssignment(assignment)}`);
  set(find("main"), { "data-practice": assignment.practice });
}

/**
 * Shows an assignment's results, and keeps them up to date.
 * @param {Results} first
 * @param {string} token The host key.
 * @param {(assignment: Assignment) => void} showLink
 */
export function mountResults(first, token, showLink) {
  let results = first;
  /** @type {Order} */
  let order = { by: "", isReversed: false };
  let [sought, showsOnlyScored] = ["", false];
  const { id, practice = false } = first.assignment;
  const [columns, leads] = [columnsOf(first.scenes), leadsOf(practice)];
  const shownColumns = () => columns.filter(({ isScored }) => isScored || !showsOnlyScored);
  const grid = new Grid(find("#grid"));
  const student = studentDialog(
    token,
    () => results,
    () => updates.ask(),
  );
  const newHardest = changeDetector();

  /** @param {string} by */
  function sort(by) {
    order = { by, isReversed: order.by === by && !order.isReversed };
    draw();
  }

  /** @param {Tally[]} hardest */
  function drawHardest(hardest) {
    const list = find("#hardest div");
    /** @param {Tally} tally */
    const buttonOf = ({ column }) => {
      const showColumn = () => {
        order = { by: column.id, isReversed: false };
        draw();
        grid.goTo(2, leads.length + shownColumns().indexOf(column));
      };
      const element = button("", showColumn, { title: column.question });
      element.append(html("b", {}, nameOfColumn(column)), html("span"));
      return element;
    };
    // The buttons outlast a change in their numbers, and so keep the focus.
    if (newHardest(hardest.map(({ column }) => column.id).join())) list.replaceChildren(...hardest.map(buttonOf));
    for (const [k, tally] of hardest.entries())
      setText(find("span", HTMLElement, list.children[k]), describeTally(tally));
    set(find("#hardest"), { hidden: hardest.length === 0 });
  }

  function draw() {
    const tallies = shownColumns().map((column) => tallyOf(column, results.students));
    const hardest = hardestFirst(tallies).slice(0, HARDEST_NAMED);
    const students = sorted(matching(results.students, sought), order, [...leads, ...columns]);
    const whyEmpty = t(results.students.length > 0 ? "results.noMatch" : "results.nobody");
    drawHeader(results);
    drawHardest(hardest);
    setText(find("#no-students"), students.length > 0 ? "" : whyEmpty);
    grid.show(sheetOf({ students, leads, tallies, hardest: hardest[0], order, sort, open: student.open }));
    student.redraw();
  }

  const updates = poll(pathOf(id), {
    token,
    everyMs: POLL_EVERY_MS,
    changed(/** @type {Results} */ latest) {
      results = latest;
      draw();
    },
    status(refusal) {
      const isPassing = refusal && isTemporary(refusal);
      setText(
        find("#banner"),
        isPassing ? t("results.outOfDate", { reason: refusal.message }) : (refusal?.message ?? ""),
      );
      if (refusal?.code !== "not-found") return;
      updates.stop();
      for (const dialog of document.querySelectorAll("dialog")) dialog.close();
      setText(find("#banner"), "");
      showDeadEnd(t("results.gone"), refusal.message);
    },
  });

  const search = find("#find-student", HTMLInputElement);
  search.addEventListener("input", () => {
    sought = search.value;
    draw();
  });
  const filter = find("#only-scored input", HTMLInputElement);
  filter.addEventListener("change", () => {
    showsOnlyScored = filter.checked;
    draw();
  });
  set(find("#only-scored"), { hidden: new Set(columns.map(({ isScored }) => isScored)).size < 2 });
  onClick("#show-link", () => showLink(results.assignment));
  mountExports(() => results.assignment, token);
  draw();
}

/**
 * Wires the CSV and the checking of codes.
 * @param {() => Assignment} current
 * @param {string} token
 */
function mountExports(current, token) {
  const { id } = current();
  const download = async () => {
    const file = await (await send("GET", `${pathOf(id)}?format=csv`, { token })).blob();
    save(file, t("results.fileName", { title: titleOfAssignment(current()) }));
  };
  onClick("#save-results", () => download().catch(toastFailure));
  const dialog = find("#codes", HTMLDialogElement);
  dialog.append(
    codeCheck({
      students: async () => (await loadResults(id, token)).students,
      fileName: () => t("results.codesFileName", { title: titleOfAssignment(current()) }),
    }),
  );
  onClick("#close-codes", () => dialog.close());
  onClick("#check-codes", () => {
    dialog.showModal();
    find("textarea", HTMLElement, dialog).focus();
  });
}
