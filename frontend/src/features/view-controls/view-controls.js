/**
 * @import {ViewName} from "../../model/protocol.js"
 * @import {View} from "../../model/screen.js"
 * @import {State} from "../../model/types.js"
 * @import {EditingApp} from "../../ui/app.js"
 */

import { ANALYSIS_VIEWS, analysisOf } from "../../model/panels.js";
import { changeDetector } from "../../model/screen.js";
import { t } from "../../model/text.js";
import { find, html, set } from "../../ui/dom.js";

/** @type {readonly string[]} These change no result, so every student may choose among them. */
const PLAIN_VIEWS = ["network", ...ANALYSIS_VIEWS];

/**
 * Wires the View menu. A student's chooses for their own lab alone.
 * @param {EditingApp} app
 */
export function mount({ page, screen, viewMenu, sendToLab }) {
  const menu = find("#view", HTMLSelectElement);
  const options = viewMenu.map(({ id, label }) => html("option", { value: id }, t(label)));
  menu.append(...options);
  /** @param {string} view */
  const choose = (view) => sendToLab({ type: "focus", view: /** @type {ViewName} */ (view) });
  let chosenHere = "";
  menu.addEventListener("change", async () => {
    // Once the menu has lost the focus, the arrows turn pages.
    if (page !== "student") menu.blur();
    chosenHere = menu.value;
    await choose(menu.value);
    menu.value = screen.state?.focus.view ?? menu.value;
  });

  /**
   * A scene that picks its panels and trains nothing is a first exercise, whose students have yet to hear of the analyses.
   * @param {State} state
   */
  const isBare = ({ classLab, display }) =>
    classLab && display.panels && !analysisOf(classLab) && !screen.mayUse("train");

  /**
   * The view on show stays in the menu even if it no longer applies, or the menu would be blank.
   * @param {State} state
   */
  const listed = (state) =>
    viewMenu
      .filter(({ id, isOffered }) => {
        const isAllowed = page !== "student" || (isBare(state) ? id === "network" : PLAIN_VIEWS.includes(id));
        return id === state.focus.view || (isAllowed && (!isOffered || isOffered(state, screen)));
      })
      .map(({ id }) => id);

  const [newView, newList] = [changeDetector(), changeDetector()];
  /** @type {View} */
  const draw = ({ state }) => {
    const ids = listed(state);
    // Safari shows a hidden option all the same.
    if (newList(ids.join()))
      for (const option of options)
        set(option, { hidden: !ids.includes(option.value), disabled: !ids.includes(option.value) });
    if (newView(state.focus.view)) {
      menu.value = state.focus.view;
      // On a phone the view that was just chosen may lie below the notes or the plot.
      if (chosenHere === menu.value && analysisOf(state))
        requestAnimationFrame(() => find("#analysis").scrollIntoView());
      chosenHere = "";
    }
    set(menu, { hidden: page === "student" && ids.length < 2, disabled: state.class.ended || state.slide?.alone });
  };
  /**
   * Goes round the network and the analyses that apply.
   * @param {State} state
   */
  const showNext = (state) => {
    const ids = listed(state).filter((id) => PLAIN_VIEWS.includes(id));
    return choose(ids[(ids.indexOf(state.focus.view) + 1) % ids.length]);
  };
  return { draw, showNext };
}
