/**
 * @import {Draft} from "./draft.js"
 * @import {Scene} from "./lesson.js"
 * @import {Previews} from "./previews.js"
 */

import { builtIns } from "../../link/built-ins.js";
import { EVALUATION_PARTS, PANEL_LABELS, withEvaluationParts } from "../../model/panel-labels.js";
import { chosenPanels, PANEL_NAMES, PART_OF } from "../../model/panels.js";
import { DEFAULT_EPOCHS } from "../../model/protocol.js";
import { changeDetector } from "../../model/screen.js";
import { t } from "../../model/text.js";
import { checkedValues, checkValues } from "../../ui/checkboxes.js";
import { find, html, onClick, set, setText } from "../../ui/dom.js";
import { FIELDS, START, withField } from "./fields.js";
import { hasLab, headingOf, isQuestionAlone, modeOf, patched, placeOf, sourceOf, viewOf } from "./lesson.js";
import { mountQuestionForm } from "./question-form.js";
import { isGradedByNetwork, typeOf } from "./questions.js";
import { groupOf, showText } from "./typing.js";

/** @typedef {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} Control */

/** What homework gives a student to reach a goal with, in a scene that the class only watches. */
const GOAL_CONTROLS = ["train", "step", "reset", "rate"];

/**
 * Returns the facts about a scene. An element with data-when shows only if one of the facts that it lists holds.
 * @param {Scene} scene
 */
function factsOf(scene) {
  const { page, question, action } = scene;
  const mode = modeOf(scene);
  const [isLive, isGraded] = [hasLab(scene), isGradedByNetwork(question)];
  const trains = isGraded ? question?.kind !== "weight" : ["train", "starts", "best"].includes(action ?? "");
  return [
    page ? "page" : "slide",
    isLive && "live",
    `start:${FIELDS.start.read(scene)}`,
    `mode:${mode}`,
    mode === "contribute" && scene.task !== "balls" && "adds-points",
    evaluates(scene) && "evaluation",
    question && "question",
    `type:${typeOf(question)}`,
    isLive && (!isGraded || action) && "action",
    action === "starts" && "starts",
    // A value that the server refuses must stay within reach.
    (trains || scene.epochs !== undefined) && "epochs",
    scene.goal && "goal",
    scene.hint && "hint",
    scene.pin && "pin",
    scene.reset && "reset",
    scene.against && "against",
    (question?.value ?? question?.tolerance) !== undefined && typeOf(question) === "number" && "value",
    otherSettings(scene).length > 0 && "settings",
    isLive && scene.panels && "panels",
  ];
}

/** @param {Scene} scene */
function evaluates(scene) {
  return viewOf(scene) === "evaluation" || scene.action === "evaluation";
}

/**
 * Returns the changes to the network that have no field of their own.
 * @param {Scene} scene
 */
function otherSettings({ settings }) {
  return Object.entries(settings ?? {}).filter(([key]) => key !== "hidden" && key !== "rate");
}

/**
 * Shows the chosen scene as a form, and makes each change in it an edit.
 * @param {Draft} draft
 * @param {Previews} previews
 */
