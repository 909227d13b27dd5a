/** The smallest parts of a formula in MathML, made so that they need no maths font, which many phones lack. */
import { set } from "../dom.js";

/**
 * @param {string} tag
 * @param {import("../dom.js").Attributes} attributes
 * @param {...(Node | string)} children
 */
export function mathElement(tag, attributes, ...children) {
  const element = set(document.createElementNS("http://www.w3.org/1998/Math/MathML", tag), attributes);
  element.append(...children);
  return element;
}

/**
 * MathML's own italics need a maths font, so the style sheet slants a letter.
 * @param {string} name
 * @param {boolean} isItalic
 */
export function identifier(name, isItalic) {
  return mathElement("mi", { mathvariant: "normal", class: isItalic ? "letter" : "word" }, name);
}

/**
 * @param {string} sign
 * @param {string} [space] On each side. Without it, the browser chooses.
 */
export function operator(sign, space) {
  return mathElement("mo", { stretchy: "false", lspace: space, rspace: space }, sign);
}

/** WebKit draws a minus in an `mo` only if the first font has one, so it is set as text, to be spaced by hand. */
export function minusSign() {
  return mathElement("mtext", { class: "minus" }, "−");
}

/**
 * A text font's prime is already raised, so it follows its letter and is no superscript.
 * @param {string} marks
 */
export function primes(marks) {
  return mathElement("mtext", { class: "prime" }, marks);
}

/**
 * MathML drops ordinary spaces at the ends of a token.
 * @param {string} text
 */
export function words(text) {
  return mathElement("mtext", {}, text.replaceAll(" ", "\u00a0"));
}

/** @param {number} ems */
export function space(ems) {
  return mathElement("mspace", { width: `${ems}em` });
}
