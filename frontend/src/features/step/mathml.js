/**
 * Typesets formulas as MathML, from text written the way that the diagram writes it.
 * @import {Key} from "../../model/text.js"
 */

import { figure } from "../../model/notation.js";
import { tNodes } from "../../model/text.js";
import { html, set } from "../../ui/dom.js";
import { identifier, mathElement, minusSign, operator, primes, space, words } from "../../ui/math/tokens.js";

/** @typedef {string | number | Element | Piece[]} Piece Text is symbols, and a number is a value. */

const TOKEN = /(tanh|relu|sign|sin|ln|exp|[A-Za-zα-ωΣ∂])([₀-₉ₚᵦ]*)(⁽.+?⁾|²)?|([\d.]+)|(\)²|\S)/g;
// Each subscript or superscript character, and in the same order the one that it is a small copy of.
const SMALL = "₀₁₂₃₄₅₆₇₈₉ₚᵦ⁽⁾¹²³⁴⁵⁶ᵒᵘᵗ";
const FULL = "0123456789PB()123456out";

/** @param {Element | undefined} before */
function minus(before) {
  if (!before || /^[=(]$/.test(before.textContent ?? "")) return minusSign();
  return mathElement("mrow", { class: "subtraction" }, space(0.22), minusSign(), space(0.22));
}

/**
 * Turns text into MathML tokens: names with their subscripts and superscripts, numbers and signs.
 * @param {string} text
 */
function symbols(text) {
  const script = (/** @type {string} */ small) =>
    mathElement("mn", {}, [...small].map((c) => FULL[SMALL.indexOf(c)] ?? c).join(""));
  return [...text.matchAll(TOKEN)].map(([, name, below, above, digits, sign]) => {
    if (digits) return mathElement("mn", {}, digits);
    // As an operator, a root sign would need a maths font.
    if (sign === "√") return mathElement("mtext", {}, sign);
    if (sign === "′") return primes(sign);
    if (sign === ")²") return mathElement("msup", {}, operator(")"), script("²"));
    if (sign) return operator(sign, sign === "·" || sign === "/" ? "0.17em" : undefined);
    const base = identifier(name, name.length === 1 && !"∂Σ".includes(name));
    const scripts = [below, above].filter(Boolean).map(script);
    return scripts.length === 0
      ? base
      : mathElement(`m${below ? "sub" : ""}${above ? "sup" : ""}`, {}, base, ...scripts);
  });
}

/**
 * @param {Piece[]} pieces
 * @param {Element[]} [nodes]
 */
function nodesOf(pieces, nodes = []) {
  for (const piece of pieces) {
    if (typeof piece === "string") {
      for (const node of symbols(piece)) nodes.push(node.textContent === "−" ? minus(nodes.at(-1)) : node);
    } else if (Array.isArray(piece)) nodesOf(piece, nodes);
    else if (typeof piece !== "number") nodes.push(piece);
    else {
      const followsSign = /^[+−·]$/.test(nodes.at(-1)?.textContent ?? "");
      nodes.push(mathElement("mn", {}, piece < 0 && followsSign ? `(${figure(piece)})` : figure(piece)));
    }
  }
  return nodes;
}

/**
 * A template tag for a formula. Its values stay pieces, so that numbers and elements are not turned into text.
 * @param {TemplateStringsArray} texts
 * @param {...Piece} values
 * @returns {Piece[]}
 */
export function math(texts, ...values) {
  return texts.flatMap((text, k) => [text, values[k] ?? ""]);
}

/**
 * @param {Piece[]} terms
 * @param {string} sign
 * @returns {Piece[]}
 */
export function joined(terms, sign) {
  return terms.map((term, k) => (k === 0 ? term : [sign, term]));
}

/**
 * Gives a neuron's own symbols its colour.
 * @param {Piece} piece
 * @param {number | undefined} neuron
 */
export function tinted(piece, neuron) {
  return mathElement("mrow", { "data-neuron": neuron }, ...nodesOf([piece]));
}

/**
 * @param {Piece} above
 * @param {Piece} below
 */
export function fraction(above, below) {
  return mathElement("mfrac", {}, ...[above, below].map((piece) => mathElement("mrow", {}, ...nodesOf([piece]))));
}

/**
 * @param {Piece} above
 * @param {Piece} below
 */
export function partial(above, below) {
  return fraction(["∂", above], ["∂", below]);
}

/** @param {Piece} piece */
export function cancelled(piece) {
  return mathElement("mrow", { class: "cancelled" }, ...nodesOf([piece]));
}

/**
 * Writes a value exactly as given.
 * @param {string} text
 */
export function verbatim(text) {
  return mathElement("mn", {}, text);
}

/**
 * Writes a value as given, to follow a sign: in brackets, if it is negative.
 * @param {string} text
 */
export function operand(text) {
  return verbatim(text.startsWith("−") ? `(${text})` : text);
}

/**
 * @param {Element} base
 * @param {number} exponent
 */
export function power(base, exponent) {
  return mathElement("msup", {}, base, verbatim(String(exponent)));
}

/**
 * Writes what a term is called, under it.
 * @param {Piece} piece
 * @param {string} label
 */
export function labelled(piece, label) {
  const term = typeof piece === "number" ? operand(figure(piece)) : piece;
  return mathElement("munder", {}, mathElement("mrow", {}, ...nodesOf([term])), mathElement("mtext", {}, label));
}

/**
 * Writes words from the catalogue around a symbol, as in "new w".
 * @param {Key} key
 * @param {Element} symbol
 */
export function phrase(key, symbol) {
  return tNodes(key, { symbol }).map((part) => (typeof part === "string" ? words(part) : part));
}

/**
 * Sets out sides that are equal: symbols, then numbers, then the result. MathML
 * cannot wrap, so each term is a formula of its own, and lines break between them.
 * @param {Piece} name
 * @param {...Piece} sides
 */
export function equation(name, ...sides) {
  const parts = [[name, "=", sides[0]], ...sides.slice(1).map((side) => ["=", side])].map((side) => {
    const part = html("span");
    let depth = 0;
    for (const node of nodesOf(side)) {
      const sign = node.localName === "mo" ? String(node.textContent) : "";
      const isInfix = /^[=+]$/.test(sign);
      if (isInfix) set(node, { form: "infix" });
      // A sum in brackets can be long and may break, but a difference there is one small term and may not.
      const breaks = isInfix || (node.matches(".subtraction") && depth === 0);
      if (!part.lastElementChild || breaks) part.append(mathElement("math", { displaystyle: "true" }));
      part.lastElementChild?.append(node);
      depth += Number(sign === "(") - Number(/^\)/.test(String(node.textContent)));
    }
    return part;
  });
  return html("div", { class: "equation" }, ...parts);
}
