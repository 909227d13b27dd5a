/** Short ways to find, make and update elements. Text always goes in as text. */
import { act, isBlocked } from "./presses.js";

/** @typedef {Record<string, string | number | boolean | undefined>} Attributes */

/**
 * @template {Element} [T=HTMLElement]
 * @param {string} selector
 * @param {new () => T} [type]
 * @param {ParentNode} [within]
 * @returns {T}
 */
export function find(selector, type, within = document) {
  const element = within.querySelector(selector);
  if (!(element instanceof (type ?? HTMLElement))) throw new Error(`The page has no ${selector}`);
  return /** @type {T} */ (element);
}

/**
 * Sets attributes, and removes those given as false or undefined.
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    const text = value === true ? "" : String(value);
    if (value === false || value === undefined) element.removeAttribute(name);
    else if (element.getAttribute(name) !== text) element.setAttribute(name, text);
  }
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {...(Node | string)} children
 */
export function html(tag, attributes = {}, ...children) {
  const element = set(document.createElement(tag), attributes);
  element.append(...children);
  return element;
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {...(Node | string)} children
 */
export function svg(tag, attributes = {}, ...children) {
  const element = set(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes);
  element.append(...children);
  return element;
}

/**
 * Leaves unchanged text alone, which spares the layout and screen readers.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  const only = element.firstChild === element.lastChild ? element.firstChild : null;
  if (element.textContent === text) return;
  // Changing a text node is much cheaper than replacing it.
  if (text && only instanceof Text) only.data = text;
  else element.textContent = text;
}

/**
 * @param {string} label
 * @param {() => unknown} action If it returns a promise, the button is busy until that settles.
 * @param {Attributes} [attributes]
 */
export function button(label, action, attributes = {}) {
  const element = html("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", () => act(element, action));
  return element;
}

/**
 * @param {string} selector
 * @param {() => unknown} action If it returns a promise, the element is busy until that settles.
 */
export function onClick(selector, action) {
  const element = find(selector);
  element.addEventListener("click", () => act(element, action));
  return element;
}

/**
 * @param {HTMLElement} form
 * @param {() => unknown} action If it returns a promise, the form's button is busy until that settles.
 */
export function onSubmit(form, action) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    act(find("[type=submit]", HTMLElement, form), action);
  });
  return form;
}

/**
 * @param {string} selector
 * @param {(file: File) => unknown} take
 */
export function onFile(selector, take) {
  const input = find(selector, HTMLInputElement);
  const label = input.closest("label") ?? input;
  input.addEventListener("click", (event) => isBlocked(label) && event.preventDefault());
  input.addEventListener("change", () =>
    act(label, async () => {
      const file = input.files?.[0];
      if (file) await take(file);
      // Clearing the field lets the same file be chosen again.
      input.value = "";
    }),
  );
}

/**
 * @typedef {object} Box
 * @property {number} width
 * @property {number} height
 * @property {number} em The font size, in pixels.
 */

/**
 * Returns a box that follows an element's size.
 * @param {Element} element
 * @param {() => void} onResize
 * @returns {Box}
 */
export function measure(element, onResize) {
  const box = { width: 0, height: 0, em: 16 };
  new ResizeObserver(([entry]) => {
    box.width = entry.contentRect.width;
    box.height = entry.contentRect.height;
    box.em = Number.parseFloat(getComputedStyle(element).fontSize);
    onResize();
  }).observe(element);
  return box;
}

/**
 * Returns a test of whether more than an edge of an element has been scrolled into view, and out from under a phone's dock.
 * @param {Element} element
 */
export function watchView(element) {
  const threshold = 0.2;
  const dock = document.querySelector(".dock");
  let isInView = true;
  /** @type {IntersectionObserver | undefined} */
  let observer;
  /** @type {IntersectionObserverCallback} */
  const note = (entries) => {
    isInView = entries[entries.length - 1].intersectionRatio >= threshold;
  };
  const watch = () => {
    const covered = dock && getComputedStyle(dock).position === "sticky" ? dock.clientHeight : 0;
    observer?.disconnect();
    observer = new IntersectionObserver(note, { threshold, rootMargin: `0px 0px ${-covered}px` });
    observer.observe(element);
  };
  watch();
  if (dock) new ResizeObserver(watch).observe(dock);
  return () => isInView;
}

export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
