/**
 * @import {ViewName} from "../../model/protocol.js"
 * @import {View} from "../../model/screen.js"
 * @import {EditingApp} from "../../ui/app.js"
 */

import { changeDetector } from "../../model/screen.js";
import { t } from "../../model/text.js";
import { find, html, set } from "../../ui/dom.js";

/**
 * Wires the View menu.
 * @param {EditingApp} app
 */
export function mount({ screen, viewMenu, send }) {
  const menu = find("#view", HTMLSelectElement);
  const options = viewMenu.map(({ id, label }) => html("option", { value: id }, t(label)));
  menu.append(...options);
  menu.addEventListener("change", async () => {
    // Once the menu has lost the focus, the arrows turn pages.
    menu.blur();
    await send({ type: "focus", view: /** @type {ViewName} */ (menu.value) });
    menu.value = screen.state?.focus.view ?? menu.value;
  });

  const newView = changeDetector();
  /** @type {View} */
  const draw = ({ state }) => {
    if (newView(state.focus.view)) menu.value = state.focus.view;
    set(menu, { disabled: state.class.ended || state.slide?.alone });
    for (const [k, { isOffered }] of viewMenu.entries()) set(options[k], { hidden: isOffered && !isOffered(state) });
  };
  return { draw };
}
