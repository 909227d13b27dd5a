/** @import {InkSurface} from "../../model/protocol.js" */

import { INK_SCALE } from "../../model/protocol.js";
import { SURFACES } from "./layer.js";

/** What takes the pen: the page's own slide and plot, and the presenter's picture of the hall. */
export const DRAWABLE = `${SURFACES.slide}, ${SURFACES.plot}, #hall`;

/**
 * Returns the slide or the plot under a pointer, which may be inside the picture of the hall.
 * @param {Element} drawable
 * @param {MouseEvent} start
 */
export function surfaceAt(drawable, start) {
  const frame = drawable.querySelector("iframe");
  for (const [on, selector] of Object.entries(SURFACES)) {
    const element = frame ? frame.contentDocument?.querySelector(selector) : drawable.closest(selector);
    if (!element || !sharesOf(element, frame, start).every((share) => share >= 0 && share <= 1)) continue;
    const placeOf = (/** @type {MouseEvent} */ event) =>
      sharesOf(element, frame, event).map((share) => Math.round(INK_SCALE * Math.min(Math.max(share || 0, 0), 1)));
    return { on: /** @type {InkSurface} */ (on), element, placeOf };
  }
  return undefined;
}

/**
 * Returns how far a pointer is across and down an element, where its edges are 0 and 1.
 * @param {Element} element
 * @param {HTMLIFrameElement | null} frame The scaled frame that it is in, if any.
 * @param {MouseEvent} event
 */
function sharesOf(element, frame, { clientX: x, clientY: y }) {
  const outer = frame?.getBoundingClientRect() ?? { left: 0, top: 0, width: 1 };
  const scale = outer.width / (frame?.offsetWidth ?? 1);
  const { left, top, width, height } = element.getBoundingClientRect();
  return [((x - outer.left) / scale - left) / width, ((y - outer.top) / scale - top) / height];
}
