/** @import {CheckedLine, Holder} from "../model/completion-codes.js" */

import { asRefusal } from "../link/api.js";
import { checkCodes } from "../model/completion-codes.js";
import { sheetOf } from "../model/spreadsheet.js";
import { t } from "../model/text.js";
import { copyText } from "./copy.js";
import { button, html, set, setText } from "./dom.js";
import { save } from "./save.js";

const TYPING_PAUSE_MS = 250;
const MOST_ROWS_SHOWN = 500;
const MOST_TEXT_SHOWN = 200;
const MOST_LINES_NAMED = 5;

/** @typedef {{heading: string, of: (line: CheckedLine) => string | number}} Column */

/** @param {CheckedLine} line */
function verdictOf({ verdict, sharedBy = [] }) {
  if (verdict === "twice") return t("codes.twice", { lines: sharedBy.slice(0, MOST_LINES_NAMED).map(String) });
  return { valid: t("codes.valid"), unknown: t("codes.unknown"), none: t("codes.none"), blank: "" }[verdict];
}

/**
 * Returns the columns of the outcome, less those that no student has.
 * @param {readonly Holder[]} holders
 * @returns {Column[]}
 */
function columnsFor(holders) {
  const hasScores = holders.some(({ outOf }) => outOf);
  /** @type {[boolean, string, (holder: Holder) => string | number | undefined][]} */
  const facts = [
    [holders.some(({ alias }) => alias), t("codes.alias"), ({ alias }) => alias],
    [hasScores, t("codes.score"), ({ score }) => score],
    [hasScores, t("codes.outOf"), ({ outOf }) => outOf],
    [
      holders.some(({ finished }) => finished !== undefined),
      t("codes.finished"),
      ({ finished }) => t(finished ? "option.yes" : "option.no"),
    ],
  ];
  return [
    { heading: t("codes.code"), of: ({ code }) => code },
    { heading: t("codes.result"), of: verdictOf },
    ...facts.flatMap(([isKnown, heading, of]) =>
      isKnown ? { heading, of: (/** @type {CheckedLine} */ { holder }) => (holder && of(holder)) ?? "" } : [],
    ),
  ];
}

/**
 * Returns the outcome as a spreadsheet's rows, after the pasted cells.
 * @param {CheckedLine[]} lines
 * @param {Column[]} columns
 */
function rowsOf(lines, columns) {
  const pasted = lines.map(({ text }) => text.split("\t"));
  const width = pasted.reduce((most, cells) => Math.max(most, cells.length), 1);
  const padded = (/** @type {string[]} */ cells) => Array.from({ length: width }, (_, k) => cells[k] ?? "");
  return [
    [...padded([t("codes.pasted")]), ...columns.map(({ heading }) => heading)],
    ...lines.map((line, k) => [...padded(pasted[k]), ...columns.map(({ of }) => of(line))]),
  ];
}

/**
 * @param {CheckedLine[]} lines
 * @param {readonly Holder[]} holders
 */
function summaryOf(lines, holders) {
  const count = (/** @type {CheckedLine["verdict"]} */ wanted) =>
    lines.filter(({ verdict }) => verdict === wanted).length;
  const listed = new Set(lines.flatMap(({ holder }) => holder ?? [])).size;
  const counts = { valid: count("valid"), twice: count("twice"), unknown: count("unknown"), none: count("none") };
  return t("codes.summary", { ...counts, missing: holders.length - listed });
}

/**
 * @param {CheckedLine[]} lines
 * @param {Column[]} columns
 */
function tableOf(lines, columns) {
  const headings = [t("codes.line"), t("codes.pasted"), ...columns.map(({ heading }) => heading)];
  const rowOf = (/** @type {CheckedLine} */ line) => {
    const pasted = line.text.slice(0, MOST_TEXT_SHOWN).replace(/\t+/g, " · ");
    const cells = [line.number, pasted, ...columns.map(({ of }) => of(line))];
    return html("tr", { "data-verdict": line.verdict }, ...cells.map((cell) => html("td", {}, String(cell))));
  };
  return html(
    "table",
    {},
    html("thead", {}, html("tr", {}, ...headings.map((heading) => html("th", { scope: "col" }, heading)))),
    html("tbody", {}, ...lines.map(rowOf)),
  );
}

/**
 * Returns a box that checks a pasted list of completion codes. What is pasted is never sent or stored.
 * @param {object} source
 * @param {() => Promise<readonly Holder[]>} source.students It is called for each check, so that a latecomer's code is known.
 * @param {() => string} source.fileName With or without its extension.
 */
export function codeCheck({ students, fileName }) {
  /** @type {CheckedLine[]} */
  let lines = [];
  /** @type {Column[]} */
  let columns = [];
  let [checks, showsOnlyProblems] = [0, false];
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;

  // A browser's spelling checker may send the text to its maker.
  const list = html("textarea", { rows: 4, wrap: "off", spellcheck: "false", autocomplete: "off" });
  const status = html("p", { role: "status" });
  const retry = button(t("codes.tryAgain"), check, { hidden: true });
  const filter = html("input", { type: "checkbox" });
  const sheet = html("div", { class: "sheet", tabindex: 0, role: "group", "aria-label": t("codes.result") });
  const overflow = html("p", { class: "aside" });
  const saveFile = () => {
    // Without a byte order mark, Excel takes UTF-8 for a local code page.
    const file = new Blob(["\ufeff", sheetOf(rowsOf(lines, columns), ",")], { type: "text/csv" });
    save(file, fileName().replace(/(\.csv)?$/, ".csv"));
  };
  const tools = html(
    "div",
    { class: "row" },
    html("label", {}, filter, t("codes.onlyProblems")),
    button(t("codes.copy"), () => copyText(sheetOf(rowsOf(lines, columns), "\t"))),
    button(t("codes.save"), saveFile),
  );
  const outcome = html("div", { class: "outcome", hidden: true }, sheet, overflow, tools);

  function draw() {
    const wanted = lines.filter(({ verdict }) => verdict !== "blank" && !(showsOnlyProblems && verdict === "valid"));
    sheet.replaceChildren(tableOf(wanted.slice(0, MOST_ROWS_SHOWN), columns));
    setText(
      set(overflow, { hidden: wanted.length <= MOST_ROWS_SHOWN }),
      t("codes.firstRows", { most: MOST_ROWS_SHOWN }),
    );
    set(outcome, { hidden: lines.length === 0 });
  }

  async function check() {
    const mine = ++checks;
    const answer = list.value.trim() ? await students().catch(asRefusal) : [];
    if (mine !== checks) return;
    const holders = answer instanceof Error ? [] : answer;
    // With no list of students, every code would pass for an unknown one.
    lines = answer instanceof Error ? [] : checkCodes(list.value, holders);
    columns = columnsFor(holders);
    set(retry, { hidden: !(answer instanceof Error) });
    setText(status, answer instanceof Error ? answer.message : lines.length > 0 ? summaryOf(lines, holders) : "");
    draw();
  }

  list.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(check, TYPING_PAUSE_MS);
  });
  filter.addEventListener("change", () => {
    showsOnlyProblems = filter.checked;
    draw();
  });
  const label = html("label", {}, t("codes.pasteHere"), list);
  const box = html("div", { class: "code-check" }, label, html("p", { class: "aside" }, t("codes.private")));
  box.append(status, retry, outcome);
  // A list that is come back to is checked again, since students may have finished meanwhile.
  new IntersectionObserver((entries) => entries.at(-1)?.isIntersecting && list.value && check()).observe(box);
  return box;
}
