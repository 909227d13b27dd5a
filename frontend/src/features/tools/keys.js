/** @import {Editor} from "../../ui/plot/editor.js" */

import { nudged } from "../../ui/plot/nudge.js";

/**
 * Returns the cursor with which the keyboard does all that a pointer can, while the plot has the focus.
 * @param {Editor} editor
 */
export function keyboardCursor(editor) {
  const { probe, plot, screen } = editor;
  let cameByKeyboard = false;
  const cursor = () => {
    const middle = ((plot.surface?.low ?? 0) + (plot.surface?.high ?? 0)) / 2;
    return probe.place ?? { x1: middle, x2: middle };
  };

  /**
   * @param {string} arrow
   * @param {boolean} fine
   */
  const nudge = (arrow, fine) => {
    const held = editor.selection && editor.mayChange(editor.selection) ? editor.selection : undefined;
    const place = nudged(probe, held ? plot.placeOf(held) : probe.place, arrow, fine);
    probe.moveTo(place, "keys");
    if (held) editor.moveSelection(place);
  };

  /** @param {number} direction */
  const pickNext = (direction) => {
    const own = screen.points.filter((point) => editor.mayChange(point));
    const at = own.findIndex(({ id }) => id === screen.selected);
    const next = own[(Math.max(at, -Math.max(direction, 0)) + direction + own.length) % own.length];
    editor.select(next);
    if (next) probe.moveTo({ x1: next.x1, x2: plot.placeOf(next).x2 }, "keys");
  };

  // The page's own action for Esc runs as well.
  plot.element.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    editor.nextTap = undefined;
    editor.select(undefined);
  });
  plot.element.addEventListener("focus", () => {
    cameByKeyboard = plot.element.matches(":focus-visible");
    if (cameByKeyboard) probe.moveTo(cursor(), "keys");
  });
  plot.element.addEventListener("pointerdown", () => {
    cameByKeyboard = false;
  });
  plot.element.addEventListener("blur", () => probe.moveTo(undefined));
  return {
    nudge,
    pickNext,
    tap: () => editor.tap(cursor(), editor.pointAt(cursor(), 0)),
    cameByKeyboard: () => cameByKeyboard,
  };
}
