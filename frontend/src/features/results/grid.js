/** A grid that makes only the cells in view, so that thousands of rows and hundreds of columns cost what one screen does. */
import { html, measure, set } from "../../ui/dom.js";

/**
 * @typedef {object} Sheet What a grid shows. Its first rows stay at the top, and its first columns are always made.
 * @property {number} rows With the headings.
 * @property {number} headings
 * @property {number} columns With the leading ones.
 * @property {number[]} leadWidths In ems.
 * @property {(row: number) => string} versionOf It changes whenever that row's cells do.
 * @property {(row: number, column: number) => HTMLElement} cellAt
 * @property {(row: number, column: number) => void} press
 */

// All in ems.
const ROW_HEIGHT = matchMedia("(any-pointer: coarse)").matches ? 2.75 : 2.125;
const [NARROWEST, WIDEST, WIDE_ENOUGH_FOR_WORDS] = [2.75, 11, 6.5];
/** In a narrower grid only the first column stays put, or there would be no room for the rest. */
const ROOM_FOR_LEADS = 44;
/** Rows and columns come and go so many at a time. A change of columns makes every row again, so it must be rare. */
const [ROW_STEP, COLUMN_STEP] = [2, 8];

const clamp = (/** @type {number} */ value, /** @type {number} */ least, /** @type {number} */ most) =>
  Math.max(least, Math.min(value, most));

/**
 * Returns the range of items that a stretch covers, with some to spare at each end.
 * @param {{from: number, length: number}} stretch
 * @param {{size: number, count: number, step: number}} items
 */
function rangeOver({ from, length }, { size, count, step }) {
  const wanted = Math.ceil(length / size) + 2 * step;
  const first = clamp(step * Math.floor(from / size / step - 0.5), 0, Math.max(count - wanted, 0));
  return [first, Math.min(first + wanted, count)];
}

export class Grid {
  /** @type {Sheet | undefined} */ #sheet;
  /** @type {Map<number, {element: HTMLElement, version: string}>} The rows that exist, by their place. */
  #made = new Map();
  #active = { row: 0, column: 0 };
  #head = html("div", { role: "rowgroup", class: "head" });
  #body = html("div", { role: "rowgroup", class: "body" });
  #element;
  #box;

