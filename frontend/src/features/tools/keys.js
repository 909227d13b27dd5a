/** @import {Editor} from "../../ui/plot/editor.js" */

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

export const KEY_HINT = "Arrows move · Enter adds · N picks a point · C recolours · Delete erases · Esc lets go";

/**
 * Lets the keyboard do all that a pointer can, while the plot has the focus.
 * @param {Editor} editor
 */
export function listenToKeys(editor) {
  const { probe, plot, screen } = editor;
  let cameByKeyboard = false;
  const cursor = () => {
    const middle = ((plot.surface?.low ?? 0) + (plot.surface?.high ?? 0)) / 2;
    return probe.place ?? { x1: middle, x2: middle };
  };

  /**
   * @param {[number, number]} direction
   * @param {boolean} fine
   */
  const nudge = ([right, up], fine) => {
    const step = ((plot.surface?.high ?? 0) - (plot.surface?.low ?? 0)) / (fine ? 200 : 40);
    const held = editor.selection && editor.mayChange(editor.selection) ? editor.selection : undefined;
    const { x1, x2 } = held ?? cursor();
    const place = probe.onPlot({ x1: x1 + right * step, x2: x2 + up * step });
    probe.moveTo(place, "keys");
    if (held) editor.moveSelection(place);
  };

  /** @param {number} direction */
  const pickNext = (direction) => {
    const own = screen.points.filter((point) => editor.mayChange(point));
    const at = own.findIndex(({ id }) => id === screen.selected);
    const next = own[(Math.max(at, -Math.max(direction, 0)) + direction + own.length) % own.length];
    editor.select(next);
    if (next) probe.moveTo({ x1: next.x1, x2: next.x2 }, "keys");
  };

  /** @type {Record<string, (event: KeyboardEvent) => void>} */
  const actions = {
    Enter: () => editor.tap(cursor(), editor.pointAt(cursor(), 0)),
    Delete: () => editor.erase(editor.selection),
    Backspace: () => editor.erase(editor.selection),
    c: () => editor.recolour(editor.selection),
    n: (event) => pickNext(event.shiftKey ? -1 : 1),
    b: () => editor.choose(editor.givenClass ?? 1),
    o: () => editor.choose(editor.givenClass ?? 0),
  };
  for (const [key, direction] of Object.entries(ARROWS)) actions[key] = (event) => nudge(direction, event.shiftKey);

  plot.element.addEventListener("keydown", (event) => {
    if (event.key === "Escape") {
      editor.nextTap = undefined;
      editor.select(undefined);
    }
    const action = actions[event.key.length === 1 ? event.key.toLowerCase() : event.key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    // After a click picks P, the arrows should turn the board's pages and not move it.
    if (event.key in ARROWS && !cameByKeyboard && document.body.hasAttribute("data-board")) return;
    event.preventDefault();
    action(event);
  });
  plot.element.addEventListener("focus", () => {
    cameByKeyboard = plot.element.matches(":focus-visible");
    if (cameByKeyboard) probe.moveTo(cursor(), "keys");
  });
  plot.element.addEventListener("pointerdown", () => {
    cameByKeyboard = false;
  });
  plot.element.addEventListener("blur", () => probe.moveTo(undefined));
}
