/**
 * @import {View} from "../../model/screen.js"
 * @import {EditingApp} from "../../ui/app.js"
 */

import { changeDetector } from "../../model/screen.js";
import { t } from "../../model/text.js";
import { find, html, set } from "../../ui/dom.js";
/**
 * Wires the View menu, and makes the point that the teacher selects the one that every screen follows.
 * @param {EditingApp} app
 */
export function mount({ screen, editor, viewMenu, send }) {
  const menu = find("#view", HTMLSelectElement);
  const options = viewMenu.map(({ id, label }) => html("option", { value: id }, t(label)));
  menu.append(...options);
  menu.addEventListener("change", async () => {
    // Once the menu has lost the focus, the arrows turn pages.
    menu.blur();
    await send({ type: "focus", view: menu.value });
    menu.value = screen.state?.focus.view ?? menu.value;
  });

  editor.onSelect = (point) => {
    const { trace, focus, class: rules } = screen.state ?? {};
    const id = point?.id ?? 0;
    // P must be a point that the server knows, and in a walk one that the epoch had.
    if (id >= 0 && id <= (trace?.lastId ?? id) && id !== (focus?.point ?? 0) && !rules?.ended)
      void send({ type: "focus", point: id });
  };

  const newView = changeDetector();
  /** @type {View} */
  const draw = ({ state }) => {
    if (newView(state.focus.view)) menu.value = state.focus.view;
    set(menu, { disabled: state.class.ended });
    for (const [k, { isOffered }] of viewMenu.entries()) set(options[k], { hidden: isOffered && !isOffered(state) });
  };
  return { draw };
}
