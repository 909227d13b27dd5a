import { set } from "../../ui/dom.js";
import { fitType } from "../../ui/fit.js";

const READABLE_PX = 11;

/**
 * Shrinks a page that is too large for the board, as a big network's can be. On a stage, tables grow to fill it.
 * Elsewhere they stay readable, and scroll if they must.
 * @param {HTMLElement} body
 * @param {HTMLElement} frame The element that it must fit in.
 * @param {{hasTables?: boolean, isStage: boolean}} options
 */
export function fitBody(body, frame, { hasTables = false, isStage }) {
  const overflows = () => body.scrollWidth > frame.clientWidth + 1 || body.offsetHeight > frame.clientHeight + 1;
  if (!hasTables) fitType(body, [40, 100], overflows);
  else if (isStage) fitType(body, [40, 130], overflows);
  else {
    const fullSize = Number.parseFloat(getComputedStyle(frame).fontSize);
    fitType(body, [Math.min(5 * Math.ceil((20 * READABLE_PX) / fullSize), 100), 100], overflows);
  }
  // A part that scrolls must be a Tab stop, or the keyboard could not scroll it.
  for (const part of [frame, ...body.querySelectorAll(".matrix > div")]) {
    const scrolls = hasTables && (part.scrollWidth > part.clientWidth + 1 || part.scrollHeight > part.clientHeight + 1);
    set(part, { tabindex: scrolls && 0 });
  }
}
