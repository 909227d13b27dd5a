/**
 * @import {Block, Words} from "../model/protocol.js"
 */
import { html } from "./dom.js";

/** @type {Record<string, "h3" | "pre" | undefined>} */
const BLOCK_TAGS = { heading: "h3", code: "pre" };
/** @type {Record<string, "ul" | "ol" | undefined>} */
const LIST_TAGS = { bullet: "ul", numbered: "ol" };

/**
 * Sets out notes that the server has read from Markdown.
 * @param {Block[]} blocks
 */
export function drawProse(blocks) {
  /** @type {HTMLElement[]} */
  const parts = [];
  const links = blocks.flatMap(({ runs }) => runs.flatMap(({ link }) => link ?? []));
  for (const [k, { kind, runs, number }] of blocks.entries()) {
    const list = LIST_TAGS[kind];
    const words = runs.map((run) => drawWords(run.sameLink ? { ...run, link: links[run.sameLink - 1] } : run));
    if (list && blocks[k - 1]?.kind !== kind) parts.push(html(list));
    if (list) parts[parts.length - 1].append(html("li", { value: number }, ...words));
    else parts.push(html(BLOCK_TAGS[kind] ?? "p", {}, ...words));
  }
  return parts;
}

/** @param {Words} words */
function drawWords({ text, em, strong, code, link }) {
  /** @type {Node | string} */
  let node = code ? html("code", {}, text) : text;
  if (em) node = html("em", {}, node);
  if (strong) node = html("strong", {}, node);
  // A saved page carries its own data, which no server has checked.
  return /^https?:/i.test(link ?? "") ? html("a", { href: link, target: "_blank", rel: "noopener" }, node) : node;
}