  /** @param {HTMLElement} element It scrolls, and has the role of a grid. */
  constructor(element) {
    this.#element = element;
    element.append(this.#head, this.#body);
    this.#box = measure(element, () => this.#draw());
    element.addEventListener("scroll", () => this.#draw(), { passive: true });
    element.addEventListener("keydown", (event) => this.#takeKey(event));
    element.addEventListener("click", ({ target }) => {
      const id = /** @type {Element} */ (target).closest("[aria-colindex]")?.id;
      if (!id) return;
      const [, row, column] = id.split("-").map(Number);
      this.#active = { row, column };
      this.#draw();
      this.#sheet?.press(row, column);
    });
  }

  /** @param {Sheet} sheet */
  show(sheet) {
    this.#sheet = sheet;
    this.#active.row = Math.min(this.#active.row, sheet.rows - 1);
    this.#active.column = Math.min(this.#active.column, sheet.columns - 1);
    set(this.#element, { "aria-rowcount": sheet.rows, "aria-colcount": sheet.columns });
    this.#draw();
  }

  /**
   * Makes a cell the keyboard's, and scrolls it out from under the headings.
   * @param {number} row
   * @param {number} column
   */
  goTo(row, column) {
    const [sheet, element] = [this.#sheet, this.#element];
    if (!sheet) return;
    this.#active = { row: clamp(row, 0, sheet.rows - 1), column: clamp(column, 0, sheet.columns - 1) };
    const { height, width, lead, fixed } = this.#sizes(sheet);
    const top = (this.#active.row - sheet.headings) * height;
    const left = lead + (this.#active.column - sheet.leadWidths.length) * width;
    const room = element.clientHeight - this.#head.offsetHeight;
    if (top >= 0) element.scrollTop = clamp(element.scrollTop, top + height - room, top);
    if (left >= lead) element.scrollLeft = clamp(element.scrollLeft, left + width - element.clientWidth, left - fixed);
    else if (fixed < lead) element.scrollLeft = 0;
    this.#draw();
  }

  /** @param {KeyboardEvent} event */
  #takeKey(event) {
    const { row, column } = this.#active;
    const sheet = this.#sheet;
    if (!sheet || event.altKey) return;
    const page = Math.floor((this.#element.clientHeight - this.#head.offsetHeight) / this.#sizes(sheet).height);
    const isFar = event.ctrlKey || event.metaKey;
    const place = {
      ArrowUp: [row - 1, column],
      ArrowDown: [row + 1, column],
      ArrowLeft: [row, column - 1],
      ArrowRight: [row, column + 1],
      PageUp: [row - page, column],
      PageDown: [row + page, column],
      Home: [isFar ? 0 : row, 0],
      End: [isFar ? sheet.rows : row, sheet.columns],
    }[event.key];
    if (place) this.goTo(place[0], place[1]);
    else if (event.key === "Enter" || event.key === " ") sheet.press(row, column);
    else return;
    event.preventDefault();
  }

  /**
   * Returns, in pixels, a cell's size, the width of the leading columns, and how much of that never scrolls away.
   * @param {Sheet} sheet
   */
  #sizes({ columns, leadWidths }) {
    const { em, width: room } = this.#box;
    const lead = em * leadWidths.reduce((sum, each) => sum + each);
    const share = (room - lead) / Math.max(columns - leadWidths.length, 1);
    return {
      height: Math.round(em * ROW_HEIGHT),
      width: Math.floor(clamp(share, em * NARROWEST, em * WIDEST)),
      lead,
      fixed: room < em * ROOM_FOR_LEADS ? em * leadWidths[0] : lead,
    };
  }

  #draw() {
    const [sheet, element, box] = [this.#sheet, this.#element, this.#box];
    if (!sheet || box.width === 0) return;
    const { height, width, lead, fixed } = this.#sizes(sheet);
    const [leads, { headings }] = [sheet.leadWidths.length, sheet];
    const [rows, columns] = [sheet.rows - headings, sheet.columns - leads];
    // Everything is measured before anything changes, which spares the browser a layout.
    const down = { from: element.scrollTop, length: box.height - this.#head.offsetHeight };
    const across = { from: element.scrollLeft - (lead - fixed), length: box.width - fixed };
    const [top, bottom] = rangeOver(down, { size: height, count: rows, step: ROW_STEP });
    const [left, right] = rangeOver(across, { size: width, count: columns, step: COLUMN_STEP });
    this.#body.style.height = `${rows * height}px`;
    this.#head.style.width = this.#body.style.width = `max(100%, ${lead + columns * width}px)`;
    set(element, { "data-roomy": width >= box.em * WIDE_ENOUGH_FOR_WORDS || !columns, "data-narrow": fixed < lead });
    const layout = [left, right, width, height, lead].join();

    for (const [row, made] of this.#made) {
      if (row < headings || (row >= top + headings && row < bottom + headings)) continue;
      made.element.remove();
      this.#made.delete(row);
    }
    const makeRow = (/** @type {number} */ row) => this.#makeRow(sheet, row, { left, right, width, height });
    /** @type {(group: HTMLElement, from: number, to: number) => void} */
    const fill = (group, from, to) => {
      for (let row = from; row < to; row++) {
        const [old, version] = [this.#made.get(row), `${layout} ${sheet.versionOf(row)}`];
        if (old?.version === version) continue;
        const made = makeRow(row);
        old?.element.remove();
        // A screen reader goes by the order of the elements.
        group.insertBefore(made, group.children[row - from] ?? null);
        this.#made.set(row, { element: made, version });
      }
    };
    fill(this.#head, 0, headings);
    fill(this.#body, top + headings, bottom + headings);
    this.#markActive();
  }

  /**
   * @param {Sheet} sheet
   * @param {number} row
   * @param {{left: number, right: number, width: number, height: number}} layout
   */
  #makeRow({ cellAt, leadWidths, headings }, row, { left, right, width, height }) {
    const element = html("div", { role: "row", "aria-rowindex": row + 1 });
    /** @type {(column: number, pixels: number) => HTMLElement} */
    const add = (column, pixels) => {
      const cell = set(cellAt(row, column), { id: `cell-${row}-${column}`, "aria-colindex": column + 1 });
      cell.style.width = `${pixels}px`;
      return element.appendChild(cell);
    };
    let before = 0;
    for (const [column, ems] of leadWidths.entries()) {
      set(add(column, ems * this.#box.em), { "data-lead": true }).style.left = `${before}px`;
      before += ems * this.#box.em;
    }
    for (let k = left; k < right; k++) {
      const cell = add(leadWidths.length + k, width);
      if (k === left) cell.style.marginLeft = `${left * width}px`;
    }
    if (row >= headings) Object.assign(element.style, { top: `${(row - headings) * height}px`, height: `${height}px` });
    return element;
  }

  #markActive() {
    const cell = document.getElementById(`cell-${this.#active.row}-${this.#active.column}`);
    const earlier = this.#element.querySelector("[data-active]");
    if (earlier && earlier !== cell) set(earlier, { "data-active": false });
    if (cell) set(cell, { "data-active": true });
    set(this.#element, { "aria-activedescendant": cell?.id });
  }
}
