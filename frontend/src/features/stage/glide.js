import { reducedMotion } from "../../ui/dom.js";

const TIMING = { duration: 250, easing: "ease-out" };

/**
 * Makes a change to the layout, and lets elements glide from their old places to their new ones.
 * Only transforms are animated, so a canvas is drawn once, at its final size.
 * @param {HTMLElement[]} elements
 * @param {() => void} change
 */
export function glide(elements, change) {
  if (reducedMotion.matches) return change();
  const before = elements.map((element) => element.getBoundingClientRect());
  for (const element of elements) for (const animation of element.getAnimations()) animation.cancel();
  change();
  elements.forEach((element, k) => {
    const [from, to] = [before[k], element.getBoundingClientRect()];
    const [across, down] = [from.left + from.right - to.left - to.right, from.top + from.bottom - to.top - to.bottom];
    if (to.width * to.height === 0 || Math.hypot(across, down, from.width - to.width) < 2) return;
    // Gliding lays a figure's text out again in every frame, which is wasted on one that barely reaches into the window.
    if ([from, to].every(({ top, bottom, height }) => !height || (top > 0.75 * innerHeight && bottom > innerHeight)))
      return;
    const scale = Math.min(from.width / to.width, from.height / to.height);
    const start = scale > 0 ? `translate(${across / 2}px, ${down / 2}px) scale(${scale})` : "scale(0.85)";
    element.animate({ transform: [start, "none"] }, TIMING);
  });
}
