/**
 * Lays out an equation of matrices, and shows where any cell of its result comes from.
 * @import {Content} from "./content.js"
 */

import { plain } from "../../model/notation.js";
import { t } from "../../model/text.js";
import { html, set, setText } from "../../ui/dom.js";
import { precise } from "./precision.js";

/**
 * @typedef {object} Matrix
 * @property {string} label
 * @property {number[][]} values
 * @property {Heading[]} [rows]
 * @property {Heading[]} [columns]
 *
 * @typedef {{name: string, tint?: number}} Heading A row's or a column's name, with the colour of its neuron.
 *
 * @typedef {object} Operation
 * @property {(Matrix | string)[]} parts The matrices and signs to the right of the equals sign.
 * @property {(r: number, c: number) => [Matrix, number, number][]} operands The cells that give a cell of the result.
 * @property {(values: string[]) => string} arithmetic Writes out the calculation, given the operands' values.
 */

/** @param {Matrix} matrix */
export function transposed({ label, values, rows, columns }) {
  return {
    label: t("matrices.label.transposed", { matrix: label }),
    values: values[0].map((_, c) => values.map((row) => row[c])),
    rows: columns,
    columns: rows,
  };
}

/**
 * @param {Matrix} left
 * @param {Matrix} right
 * @param {{factor?: string, hasMoreRows?: boolean}} [options] The sum may be over more rows than are shown.
 * @returns {Operation}
 */
export function product(left, right, { factor, hasMoreRows } = {}) {
  const opening = [factor && `${factor} ·`, hasMoreRows && "("].filter(Boolean).join(" ");
  return {
    parts: [...(opening ? [opening] : []), left, "·", right, ...(hasMoreRows ? ["+ …)"] : [])],
    operands: (r, c) =>
      right.values.flatMap(
        (_, k) =>
          /** @type {[Matrix, number, number][]} */ ([
            [left, r, k],
            [right, k, c],
          ]),
      ),
    arithmetic: (values) => {
      const terms = right.values.map((_, k) => `${values[2 * k]} × ${values[2 * k + 1]}`);
      const sum = [...terms, ...(hasMoreRows ? ["…"] : [])].join(" + ");
      return factor ? `${factor} × (${sum})` : sum;
    },
  };
}

/**
 * @param {Matrix} left
 * @param {"+" | "−" | "⊙"} sign
 * @param {...Matrix} rest
 * @returns {Operation}
 */
export function elementwise(left, sign, ...rest) {
  return {
    parts: [left, ...rest.flatMap((matrix) => [sign, matrix])],
    operands: (r, c) => [left, ...rest].map((matrix) => [matrix, r, c]),
    arithmetic: (values) => values.join(sign === "⊙" ? " × " : ` ${sign} `),
  };
}

/**
 * Applies a function to each cell.
 * @param {string} name
 * @param {Matrix} matrix
 * @returns {Operation}
 */
export function applied(name, matrix) {
  return {
    parts: [`${name}(`, matrix, ")"],
    operands: (r, c) => [[matrix, r, c]],
    arithmetic: ([value]) => `${name}${value.startsWith("(") ? value : `(${value})`}`,
  };
}

/**
 * @param {Matrix} matrix
 * @returns {Operation}
 */
export function softmaxByRow(matrix) {
  return {
    ...applied("softmax", matrix),
    operands: (r, c) => [c, ...matrix.values[r].keys()].map((column) => [matrix, r, column]),
    arithmetic: (values) => {
      const [own, ...row] = values.map((value) => `exp(${value.replace(/[()]/g, "")})`);
      return `${own} / (${row.join(" + ")})`;
    },
  };
}

/**
 * @param {Matrix} result
 * @param {Operation} operation
 * @param {number} decimals
 * @returns {Pick<Content, "body" | "hasTables" | "cells">}
 */
