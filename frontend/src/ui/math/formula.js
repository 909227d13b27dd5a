/**
 * A formula in TeX, as a part of a page.
 * @import {Key} from "../../model/text.js"
 */
import { t } from "../../model/text.js";
import { html } from "../dom.js";
import { scrollsIfWide } from "../wide.js";
import { readTex, TexError } from "./parse.js";
import { typeset } from "./typeset.js";

// A stretch with fewer elements than this fits across any phone.
const LONG_STRETCH = 24;
const QUOTED_LENGTH = 60;

/** @type {Record<import("./parse.js").Cause, Key>} */
const PROBLEMS = {
  unknown: "tex.unknown",
  unclosed: "tex.unclosed",
  misplaced: "tex.misplaced",
  incomplete: "tex.incomplete",
  doubleScript: "tex.doubleScript",
  tooDeep: "tex.tooDeep",
};

/**
 * Typesets a formula, or shows its source if it cannot.
 * @param {string} source
 * @param {boolean} isDisplay Whether it has a line of its own.
 */
export function drawFormula(source, isDisplay) {
  const formula = readTex(source);
  if (formula instanceof TexError) return html("code", { class: "tex-source", "data-display": isDisplay }, source);
  const stretches = typeset(formula, isDisplay);
  if (isDisplay) return scrollsIfWide(html("span", { class: "tex", "data-display": true }, ...stretches));
  const pieces = stretches.map((math) => {
    const isLong = math.querySelectorAll("*").length > LONG_STRETCH || math.textContent.length > LONG_STRETCH;
    return isLong ? scrollsIfWide(html("span", {}, math)) : math;
  });
  return html("span", { class: "tex" }, ...pieces.flatMap((piece, k) => (k > 0 ? [html("wbr"), piece] : piece)));
}

/**
 * Says why a formula shows as its source, if it does.
 * @param {string} source
 */
export function problemInFormula(source) {
  const error = readTex(source);
  if (!(error instanceof TexError)) return undefined;
  const line = source.replace(/\s+/g, " ");
  const formula = line.length > QUOTED_LENGTH ? `${line.slice(0, QUOTED_LENGTH)}…` : line;
  return t(PROBLEMS[error.reason], { name: error.culprit, formula });
}
