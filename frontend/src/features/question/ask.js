/**
 * @import {AskCommand} from "../../model/protocol.js"
 * @import {View} from "../../model/screen.js"
 * @import {EditingApp} from "../../ui/app.js"
 * @import {AskKind} from "./ask-kinds.js"
 */

import { readNumber, weightNamesOf } from "../../model/notation.js";
import { questionText, readOptions } from "../../model/question.js";
import { changeDetector } from "../../model/screen.js";
import { t } from "../../model/text.js";
import { find, html, onSubmit, set, setText } from "../../ui/dom.js";
import { closeDrawer } from "../../ui/drawers.js";
import { kindsFor } from "./ask-kinds.js";

/** @typedef {Omit<AskCommand, "type">} Written */

/**
 * Wires the drawer in which the teacher asks a question.
 * @param {EditingApp} app
 */
export function mount({ editor, send, screen }) {
  const [seconds, twice, text, value, tolerance] = ["seconds", "twice", "text", "value", "tolerance"].map((name) =>
    find(`#ask-${name}`, HTMLInputElement),
  );
  const [explanation, options] = ["#ask-explanation", "#ask-options"].map((id) => find(id, HTMLTextAreaElement));
  const [weights, kindMenu] = ["#asked-weight", "#ask-kind"].map((id) => find(id, HTMLSelectElement));
  /** @type {AskKind[]} */
  let kinds = [];

  /** @param {Written} question */
  const ask = async (question) => {
    editor.nextTap = undefined;
    if (!seconds.reportValidity()) return;
    const extras = {
      seconds: Number(seconds.value),
      explanation: explanation.value.trim(),
      rounds: twice.checked ? 2 : 1,
    };
    if ((await send({ type: "ask", ...question, ...extras, tex: true })).error) return;
    // The countdown may well suit the next question too, but the explanation cannot.
    [explanation.value, twice.checked] = ["", false];
    closeDrawer();
  };
  /** @param {Written} question */
  const askAboutSpot = (question) => {
    if (!seconds.reportValidity()) return;
    editor.nextTap = ({ x1, x2 }) => ask({ ...question, spot: [x1, x2] });
    closeDrawer();
    editor.select(undefined);
    editor.plot.element.focus();
  };

  /** @param {HTMLInputElement} field */
  const numberIn = (field) => (field.disabled || !field.value.trim() ? undefined : readNumber(field.value));
  for (const field of [value, tolerance])
    field.addEventListener("input", () =>
      field.setCustomValidity(Number.isNaN(numberIn(field)) ? t("vote.notANumber") : ""),
    );
  onSubmit(find("#ask-own"), () => {
    const { keys } = kinds[kindMenu.selectedIndex];
    const question = { ...keys, text: text.value.trim(), value: numberIn(value), tolerance: numberIn(tolerance) };
    if (keys.measure === "output") return askAboutSpot(question);
    return ask(keys.kind === "choice" ? { ...question, ...readOptions(options.value) } : question);
  });
  kindMenu.addEventListener("change", () => {
    tolerance.value = ""; // each kind measures it in its own units
    tolerance.setCustomValidity("");
    screen.redraw();
  });

  const [reshaped, reformed] = [changeDetector(), changeDetector()];
  /** @type {View} */
  const draw = ({ state }) => {
    const { network, legend } = state.setup;
    if (reshaped(JSON.stringify([network, legend, state.slide?.alone]))) {
      weights.replaceChildren(...weightNamesOf(network).map((name) => html("option", {}, name)));
      const chosen = kindMenu.value;
      kinds = kindsFor(state);
      kindMenu.replaceChildren(...kinds.map(({ label }) => html("option", { selected: label === chosen }, label)));
    }
    const kind = kinds[kindMenu.selectedIndex];
    if (!reformed(kind, state.frame.total)) return;
    const { keys, note, usualTolerance } = kind;
    const isNetworks = Boolean(keys.measure || keys.target);
    set(text, { required: !isNetworks, placeholder: isNetworks ? questionText(keys, state) : t("ask.question") });
    set(options, { hidden: keys.kind !== "choice", required: keys.kind === "choice" });
    offer(value, keys.kind === "number" && !isNetworks);
    offer(set(tolerance, { placeholder: usualTolerance }), usualTolerance !== undefined);
    set(find("#ask-numbers"), { hidden: usualTolerance === undefined });
    setText(find("#options-note"), note);
  };
  return {
    draw,
    askScore: () => ask({ kind: "score" }),
    askWeight: () => ask({ kind: "weight", weight: weights.selectedIndex }),
    askColour: () => askAboutSpot({ kind: "colour" }),
  };
}

/**
 * A field that is not offered is disabled too, so that what it holds neither blocks the form nor is sent.
 * @param {HTMLInputElement} field
 * @param {boolean} isOffered
 */
function offer(field, isOffered) {
  set(field, { disabled: !isOffered });
  set(field.closest("label") ?? field, { hidden: !isOffered });
}
