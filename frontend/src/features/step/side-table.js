/** @import {SideFigure} from "./content.js" */
import { html } from "../../ui/dom.js";

/**
 * Makes a small table to stand beside the diagram.
 * @param {string} title
 * @param {string[]} headings
 * @param {{name: string | Element, tint?: number, cells: string[]}[]} rows
 * @returns {SideFigure}
 */
export function sideTable(title, headings, rows) {
  const head = html("tr", {}, ...headings.map((name) => html("th", { scope: "col" }, name)));
  const body = rows.map(({ name, tint, cells }) =>
    html(
      "tr",
      {},
      html("th", { scope: "row", "data-neuron": tint }, name),
      ...cells.map((text) => html("td", {}, text)),
    ),
  );
  return { title, draw: () => html("table", { class: "side-table" }, head, ...body) };
}
