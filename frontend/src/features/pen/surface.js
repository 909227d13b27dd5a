/** @import {InkSurface} from "../../model/protocol.js" */

import { INK_SCALE } from "../../model/protocol.js";
import { isInside, sharesOf } from "../../ui/pointer-place.js";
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
    if (!element || !isInside(sharesOf(start, element, frame))) continue;
    const placeOf = (/** @type {MouseEvent} */ event) =>
      sharesOf(event, element, frame).map((share) => Math.round(INK_SCALE * Math.min(Math.max(share || 0, 0), 1)));
    return { on: /** @type {InkSurface} */ (on), element, placeOf };
  }
  return undefined;
}
