/** @import {Diagram} from "./diagram.js" */

import { changeDetector } from "../../model/screen.js";
import { set, svg } from "../dom.js";

/**
 * Lets the keyboard choose a weight in the diagram. A network can have hundreds, so they share one Tab stop,
 * and ↑ and ↓ move among them. ← and → are left to turn the pages.
 * @param {Diagram} diagram
 * @returns {(isUsable: boolean) => void} To call at each redraw.
 */
export function weightKeys(diagram) {
  const { picture } = diagram;
  const changed = changeDetector();
  /** @type {SVGElement[]} */
  let weights = [];
  let current = 0;
  let hasFocus = false;
  // An edge has no label of its own, so the one in focus is named in the corner.
  const label = svg("text", { class: "halo focus-label", y: "0.6em", "aria-hidden": "true" });

  const terms = () => diagram.layout?.nodes.flatMap((node) => node.terms) ?? [];
  const makeCurrent = (/** @type {number} */ place) => {
    current = Math.max(Math.min(place, weights.length - 1), 0);
    for (const [k, weight] of weights.entries()) set(weight, { tabindex: k === current ? 0 : -1 });
  };

  picture.addEventListener("keydown", (event) => {
    const place = { ArrowUp: current - 1, ArrowDown: current + 1, Home: 0, End: weights.length }[event.key];
    if (place !== undefined) {
      makeCurrent(place);
      weights[current].focus();
    } else if (event.key === "Enter" || event.key === " ") {
      diagram.choose(terms()[current].index);
    } else return;
    event.preventDefault();
  });
  // A click leaves the focus alone, so that Space still plays.
  picture.addEventListener("mousedown", (event) => {
    if (event.target instanceof Element && event.target.closest("[tabindex]")) event.preventDefault();
  });

  // Chrome makes an SVG element with a focus listener a Tab stop, so the listeners go on its parent.
  picture.parentElement?.addEventListener("focusin", ({ target }) => {
    hasFocus = true;
    makeCurrent(weights.indexOf(/** @type {SVGElement} */ (target)));
    label.textContent = diagram.layout?.labelled ? "" : (terms()[current]?.name ?? "");
    picture.append(label);
  });
  picture.parentElement?.addEventListener("focusout", ({ target }) => {
    label.remove();
    // A new layout replaces the element in focus, and its successor should take over.
    queueMicrotask(() => {
      if (/** @type {Node} */ (target).isConnected) hasFocus = picture.contains(document.activeElement);
    });
  });

  return (isUsable) => {
    if (!changed(diagram.layout, isUsable)) return;
    const labelled = diagram.layout?.labelled;
    const partOf = (/** @type {number} */ index) =>
      /** @type {SVGElement} */ (picture.querySelector(`${labelled ? ".term" : ""}[data-weight="${index}"]`));
    weights = terms().map(({ index }) => partOf(index));
    for (const weight of weights) set(weight, { role: isUsable && "button", tabindex: undefined });
    if (!isUsable) return;
    makeCurrent(current);
    if (hasFocus && document.activeElement === document.body) weights[current]?.focus({ preventScroll: true });
  };
}
