/** Sets formulas as MathML, from text written the way that the diagram writes it. */

import { figure } from "../../model/notation.js";
import { html, set } from "../../ui/dom.js";

/** @typedef {string | number | Element | Piece[]} Piece Text is symbols, and a number is a value. */

const TOKEN = /(tanh|relu|sign|sin|ln|exp|[A-Za-zα-ωΣ∂])([₀-₉ₚᵦ]*)(⁽.+?⁾|²)?|([\d.]+)|(\)²|\S)/g;
const SMALL = "₀₁₂₃₄₅₆₇₈₉ₚᵦ⁽⁾¹²³⁴⁵⁶ᵒᵘᵗ";
const FULL = "0123456789PB()123456out";

/**
 * @param {string} tag
 * @param {Record<string, string | number | undefined>} attributes
 * @param {...(Node | string)} children
 */
function ml(tag, attributes, ...children) {
  const element = set(document.createElementNS("http://www.w3.org/1998/Math/MathML", tag), attributes);
  element.append(...children);
  return element;
}

/** @param {string} sign */
function operator(sign) {
  const space = sign === "·" || sign === "/" ? "0.17em" : undefined;
  return ml("mo", { stretchy: "false", lspace: space, rspace: space }, sign);
}

/**
 * WebKit draws a minus in an `mo` only if the first font has one, so it is set as text, and spaced by hand.
 * @param {Element | undefined} before
 */
function minus(before) {
  const sign = ml("mtext", { class: "minus" }, "−");
  if (!before || /^[=(]$/.test(before.textContent ?? "")) return sign;
  const space = () => ml("mspace", { width: "0.22em" });
  return ml("mrow", { class: "subtraction" }, space(), sign, space());
}

/** @param {string} text */
function symbols(text) {
  const script = (/** @type {string} */ small) =>
    ml("mn", {}, [...small].map((c) => FULL[SMALL.indexOf(c)] ?? c).join(""));
  return [...text.matchAll(TOKEN)].map(([, name, below, above, digits, sign]) => {
    if (digits) return ml("mn", {}, digits);
    // As an operator, a root sign would need a maths font.
    if (sign === "√") return ml("mtext", {}, sign);
    if (sign === "′") return ml("mtext", { class: "prime" }, sign);
    if (sign === ")²") return ml("msup", {}, operator(")"), script("²"));
    if (sign) return operator(sign);
    // MathML's own italics need a maths font, which many phones lack.
    const base = ml(
      "mi",
      { mathvariant: "normal", class: name.length > 1 || "∂Σ".includes(name) ? "word" : "letter" },
      name,
    );
    const scripts = [below, above].filter(Boolean).map(script);
    return scripts.length === 0 ? base : ml(`m${below ? "sub" : ""}${above ? "sup" : ""}`, {}, base, ...scripts);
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
      nodes.push(ml("mn", {}, piece < 0 && followsSign ? `(${figure(piece)})` : figure(piece)));
    }
  }
  return nodes;
}

/**
 * A template tag that keeps its values as pieces.
 * @param {TemplateStringsArray} texts
 * @param {...Piece} values
 * @returns {Piece[]}
 */
export function f(texts, ...values) {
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
  return ml("mrow", { "data-neuron": neuron }, ...nodesOf([piece]));
}

/**
 * @param {Piece} above
 * @param {Piece} below
 */
export function fraction(above, below) {
  return ml("mfrac", {}, ...[above, below].map((piece) => ml("mrow", {}, ...nodesOf([piece]))));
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
  return ml("mrow", { class: "cancelled" }, ...nodesOf([piece]));
}

/**
 * Writes a value exactly as given.
 * @param {string} text
 */
export function digits(text) {
  return ml("mn", {}, text);
}

/**
 * Writes a value as given, to follow a sign: in brackets, if it is negative.
 * @param {string} text
 */
export function written(text) {
  return digits(text.startsWith("−") ? `(${text})` : text);
}

/**
 * @param {Element} base
 * @param {number} exponent
 */
export function power(base, exponent) {
  return ml("msup", {}, base, digits(String(exponent)));
}

/**
 * Writes what a term is called, under it.
 * @param {Piece} piece
 * @param {string} label
 */
export function labelled(piece, label) {
  const term = typeof piece === "number" ? written(figure(piece)) : piece;
  return ml("munder", {}, ml("mrow", {}, ...nodesOf([term])), ml("mtext", {}, label));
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
      // A sum in brackets can be long, but a difference there is one small term.
      const breaks = isInfix || (node.matches(".subtraction") && depth === 0);
      if (!part.lastElementChild || breaks) part.append(ml("math", { displaystyle: "true" }));
      part.lastElementChild?.append(node);
      depth += Number(sign === "(") - Number(/^\)/.test(String(node.textContent)));
    }
    return part;
  });
  return html("div", { class: "equation" }, ...parts);
}
