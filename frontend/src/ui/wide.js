import { set } from "./dom.js";

// Below this share of the text's size, scrolling is kinder than shrinking.
const SMALLEST = 0.7;

/** @type {WeakMap<Element, number>} */
const fittedWidths = new WeakMap();
/** @type {ResizeObserver | undefined} */
let observer;

/**
 * Makes a formula or a table that is wider than its place shrink a little, and then scroll, by keyboard too.
 * @param {HTMLElement} element
 */
export function scrollsIfWide(element) {
  // Changing a size while sizes are being reported would be reported as an error.
  observer ??= new ResizeObserver((entries) => requestAnimationFrame(() => entries.forEach(fit)));
  observer.observe(element);
  element.classList.add("wide");
  return element;
}

/** @param {ResizeObserverEntry} entry */
function fit({ target }) {
  if (!target.isConnected) return observer?.unobserve(target);
  // A sheet has a fixed shape, and fits all of its type at once.
  if (!(target instanceof HTMLElement) || target.closest(".slide-layout")) return;
  if (fittedWidths.get(target) === target.clientWidth) return;
  const overflows = () => target.scrollWidth > target.clientWidth + 1;
  target.style.fontSize = "";
  if (overflows()) target.style.fontSize = `${Math.max((0.98 * target.clientWidth) / target.scrollWidth, SMALLEST)}em`;
  set(target, { tabindex: overflows() && 0 });
  fittedWidths.set(target, target.clientWidth);
}
