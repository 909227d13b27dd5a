import { set } from "../../ui/dom.js";

const DRAG_AFTER_PX = 6;
const EDGE_PX = 48;

/**
 * Lets a list's items be dragged into order. A finger drags by the grip alone, so that a swipe still scrolls.
 * @param {HTMLElement} list It scrolls, as a column or as a row.
 * @param {(item: HTMLElement, place: number) => void} onDrop It is given the item's new place.
 */
export function dragToReorder(list, onDrop) {
  list.addEventListener("pointerdown", (down) => {
    const target = /** @type {Element} */ (down.target);
    const item = target.closest("li");
    if (!item || down.button !== 0 || !down.isPrimary) return;
    if (down.pointerType === "mouse" || target.closest(".grip")) follow(list, item, down, onDrop);
  });
}

/**
 * @param {HTMLElement} list
 * @param {HTMLElement} item
 * @param {PointerEvent} down
 * @param {(item: HTMLElement, place: number) => void} onDrop
 */
function follow(list, item, down, onDrop) {
  const isRow = getComputedStyle(list).flexDirection === "row";
  const [start, end, axis, scroll] = isRow
    ? /** @type {const} */ (["left", "right", "clientX", "scrollLeft"])
    : /** @type {const} */ (["top", "bottom", "clientY", "scrollTop"]);
  const listening = new AbortController();
  const grabbedAt = down[axis] + list[scroll];
  let pointer = down[axis];
  /** @type {number | undefined} Where the item would land. It is unset until the press has become a drag. */
  let place;
  /** @type {Element | undefined} */
  let marked;
  let frame = 0;

  function draw() {
    const others = [...list.children].filter((other) => other !== item);
    const bounds = list.getBoundingClientRect();
    const beyond = Math.min(pointer - bounds[start] - EDGE_PX, 0) + Math.max(pointer - bounds[end] + EDGE_PX, 0);
    const last = others.at(-1)?.getBoundingClientRect();
    // The dragged item lengthens the list, which could otherwise scroll for ever.
    if (beyond < 0 || (last && last[end] > bounds[end] - EDGE_PX / 2)) list[scroll] += beyond / 3;
    place = others.filter((other) => {
      const box = other.getBoundingClientRect();
      return box[start] + box[end] < 2 * pointer;
    }).length;
    marked?.removeAttribute("data-drop");
    marked = others[place] ?? others.at(-1);
    marked?.setAttribute("data-drop", others[place] ? "before" : "after");
    const offset = Math.min(pointer, bounds[end]) + list[scroll] - grabbedAt;
    set(item, { "data-dragged": true }).style.translate = isRow ? `${offset}px 0` : `0 ${offset}px`;
  }

  function keepDrawing() {
    draw();
    frame = requestAnimationFrame(keepDrawing);
  }

  /** @param {boolean} isDropped */
  function finish(isDropped) {
    if (place !== undefined) draw();
    listening.abort();
    cancelAnimationFrame(frame);
    marked?.removeAttribute("data-drop");
    set(item, { "data-dragged": false }).style.translate = "";
    if (isDropped && place !== undefined) onDrop(item, place);
  }

  /** @param {PointerEvent} event */
  function move(event) {
    if (event.pointerId !== down.pointerId) return;
    pointer = event[axis];
    if (place !== undefined || Math.abs(pointer - down[axis]) < DRAG_AFTER_PX) return;
    // Without this, the preview's frame would take the pointer's events once it strays there.
    list.setPointerCapture(down.pointerId);
    keepDrawing();
  }

  const { signal } = listening;
  addEventListener("pointermove", move, { signal });
  addEventListener("pointerup", () => finish(true), { signal });
  addEventListener("pointercancel", () => finish(false), { signal });
  addEventListener("keydown", ({ key }) => key === "Escape" && finish(false), { signal });
}
