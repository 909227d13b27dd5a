/**
 * Returns how far a pointer is across and down an element, where its edges are 0 and 1.
 * @param {MouseEvent} event
 * @param {Element} element
 * @param {HTMLIFrameElement | null} frame The scaled frame that the element is in, if any.
 */
export function sharesOf({ clientX: x, clientY: y }, element, frame) {
  const outer = frame?.getBoundingClientRect() ?? { left: 0, top: 0, width: 1 };
  const scale = outer.width / (frame?.offsetWidth ?? 1);
  const { left, top, width, height } = element.getBoundingClientRect();
  return [((x - outer.left) / scale - left) / width, ((y - outer.top) / scale - top) / height];
}

/** @param {number[]} shares From sharesOf. An element that is hidden has nothing inside it. */
export function isInside(shares) {
  return shares.every((share) => share >= 0 && share <= 1);
}
