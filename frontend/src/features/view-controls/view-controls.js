/**
 * @import {Editor} from "../../ui/plot/editor.js"
 * @import {Send} from "../../link/live.js"
 */

import { classesOf } from "../../model/network.js";
import { changeDetector } from "../../model/screen.js";
import { find, onClick, set, setText } from "../../ui/dom.js";

const ROWS_SHOWN = 5;

/**
 * Wires what the teacher steers the board with: the view, P, and the pages.
 * @param {Editor} editor
 * @param {Send} send
 */
export function showWalkControls(editor, send) {
  const { screen } = editor;
  const view = find("#view", HTMLSelectElement);
  view.addEventListener("change", async () => {
    view.blur(); // so that the arrows turn pages
    await send({ type: "focus", view: view.value });
    view.value = screen.state?.focus.view ?? view.value;
  });
  onClick("#next", () => void send({ type: "turn", by: 1 }));
  onClick("#back", () => void send({ type: "turn", by: -1 }));
  const check = onClick("#check", () => send({ type: "checkGradient" }));
  const done = onClick("#done", () => {
    const wayBack = { sum: "network", bend: "network", truth: "matrices", guide: "matrices" }[
      screen.state?.focus.view ?? ""
    ];
    return send(wayBack ? { type: "focus", view: wayBack } : { type: "endWalk" });
  });
  const unbend = onClick("#unbend", () => send({ type: "focus", page: screen.state?.focus.part ? 0 : 1 }));
  const firstRow = () => screen.state?.focus.row ?? 0;
  const up = onClick("#rows-up", () => void send({ type: "focus", row: Math.max(firstRow() - ROWS_SHOWN, 0) }));
  const down = onClick("#rows-down", () => void send({ type: "focus", row: firstRow() + ROWS_SHOWN }));

  editor.onSelect = (point) => {
    const { trace, focus, class: people } = screen.state ?? {};
    const id = point?.id ?? 0;
    // P must be a point that the server knows, and in a walk one that the epoch had.
    if (id >= 0 && id <= (trace?.lastId ?? id) && id !== (focus?.point ?? 0) && !people?.ended)
      void send({ type: "focus", point: id });
  };

  const newView = changeDetector();
  screen.show(({ state: { focus, trace, setup, class: people } }) => {
    if (newView(focus.view)) view.value = focus.view;
    setText(unbend, focus.part ? "Bend" : "Flatten");
    set(view, { disabled: people.ended });
    set(find("#view [value=truth]"), { hidden: !setup.hasX3 || classesOf(setup.network) !== 2 });
    const aside = ["sum", "truth", "guide"].includes(focus.view);
    set(find("#turns"), { hidden: !trace && !aside });
    set(done, { hidden: !trace && !aside });
    set(check, { hidden: !trace || aside });
    set(find("#row-buttons"), { hidden: focus.view !== "matrices" || (trace?.batchSize ?? 0) <= ROWS_SHOWN });
    set(up, { disabled: firstRow() === 0 });
    set(down, { disabled: firstRow() + ROWS_SHOWN >= (trace?.batchSize ?? 0) });
  });
}
