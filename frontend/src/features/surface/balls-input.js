import { html } from "../../ui/dom.js";
import { sharesOf } from "../../ui/pointer-place.js";

/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/**
 * Lets a ball be dropped on an element by a tap, or by moving a crosshair with the arrow keys and pressing Enter.
 * @param {HTMLElement} element
 * @param {(across: number, up: number) => void} drop Each is from 0 to 1.
 * @param {() => void} onAim Called when the crosshair should move.
 */
export function takeDrops(element, drop, onAim) {
  const crosshair = html("span", { class: "crosshair" });
  const showAt = (/** @type {number[]} */ [left, top]) =>
    crosshair.style.setProperty("translate", `${left}px ${top}px`);
  const input = { crosshair, showAt, aim: [0.5, 0.5] };
  const within = (/** @type {number} */ share) => Math.min(Math.max(share, 0), 1);
  // A click must not take the focus, or the teacher's clicker would then move the crosshair and not the lesson.
  element.addEventListener("mousedown", (event) => event.preventDefault());
  element.addEventListener("click", (event) => {
    const [across, down] = sharesOf(event, element, null).map(within);
    drop(across, 1 - down);
  });
  element.addEventListener("keydown", (event) => {
    const [arrow, isDrop] = [ARROWS[event.key], event.key === "Enter" || event.key === " "];
    if ((!arrow && !isDrop) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    if (arrow) input.aim = input.aim.map((share, k) => within(share + arrow[k] / (event.shiftKey ? 200 : 20)));
    else if (!event.repeat) drop(input.aim[0], input.aim[1]);
    onAim();
  });
  return input;
}
