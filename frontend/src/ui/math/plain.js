/** @import {Part} from "./parse.js" */
import { readTex, TexError } from "./parse.js";

/**
 * Writes a formula on one line of plain text, for a place that cannot hold MathML.
 * @param {string} source
 */
export function plainTex(source) {
  const formula = readTex(source);
  return formula instanceof TexError ? source : written(formula).replace(/\s+/g, " ").trim();
}

/**
 * @param {Part} part
 * @returns {string}
 */
function written({ kind, text = "", parts = [], role, above, below, open = "", close = "" }) {
  const inner = parts.map(written);
  const grouped = (/** @type {string} */ term) =>
    [...term].length > 1 && !/^[\p{L}\d′∂]+$/u.test(term) ? `(${term})` : term;
  if (kind === "space") return " ";
  if (kind === "fraction") return inner.map(grouped).join("/");
  if (kind === "root") return `√${grouped(inner[0])}`;
  if (kind === "accent" || kind === "wide") return text === "^" ? `${inner[0]}\u0302` : inner[0];
  if (kind === "table") return parts.map(({ parts: cells = [] }) => cells.map(written).join(" ")).join("; ");
  if (kind === "scripts") {
    const raised = above ? `^${grouped(written(above))}`.replace("^′", "′") : "";
    return `${inner[0]}${below ? `_${grouped(written(below))}` : ""}${raised}`;
  }
  return role === "relation" ? ` ${text} ` : open + text + inner.join("") + close;
}
