/**
 * @import {ConfigureCommand, ControlName, Setup} from "../../model/protocol.js"
 * @import {View} from "../../model/screen.js"
 * @import {State} from "../../model/types.js"
 * @import {EditingApp} from "../../ui/app.js"
 */

import { plain, readNumber } from "../../model/notation.js";
import { analysisOf, isExperiment } from "../../model/panels.js";
import { changeDetector } from "../../model/screen.js";
import { t } from "../../model/text.js";
import { button, find, html, set } from "../../ui/dom.js";
import { PENALTY_RATES, RATES, rungFrom, SCALES } from "./ladders.js";

/**
 * @typedef {object} Menu
 * @property {ControlName} control
 * @property {import("../../model/text.js").Key} label
 * @property {(setup: Setup) => string | number} read
 * @property {(value: string, setup: Setup) => Omit<ConfigureCommand, "type">} write
 * @property {number[]} [ladder] Without one, it has the options of the same setting in the drawer.
 */

/** @type {Menu[]} */
const MENUS = [
  {
    control: "activation",
    label: "settings.activation",
    read: ({ network }) => network.activation,
    write: (activation) => ({ activation }),
  },
  {
    control: "scale",
    label: "settings.scale",
    read: ({ initScale }) => initScale ?? 1,
    write: (value) => ({ initScale: Number(value) }),
    ladder: SCALES,
  },
  {
    control: "optimizer",
    label: "settings.optimiser",
    read: ({ training }) => training.optimizer,
    write: (optimizer) => ({ optimizer }),
  },
  {
    control: "penalty",
    label: "controls.penaltyRate",
    read: ({ training }) => (training.penalty === "none" ? 0 : training.penaltyRate),
    // A rate with no kind of regularisation would do nothing.
    write: (value, { training }) => ({ penaltyRate: Number(value), penalty: training.penalty === "l1" ? "l1" : "l2" }),
    ladder: PENALTY_RATES,
  },
];

/** @type {ControlName[]} What can stand in a student's bar, which has room for two. */
const AT_HAND = ["layers", "rate", ...MENUS.map(({ control }) => control)];
const ROOM = 2;

/** @param {ControlName[]} controls */
function inBar(controls) {
  const given = AT_HAND.filter((control) => controls.includes(control));
  return given.length > ROOM ? [] : given;
}

/**
 * Brings settings out of the drawer and next to Train, for a student who has only one or two to try.
 * @param {EditingApp} app
 */
export function mount({ screen, sendToLab }) {
  const rateField = find("#rate-field");
  const menus = MENUS.map((menu) => {
    const select = html("select");
    if (!menu.ladder) select.append(...[...find(`#${menu.control}`).children].map((option) => option.cloneNode(true)));
    select.addEventListener("change", async () => {
      if (screen.state) await sendToLab({ type: "configure", ...menu.write(select.value, screen.state.setup) });
      if (screen.state) showValue(select, menu, screen.state.setup);
    });
    return { menu, select, label: html("label", { class: "at-hand" }, html("span", {}, t(menu.label)), select) };
  });
  const steppers = [-1, 1].map((direction) =>
    button(direction < 0 ? "−" : "+", () => stepRate(direction), {
      "aria-label": t(direction < 0 ? "controls.lowerRate" : "controls.raiseRate"),
    }),
  );
  rateField.after(...steppers, ...menus.map(({ label }) => label));

  /**
   * It steps from the field, so that quick presses add up before the server has answered.
   * @param {number} direction
   */
  function stepRate(direction) {
    const field = find("#rate", HTMLInputElement);
    const rate = rungFrom(RATES, readNumber(field.value), direction);
    if (rate === undefined) return;
    field.value = String(rate);
    field.dispatchEvent(new Event("change"));
  }

  const changed = changeDetector();
  /** @type {View} */
  const draw = ({ state: { setup, class: rules } }) => {
    if (!changed(setup, rules.controls)) return;
    const given = inBar(rules.controls);
    for (const stepper of steppers) set(stepper, { hidden: given.join() !== "rate" });
    for (const { menu, select, label } of menus) {
      set(label, { hidden: !given.includes(menu.control) });
      showValue(select, menu, setup);
    }
  };
  /**
   * Reports whether the drawer has nothing to add for a control. In an experiment, a new random start would be one more
   * difference between two students' runs.
   * @param {ControlName} control
   * @param {State} state
   */
  const covers = (control, state) => {
    if (control === "threshold") return analysisOf(state) === "evaluation";
    const isInBar = control !== "layers" && inBar(state.class.controls).includes(control);
    return isExperiment(state, screen) && (isInBar || control === "reset");
  };
  return { draw, covers };
}

/**
 * @param {HTMLSelectElement} select
 * @param {Menu} menu
 * @param {Setup} setup
 */
function showValue(select, { read, ladder }, setup) {
  const value = read(setup);
  const values = ladder && [...new Set([...ladder, Number(value)])].sort((a, b) => a - b);
  // A list that is open would close if its options were replaced.
  if (values && values.join() !== [...select.options].map((option) => option.value).join())
    select.replaceChildren(...values.map((each) => html("option", { value: each }, plain(each))));
  select.value = String(value);
}
