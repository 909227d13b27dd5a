/**
 * @import {Command, ConfigureCommand, Setup} from "../../model/protocol.js"
 * @import {Screen, View} from "../../model/screen.js"
 * @import {Key} from "../../model/text.js"
 * @import {EditingApp} from "../../ui/app.js"
 */

import { MAX_LAYERS, MAX_NEURONS } from "../../model/protocol.js";
import { changeDetector } from "../../model/screen.js";
import { t } from "../../model/text.js";
import { checkedValues, checkValues } from "../../ui/checkboxes.js";
import { button, find, html, onClick, set, setText } from "../../ui/dom.js";
import { cancelTypingOnEscape, numberIn } from "../../ui/fields.js";
import { disableInapplicable } from "./inapplicable.js";

const FIRST_PENALTY_RATE = 0.003;
/** @type {Record<string, Key>} What each field for a number says when it holds none that it may, by its id. */
const COMPLAINTS = {
  batch: "field.batch",
  "penalty-rate": "field.penaltyRate",
  "init-scale": "field.scale",
  count: "field.count",
  "data-seed": "field.seed",
};

/** @type {(selector: string) => HTMLInputElement[]} */
const fields = (selector) => [.../** @type {NodeListOf<HTMLInputElement>} */ (document.querySelectorAll(selector))];
/** @type {(from: number, to: number) => HTMLElement[]} */
const numberOptions = (from, to) =>
  Array.from({ length: to - from + 1 }, (_, k) => html("option", {}, String(from + k)));

/**
 * Wires the tabs of settings for the network, its training and its data.
 * @param {EditingApp} app
 */
export function mount({ screen, sendToLab: send }) {
  const showCurrent = () => screen.state && showSetup(screen.state.setup);
  /** @param {Command} command */
  const change = async (command) => {
    if (Object.values(command).includes(undefined) || (await send(command)).error) showCurrent();
  };
  const configure = (/** @type {Omit<ConfigureCommand, "type">} */ settings) =>
    change({ type: "configure", ...settings });
  /** @type {(selector: string, act: (field: HTMLInputElement) => void) => void} */
  const onChange = (selector, act) => {
    for (const field of fields(selector)) field.addEventListener("change", () => act(field));
  };

  cancelTypingOnEscape();
  onClick("#reseed", () => send({ type: "reseed" }));
  onChange("[data-setting]", (field) => {
    const name = String(field.dataset.setting);
    // A penalty with no rate would seem to do nothing.
    const needsRate = name === "penalty" && field.value !== "none" && screen.state?.setup.training.penaltyRate === 0;
    void configure({ [name]: readField(field), ...(needsRate && { penaltyRate: FIRST_PENALTY_RATE }) });
  });
  onChange("[data-recipe]", (field) => change({ type: "generate", [String(field.dataset.recipe)]: readField(field) }));
  onChange("#range", ({ value }) => change({ type: "generate", range: [-Number(value), Number(value)] }));
  onChange("#features", (group) => configure({ features: checkedValues(group) }));
  onChange("#output", ({ value }) => configure({ output: value.split(" ")[0], classes: Number(value.split(" ")[1]) }));
  onChange("#depth", ({ value }) => {
    const hidden = screen.state?.setup.network.hidden ?? [];
    void configure({
      hidden: Array.from({ length: Number(value) }, (_, l) => hidden[l] ?? hidden[hidden.length - 1] ?? 4),
    });
  });
  onChange("#widths", () =>
    configure({
      hidden: fields("#widths select")
        .slice(0, screen.state?.setup.network.hidden.length)
        .map(({ value }) => Number(value)),
    }),
  );
  for (const slider of fields(".setting [type=range]")) slider.addEventListener("input", () => showSlider(slider));
  find("#depth").append(...numberOptions(0, MAX_LAYERS));
  for (let l = 1; l <= MAX_LAYERS; l++)
    find("#widths").append(
      html("select", { "aria-label": t("settings.layerWidth", { layer: l }) }, ...numberOptions(1, MAX_NEURONS)),
    );

  const changed = changeDetector();
  const [tabs, disableSome] = [wireTabs(screen), disableInapplicable()];
  /** @type {View} */
  const draw = (moment) => {
    const { state } = moment;
    disableSome(moment);
    if (!changed(state.setup, String(state.class.controls), screen.you, state.exploration)) return;
    showSetup(state.setup);
    for (const control of fields("[data-control]")) set(control, { hidden: !screen.mayUse(controlOf(control)) });
    tabs.show();
  };
  return { draw, controlsOffered: tabs.controlsOffered };
}

