/**
 * Sets out notes, slides and questions that the server has read. A page that uses it needs prose.css.
 * @import {Block, Words} from "../model/protocol.js"
 */
import { runsIn } from "../model/prose.js";
import { t } from "../model/text.js";
import { html } from "./dom.js";
import { drawFormula, problemInFormula } from "./math/formula.js";
import { drawPicture } from "./picture.js";
import { scrollsIfWide } from "./wide.js";

/** @type {Record<string, "ul" | "ol" | undefined>} */
const LIST_TAGS = { bullet: "ul", numbered: "ol" };

/**
 * @param {Block[]} blocks
 * @param {"h2" | "h3"} [firstHeading] The tag of the first heading. Later ones are h3.
 */
export function drawProse(blocks, firstHeading = "h3") {
  const links = runsIn(blocks).flatMap(({ link }) => link ?? []);
  let heading = firstHeading;

  /** @param {Block} block */
  const wordsOf = ({ runs }) =>
    drawRuns(runs.map((run) => (run.sameLink ? { ...run, link: links[run.sameLink - 1] } : run)));

  /** @type {(block: Block) => HTMLElement} */
  const drawBlock = (block) => {
    const { kind, runs, level, number, blocks: inner = [] } = block;
    if (kind === "table") return drawTable(inner, wordsOf);
    if (kind === "rule") return html("hr");
    if (kind === "code" || kind === "source") return html("pre", {}, ...wordsOf(block));
    if (kind === "quote") return html("blockquote", {}, ...wordsOf(block), ...drawBlocks(inner));
    if (LIST_TAGS[kind]) return html("li", { value: number }, ...wordsOf(block), ...drawBlocks(inner));
    if (kind === "heading") {
      const tag = heading;
      heading = "h3";
      return html(tag, { "data-level": level }, ...wordsOf(block));
    }
    const isFigure = runs.some(({ picture }) => picture) && runs.every(({ picture, text }) => picture || !text.trim());
    return html("p", { class: isFigure && "pictures" }, ...wordsOf(block));
  };

  /** @param {Block[]} siblings */
  const drawBlocks = (siblings) => {
    /** @type {HTMLElement[]} */
    const parts = [];
    for (const [k, block] of siblings.entries()) {
      const list = LIST_TAGS[block.kind];
      if (list && siblings[k - 1]?.kind !== block.kind) parts.push(html(list));
      if (list) parts[parts.length - 1].append(drawBlock(block));
      else parts.push(drawBlock(block));
    }
    return parts;
  };
  return drawBlocks(blocks);
}

/**
 * @param {Block[]} rows The first is the header.
 * @param {(cell: Block) => (Node | string)[]} wordsOf
 */
function drawTable(rows, wordsOf) {
  const [head, ...body] = rows.map(({ blocks: cells = [] }, k) => {
    const drawCell = (/** @type {Block} */ cell) =>
      html(k === 0 && cell.runs.length > 0 ? "th" : "td", { "data-align": cell.align }, ...wordsOf(cell));
    return html("tr", {}, ...cells.map(drawCell));
  });
  const table = html("table", {}, html("thead", {}, head ?? ""), html("tbody", {}, ...body));
  return scrollsIfWide(html("div", { class: "prose-table" }, table));
}

/**
 * Returns the children for an element that shows a line of text, such as a question or an option.
 * @param {Words[]} runs
 */
export function drawRuns(runs) {
  return runs.map((run, k) => {
    const { em, strong, link } = run;
    let node = drawPlain({ ...run, text: run.text.slice(punctuationAfter(runs, k - 1).length) });
    if (node instanceof HTMLElement) keepOnItsLine(node, punctuationAfter(runs, k));
    if (em) node = html("em", {}, node);
    if (strong) node = html("strong", {}, node);
    // A saved page carries its own data, which no server has checked.
    return /^https?:/i.test(link ?? "") ? html("a", { href: link, target: "_blank", rel: "noopener" }, node) : node;
  });
}

/**
 * Returns the punctuation that follows a run, if that is a formula in a line. A browser would let it begin the next line.
 * @param {Words[]} runs
 * @param {number} k
 */
function punctuationAfter(runs, k) {
  const [run, next] = [runs[k], runs[k + 1]];
  const isBeforeText = run?.tex && !run.display && next && !next.tex && !next.code && !next.picture;
  return (isBeforeText && /^[.,:;!?)]+/.exec(next.text)?.[0]) || "";
}

/**
 * @param {HTMLElement} formula
 * @param {string} punctuation
 */
function keepOnItsLine(formula, punctuation) {
  if (punctuation) formula.append(html("span", { class: "unbroken" }, formula.lastChild ?? "", punctuation));
}

/**
 * @param {Words} run
 * @returns {Node | string}
 */
function drawPlain({ text, code, tex, display = false, picture, break: isBreak }) {
  if (tex) return drawFormula(text, display);
  if (picture) return drawPicture(picture, text);
  if (isBreak) return html("br");
  return code ? html("code", {}, text) : text;
}

/**
 * Returns a sentence for each thing that will not show as its author meant.
 * @param {(Block | Words)[]} [parts] Blocks or runs.
 */
export function problemsIn(parts = []) {
  if (parts.some((part) => "kind" in part && part.kind === "source")) return [t("slide.tooManyParts")];
  const problems = runsIn(parts).flatMap(({ text, tex, notStored }) => {
    if (notStored) return t("slide.pictureNotStored", { name: text });
    return (tex && problemInFormula(text)) || [];
  });
  return [...new Set(problems)];
}
