/** Sets out an equation of matrices, and shows where any cell of its result comes from. */

import { plain } from "../../model/notation.js";
import { html, set } from "../../ui/dom.js";
import { precise } from "./precision.js";

/**
 * @typedef {object} Matrix
 * @property {string} label
 * @property {number[][]} values
 * @property {string[]} [rows] Names.
 * @property {string[]} [columns]
 *
 * @typedef {object} Operation
 * @property {(Matrix | string)[]} parts What stands right of the equals sign.
 * @property {(r: number, c: number) => [Matrix, number, number][]} sources
 * @property {(values: string[]) => string} spell Writes out the sum, given the sources' values.
 */

/** @param {Matrix} matrix */
export function transposed({ label, values, rows, columns }) {
  return {
    label: `${label}, transposed`,
    values: values[0].map((_, c) => values.map((row) => row[c])),
    rows: columns,
    columns: rows,
  };
}

/**
 * @param {Matrix} left
 * @param {Matrix} right
 * @param {{factor?: string, partial?: boolean}} [options] Partial means that more rows count than are shown.
 * @returns {Operation}
 */
export function product(left, right, { factor, partial } = {}) {
  const opening = [factor && `${factor} ·`, partial && "("].filter(Boolean).join(" ");
  return {
    parts: [...(opening ? [opening] : []), left, "·", right, ...(partial ? ["+ …)"] : [])],
    sources: (r, c) =>
      right.values.flatMap(
        (_, k) =>
          /** @type {[Matrix, number, number][]} */ ([
            [left, r, k],
            [right, k, c],
          ]),
      ),
    spell: (values) => {
      const terms = right.values.map((_, k) => `${values[2 * k]} × ${values[2 * k + 1]}`);
      const sum = [...terms, ...(partial ? ["…"] : [])].join(" + ");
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
export function cellwise(left, sign, ...rest) {
  return {
    parts: [left, ...rest.flatMap((matrix) => [sign, matrix])],
    sources: (r, c) => [left, ...rest].map((matrix) => [matrix, r, c]),
    spell: (values) => values.join(sign === "⊙" ? " × " : ` ${sign} `),
  };
}

/**
 * @param {string} name
 * @param {Matrix} matrix
 * @returns {Operation}
 */
export function applied(name, matrix) {
  return {
    parts: [`${name}(`, matrix, ")"],
    sources: (r, c) => [[matrix, r, c]],
    spell: ([value]) => `${name}${value.startsWith("(") ? value : `(${value})`}`,
  };
}

/**
 * @param {Matrix} result
 * @param {Operation} operation
 * @param {number} decimals
 */
export function sheet(result, { parts, sources, spell }, decimals) {
  const write = (/** @type {number} */ value) =>
    Number.isInteger(value) && Math.abs(value) < 1e5 ? plain(value) : precise(value, decimals);
  /** @type {Map<Matrix, HTMLElement[][]>} */
  const cells = new Map();

  /** @param {Matrix} matrix */
  const draw = (matrix) => {
    const { label, values, rows, columns } = matrix;
    const largest = Math.max(...values.flat().map(Math.abs)) || 1;
    const grid = values.map((row, r) =>
      row.map((value, c) => {
        const cell = html(
          "td",
          { "data-cell": matrix === result && `${r},${c}`, "data-negative": value < 0 },
          write(value),
        );
        cell.style.setProperty("--shade", (Math.abs(value) / largest).toFixed(2));
        return cell;
      }),
    );
    cells.set(matrix, grid);
    // Only the result names its rows, which leaves the room to the numbers.
    const heads = (/** @type {string | undefined} */ name) =>
      rows && matrix === result
        ? [html("th", { scope: "row" }, name || html("span", { class: "unseen" }, "Point"))]
        : [];
    const top = columns
      ? [html("tr", {}, ...heads(""), ...columns.map((name) => html("th", { scope: "col" }, name)))]
      : [];
    const table = html(
      "table",
      { "aria-label": label },
      ...top,
      ...grid.map((row, r) => html("tr", {}, ...heads(rows?.[r]), ...row)),
    );
    return html("figure", { class: "matrix" }, html("figcaption", {}, label), html("div", {}, table));
  };
  // A sign stays with the matrix that follows it, wherever the line breaks.
  const terms = [html("div")];
  for (const part of [result, "=", ...parts]) {
    const last = terms[terms.length - 1];
    const term =
      !(typeof part === "string" && part.endsWith(")")) && last.querySelector(".matrix") ? html("div") : last;
    if (term !== last) terms.push(term);
    term.append(typeof part === "string" ? html("span", { class: "sign" }, part) : draw(part));
  }
  const element = html("div", { class: "sheet" }, ...terms);

  /** @param {number[] | undefined} at */
  const point = (at) => {
    const [r, c] = at ?? [];
    const own = cells.get(result)?.[r]?.[c];
    const from = own ? sources(r, c) : [];
    const lit = new Set([own, ...from.map(([matrix, row, column]) => cells.get(matrix)?.[row][column])]);
    for (const cell of [...cells.values()].flat(2)) set(cell, { "data-lit": own && String(lit.has(cell)) });
    if (!own) return undefined;
    const values = from.map(([matrix, row, column]) => write(matrix.values[row][column]).replace(/^−.*/, "($&)"));
    return `${own.textContent} = ${spell(values)}`;
  };
  return { work: [element], point };
}
