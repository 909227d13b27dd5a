/** One scene of a lesson, as a form and as the file has it. */

import { readNumber } from "../../model/notation.js";
import { DEFAULT_EPOCHS } from "../../model/protocol.js";
import { readOptions, writeOptions } from "../../model/question.js";
import { changeDetector } from "../../model/screen.js";
import { t } from "../../model/text.js";
import { checkedValues, checkValues } from "../../ui/checkboxes.js";
import { find, html, set } from "../../ui/dom.js";

/**
 * @typedef {object} LessonScene
 * @property {string} [title]
 * @property {string} [notes]
 * @property {string | {title?: string, network?: object}} [scene]
 * @property {{hidden?: unknown[], rate?: unknown}} [settings]
 * @property {string} [mode]
 * @property {unknown} [quota]
 * @property {boolean} [colours]
 * @property {string} [pattern]
 * @property {string[]} [controls]
 * @property {{kind: string, weight?: number, spot?: unknown[], text?: string, options?: string[], answer?: number, answers?: number[]}} [question]
 * @property {number} [rounds]
 * @property {string} [action]
 * @property {unknown} [epochs]
 */

const SAVED = "(saved)";

/** Text that is no number goes to the server as it is, which then says what is wrong. */
const numberOf = (/** @type {string} */ text) =>
  Number.isNaN(readNumber(text)) ? text.trim() || undefined : readNumber(text);

/** Returns the form, and the ways to fill it from a scene and to read a scene from it. */
export function sceneForm() {
  const form = find("#part", HTMLFormElement);
  const field = (/** @type {string} */ name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
  const ticks = find(".ticks", HTMLElement, form);
  const weightList = find("#weight-by-name select", HTMLSelectElement, form);
  const newWeights = changeDetector();
  weightList.addEventListener("input", () => {
    field("weight").value = String(weightList.selectedIndex);
  });

  /** @param {Element | null} group Its data-if names a field, and then the values for which the group applies. */
  function applies(group) {
    if (!group) return true;
    const [name, ...values] = String(group.getAttribute("data-if")).split(" ");
    return values.includes(field(name).value);
  }

  /**
   * @param {LessonScene} entry
   * @param {string[]} currentControls For a scene that sets none.
   */
  function show({ scene, settings, question, ...entry }, currentControls) {
    const values = {
      title: entry.title,
      notes: entry.notes,
      mode: entry.mode ?? "watch",
      quota: entry.quota,
      pattern: entry.pattern,
      action: entry.action,
      epochs: entry.epochs,
      hidden: settings?.hidden && (settings.hidden.join(", ") || 0),
      rate: settings?.rate,
      kind: question?.kind,
      text: question?.text,
      weight: question?.weight ?? 0,
      x1: question?.spot?.[0] ?? 0,
      x2: question?.spot?.[1] ?? 0,
      scene: scene && typeof scene === "object" ? SAVED : scene,
      options: question && writeOptions(question),
    };
    for (const [name, value] of Object.entries(values)) field(name).value = String(value ?? "");
    set(find(`[value="${SAVED}"]`, HTMLOptionElement, form), { hidden: values.scene !== SAVED });
    [field("colours").checked, field("again").checked] = [Boolean(entry.colours), entry.rounds === 2];
    checkValues(ticks, entry.controls ?? currentControls);
    showWhatApplies();
  }

  /**
   * Offers the weights by name, or else by the number that the file and the server's errors use.
   * @param {string[]} names
   */
  function showWeights(names) {
    set(find("#weight-by-name"), { hidden: names.length === 0 });
    set(find("#weight-by-number"), { hidden: names.length > 0 });
    if (newWeights(names.join())) weightList.replaceChildren(...names.map((name) => html("option", {}, name)));
    weightList.selectedIndex = Number(field("weight").value);
  }

  function showWhatApplies() {
    for (const element of form.querySelectorAll("[data-if]")) {
      set(element, { hidden: !applies(element) });
    }
    set(field("epochs"), {
      placeholder: field("action").value === "best" ? t("editor.anyEpochs") : String(DEFAULT_EPOCHS),
    });
  }

  /**
   * @param {LessonScene} shown The scene as it was when the form was filled in.
   * @returns {LessonScene}
   */
  function read(shown) {
    const text = (/** @type {string} */ name) => (applies(field(name).closest("[data-if]")) ? field(name).value : "");
    const [mode, kind] = [text("mode"), text("kind")];
    const widths = text("hidden")
      .split(/[\s,]+/)
      .flatMap((width) => numberOf(width) ?? []);
    const hidden = widths.length > 0 ? widths.filter((width) => width !== 0) : undefined;
    const settings = { ...shown.settings, hidden, rate: numberOf(text("rate")) };
    const details = {
      weight: { weight: Number(text("weight")) },
      colour: { spot: [numberOf(text("x1")) ?? "", numberOf(text("x2")) ?? ""] },
      choice: { text: text("text").trim(), ...readOptions(text("options")) },
    }[kind];
    return {
      title: text("title") || undefined,
      scene: text("scene") === SAVED ? shown.scene : text("scene") || undefined,
      settings: Object.values(settings).some((value) => value !== undefined) ? settings : undefined,
      mode,
      quota: numberOf(text("quota")),
      colours: mode === "contribute" ? field("colours").checked : undefined,
      pattern: text("pattern") || undefined,
      controls: mode === "explore" ? checkedValues(ticks) : shown.controls,
      question: kind ? { kind, ...details } : undefined,
      rounds: kind && field("again").checked ? 2 : undefined,
      action: text("action") || undefined,
      epochs: numberOf(text("epochs")),
      notes: text("notes") || undefined,
    };
  }

  return { element: form, show, showWeights, showWhatApplies, read };
}