export function matrixEquation(result, { parts, operands, arithmetic }, decimals) {
  const format = (/** @type {number} */ value) =>
    Number.isInteger(value) && Math.abs(value) < 1e5 ? plain(value) : precise(value, decimals);
  /** @type {Map<Matrix, HTMLElement[][]>} */
  const cells = new Map();
  /** @type {Map<EventTarget | null, number[]>} The row and column of each cell of the result. */
  const positions = new Map();

  /** @param {Matrix} matrix */
  const draw = (matrix) => {
    const isResult = matrix === result;
    const grid = matrix.values.map((row, r) =>
      row.map((_, c) => {
        const cell = html("td", { "data-cell": isResult && `${r},${c}` });
        if (isResult) positions.set(cell, [r, c]);
        return cell;
      }),
    );
    fillCells(grid, matrix.values, format);
    cells.set(matrix, grid);
    // Only the result names its rows, which leaves more room for the numbers.
    return matrixFigure(isResult ? matrix : { ...matrix, rows: undefined }, grid);
  };
  const [left, ...right] = groupIntoTerms([result, "=", ...parts]).map((term) =>
    html(
      "div",
      { class: "operand" },
      ...term.map((part) => (typeof part === "string" ? html("span", { class: "sign" }, part) : draw(part))),
    ),
  );

  /** @param {number[] | undefined} position */
  const explain = (position) => {
    const [r, c] = position ?? [];
    const own = cells.get(result)?.[r]?.[c];
    const from = own ? operands(r, c) : [];
    const highlighted = new Set([own, ...from.map(([matrix, row, column]) => cells.get(matrix)?.[row][column])]);
    for (const cell of [...cells.values()].flat(2)) set(cell, { "data-lit": own && String(highlighted.has(cell)) });
    if (!own) return undefined;
    const values = from.map(([matrix, row, column]) => format(matrix.values[row][column]).replace(/^−.*/, "($&)"));
    return `${format(result.values[r][c])} = ${arithmetic(values)}`;
  };
  return {
    body: [html("div", { class: "tables" }, left, html("div", { class: "side" }, ...right))],
    hasTables: true,
    cells: { positionOf: (element) => positions.get(element), explain },
  };
}

/**
 * Groups each matrix with the signs before it and any bracket that closes after it, so that a line breaks only
 * between such groups.
 * @param {(Matrix | string)[]} parts
 */
function groupIntoTerms(parts) {
  /** @type {(Matrix | string)[][]} */
  const terms = [[]];
  for (const part of parts) {
    const last = terms[terms.length - 1];
    const closesBracket = typeof part === "string" && part.endsWith(")");
    if (!closesBracket && last.some((each) => typeof each !== "string")) terms.push([part]);
    else last.push(part);
  }
  return terms;
}

/**
 * Writes a matrix's values in its cells, and shades each by its size.
 * @param {HTMLElement[][]} grid
 * @param {number[][]} values
 * @param {(value: number) => string} format
 */
export function fillCells(grid, values, format) {
  const largest = Math.max(...values.flat().map(Math.abs)) || 1;
  for (const [r, row] of values.entries()) {
    for (const [c, value] of row.entries()) {
      setText(set(grid[r][c], { "data-negative": value < 0 }), format(value));
      grid[r][c].style.setProperty("--shade", (Math.abs(value) / largest).toFixed(2));
    }
  }
}

/**
 * @param {Omit<Matrix, "values">} matrix
 * @param {HTMLElement[][]} grid Its cells.
 */
export function matrixFigure({ label, rows, columns }, grid) {
  /** @type {(scope: string, heading: Heading) => HTMLElement} */
  const heading = (scope, { name, tint }) => html("th", { scope, "data-neuron": tint }, name);
  const corner = rows
    ? [html("th", { scope: "row" }, html("span", { class: "unseen" }, t("matrices.rowHeading")))]
    : [];
  const head = columns ? [html("tr", {}, ...corner, ...columns.map((column) => heading("col", column)))] : [];
  const body = grid.map((row, r) => html("tr", {}, ...(rows ? [heading("row", rows[r])] : []), ...row));
  const table = html("table", { "aria-label": label }, ...head, ...body);
  return html("figure", { class: "matrix" }, html("figcaption", {}, label), html("div", {}, table));
}