/** @param {HTMLInputElement} field */
function readField(field) {
  if (field.type === "checkbox") return field.checked;
  if (field.type === "range") return field.valueAsNumber;
  return field instanceof HTMLSelectElement ? field.value : numberIn(field, COMPLAINTS[field.id]);
}

/** @param {HTMLInputElement} slider */
function showSlider(slider) {
  const text = slider.id === "share" ? `${Math.round(100 * slider.valueAsNumber)}%` : slider.value;
  setText(find(`[for=${slider.id}] output`), text);
}

/** @param {Setup} setup */
function showSetup(setup) {
  const { network, training, recipe } = setup;
  /** @type {Record<string, unknown>} */
  const values = {
    init: "glorot",
    initScale: 1,
    threshold: 0.5,
    stop: "never",
    heldOutShare: 0,
    ...setup,
    ...network,
    ...training,
    batch: training.batch || "",
  };
  /** @type {Record<string, unknown>} */
  const ingredients = { noise: 0, ...recipe };
  for (const field of fields("[data-setting], [data-recipe]")) {
    const value = field.dataset.setting ? values[field.dataset.setting] : ingredients[String(field.dataset.recipe)];
    if (field.type === "checkbox") field.checked = Boolean(value);
    else field.value = String(value ?? "");
    if (field.type === "range") showSlider(field);
  }
  const [depth, output, range] = ["#depth", "#output", "#range"].map((selector) => find(selector, HTMLSelectElement));
  [depth.value, output.value, range.value] = [
    String(network.hidden.length),
    `${network.output} ${network.outputs}`,
    String(setup.range[1]),
  ];
  for (const [l, width] of fields("#widths select").entries())
    set(width, { hidden: l >= network.hidden.length }).value = String(network.hidden[l]);
  checkValues(find("#features"), network.features);
  set(find("#feature-x3"), { hidden: !setup.hasX3 });
  setText(find("#seed"), String(setup.seed));
}

/**
 * Offers only the tabs that hold a setting which this screen may use.
 * @param {Screen} screen
 */
function wireTabs(screen) {
  const panels = fields("[data-tab]");
  const controls = panels.map((panel) => [...panel.querySelectorAll("[data-control]")].map(controlOf));
  const offeredPanels = () =>
    panels.filter((_, k) => controls[k].length === 0 || controls[k].some((control) => screen.mayUse(control)));
  let chosen = panels[0];
  const show = () => {
    const offered = offeredPanels();
    const current = offered.includes(chosen) ? chosen : offered[0];
    for (const [k, panel] of panels.entries()) {
      set(panel, { hidden: panel !== current });
      set(tabs[k], { hidden: !offered.includes(panel), "aria-pressed": String(panel === current) });
    }
  };
  const tabs = panels.map((panel) =>
    button(String(panel.dataset.tab), () => {
      chosen = panel;
      show();
    }),
  );
  find("#tabs").append(...tabs);
  return { show, controlsOffered: () => controls.flat().filter((control) => screen.mayUse(control)) };
}

/**
 * Returns the control that a student needs, to use a part of the drawer.
 * @param {Element} part
 */
function controlOf(part) {
  return /** @type {import("../../model/protocol.js").ControlName} */ (part.getAttribute("data-control"));
}