export function mountForm(draft, previews) {
  const main = find("main");
  const control = (/** @type {string} */ name) => /** @type {Control} */ (find(`[name="${name}"]`, HTMLElement, main));
  const [panels, controls] = [find("#panel-ticks"), find("#control-ticks")];
  /** @type {Map<string, string>} What each field's text stood for when it was last typed in or filled. */
  const meanings = new Map();
  const [newScene, newMistakes] = [changeDetector(), changeDetector()];
  const drawQuestion = mountQuestionForm(draft, previews);
  for (const value of [...PANEL_NAMES, ...EVALUATION_PARTS])
    panels.append(
      html(
        "label",
        { "data-when": EVALUATION_PARTS.includes(value) && "evaluation" },
        html("input", { type: "checkbox", value }),
        t(PANEL_LABELS[value]),
      ),
    );

  /** @param {Scene} scene */
  function usualPanels(scene) {
    const state = previews.stateOf(scene.id);
    if (!state) return [...PANEL_NAMES];
    // The preview may be of an earlier edit, or of a later move.
    return chosenPanels({
      ...state,
      slide: scene.slide || scene.page ? {} : undefined,
      display: {},
      focus: { view: viewOf(scene) },
      class: { ...state.class, task: scene.task },
    });
  }

  main.addEventListener("input", (event) => {
    const field = /** @type {HTMLInputElement} */ (event.target);
    const { scene } = draft;
    if (panels.contains(field)) draft.editScene({ ...scene, panels: checkedValues(panels) });
    else if (controls.contains(field)) draft.editScene({ ...scene, controls: checkedValues(controls) });
    else if (Object.hasOwn(FIELDS, field.name)) {
      const text = field.type === "checkbox" && !field.checked ? "" : field.value;
      const usual = usualPanels(["slide", "view"].includes(field.name) ? { ...scene, [field.name]: text } : scene);
      const edited = withField(scene, field.name, text, usual);
      // "0." and "0" mean the same, and writing one over the other would fight the typing.
      meanings.set(field.name, FIELDS[field.name].read(edited));
      draft.editScene(edited, groupOf(event, field.name));
    }
  });
  onClick("#usual-panels", () => {
    const edited = patched(draft.scene, { panels: undefined });
    draft.editScene(hasLab(edited) ? edited : { ...edited, panels: usualPanels(edited) });
  });
  onClick("#drop-settings", () => {
    const { hidden, rate } = draft.scene.settings ?? {};
    draft.editScene({ ...draft.scene, settings: patched({}, { hidden, rate }) });
  });
  void builtIns.then(({ scenes }) => {
    find("#examples").append(...scenes.map(({ name, title }) => html("option", { value: name }, title)));
    draw();
  });

  /** @param {Scene} scene */
  function fill(scene) {
    for (const [name, { read }] of Object.entries(FIELDS)) {
      const [field, text] = [control(name), read(scene)];
      if (field instanceof HTMLSelectElement) {
        if (field.value !== text) field.value = text;
      } else if (field.type === "checkbox") /** @type {HTMLInputElement} */ (field).checked = text !== "";
      else if (meanings.get(name) !== text) showText(field, text);
      meanings.set(name, text);
    }
    const ticked = scene.panels ?? usualPanels(scene);
    checkValues(panels, evaluates(scene) ? withEvaluationParts(ticked) : ticked);
    for (const [part, whole] of Object.entries(PART_OF))
      find(`[value=${part}]`, HTMLInputElement, panels).disabled = !ticked.includes(whole);
    const isHomeworkOnly = scene.goal && modeOf(scene) !== "explore";
    const usual = isHomeworkOnly ? GOAL_CONTROLS : previews.stateOf(scene.id)?.class.controls;
    checkValues(controls, scene.controls ?? usual ?? []);
  }

  /** @param {Scene} scene */
  function describe(scene) {
    const { lesson, place } = draft;
    const setup = hasLab(scene) ? previews.stateOf(scene.id)?.setup : undefined;
    const source = sourceOf(lesson.scenes, place);
    setText(find("#scene-heading"), t("edit.sceneNumber", { number: place + 1, count: lesson.scenes.length }));
    setText(find("#slide-label"), hasLab(scene) ? t("edit.slideBeside") : t("edit.slide"));
    setText(
      find("#carries-on"),
      source ? t("edit.carriesOnFrom", { number: placeOf(lesson, source.id) + 1 }) : t("edit.nothingToCarryOn"),
    );
    const others = otherSettings(scene).map(([key, value]) => `${key}: ${JSON.stringify(value)}`);
    setText(find("#other-settings"), t("edit.otherSettings", { settings: others }));
    set(find(`option[value="${START.own}"]`), { hidden: FIELDS.start.read(scene) !== START.own });
    for (const action of ["best", "results"])
      set(find(`option[value=${action}]`), { disabled: scene.mode !== "explore" });
    set(find("option[value=truth]"), { disabled: !setup?.hasX3 });
    // An empty field means what the scene has anyway, which is shown in grey.
    const placeholders = {
      title: headingOf({ ...scene, title: undefined }) || setup?.title,
      notes: scene.notes ? undefined : setup?.notes,
      "settings.hidden": setup && (setup.network.hidden.join(", ") || "0"),
      "settings.rate": setup?.training.rate,
      quota: previews.stateOf(scene.id)?.class.quota,
      epochs: scene.action === "best" ? t("edit.anyEpochs") : DEFAULT_EPOCHS,
    };
    for (const [name, placeholder] of Object.entries(placeholders)) set(control(name), { placeholder });
  }

  function draw() {
    const { scene } = draft;
    if (newScene(scene.id)) {
      meanings.clear();
      // What a scene is mainly for comes first. The order then holds, so that no field moves while it is in use.
      find(isQuestionAlone(scene) ? "#slide-group" : "#class-group").before(find("#question-group"));
      find("#scene-fields").scrollTop = 0;
    }
    const facts = factsOf(scene);
    for (const element of main.querySelectorAll("[data-when]")) {
      const conditions = String(element.getAttribute("data-when")).split(" ");
      set(element, { hidden: !conditions.some((fact) => facts.includes(fact)) });
    }
    set(find("#scene-form"), { "data-has-slide": Boolean(scene.slide) || !(hasLab(scene) || scene.question) });
    drawQuestion();
    fill(scene);
    describe(scene);
    const mistakes = previews.mistakesIn(scene.id);
    if (newMistakes(mistakes.join()))
      find("#mistakes").replaceChildren(...mistakes.map((mistake) => html("p", {}, mistake)));
  }

  previews.watch(draw);
}
