/**
 * @import {Draft} from "./draft.js"
 * @import {Previews} from "./previews.js"
 * @import {Option} from "./questions.js"
 */

import { className } from "../../model/legend.js";
import { classesOf } from "../../model/network.js";
import { weightNamesOf } from "../../model/notation.js";
import { MAX_OPTION_SOURCE, MAX_OPTIONS, MIN_OPTIONS } from "../../model/protocol.js";
import { changeDetector } from "../../model/screen.js";
import { t } from "../../model/text.js";
import { button, find, html, measure, onClick, set, setText } from "../../ui/dom.js";
import { surfaceOf } from "../../ui/plot/surface.js";
import { drawSmallPlot } from "../../ui/plot/thumbnail.js";
import { setWaiting } from "../../ui/presses.js";
import { hasLab } from "./lesson.js";
import { isGradedByNetwork, optionsIn, typeOf, withOptions } from "./questions.js";
import { groupOf, showText } from "./typing.js";

/**
 * Wires the parts of a question's form that are more than a field, and returns the way to draw them.
 * @param {Draft} draft
 * @param {Previews} previews
 */
export function mountQuestionForm(draft, previews) {
  const [drawOptions, drawSpot] = [mountOptions(draft), mountSpot(draft, previews)];
  const [newWeights, newClasses] = [changeDetector(), changeDetector()];
  const listed = (/** @type {string[]} */ names) => names.map((name, k) => html("option", { value: k }, name));

  return () => {
    const { scene } = draft;
    const { question } = scene;
    set(find("#about-the-network"), { disabled: !hasLab(scene) });
    if (!question) return;
    const setup = previews.stateOf(scene.id)?.setup;
    const weights = setup ? weightNamesOf(setup.network) : [t("edit.firstWeight")];
    if (newWeights(weights.join())) find('[name="question.weight"]').replaceChildren(...listed(weights));
    const classes = setup ? Array.from({ length: classesOf(setup.network) }, (_, k) => className(setup, k)) : [];
    if (newClasses(classes.join())) find('[name="question.class"]').replaceChildren(...listed(classes));
    set(find('[name="question.text"]'), { placeholder: isGradedByNetwork(question) && t("edit.usualWording") });
    set(find('[name="question.tolerance"]'), { placeholder: typeOf(question) === "number" ? 0 : t("edit.usual") });
    drawOptions();
    drawSpot();
  };
}

/** @param {Draft} draft */
function mountOptions(draft) {
  const list = find("#option-rows");
  const current = () => (draft.scene.question ? optionsIn(draft.scene.question) : []);
  const rows = Array.from({ length: MAX_OPTIONS }, (_, k) => newRow(k));
  const add = onClick("#add-option", addOption);
  list.append(...rows.map(({ element }) => element));

  /**
   * @param {Option[]} options
   * @param {string} [group]
   */
  function edit(options, group) {
    const { scene } = draft;
    if (scene.question) draft.editScene({ ...scene, question: withOptions(scene.question, options) }, group);
  }

  function addOption() {
    const options = current();
    if (options.length >= MAX_OPTIONS) return;
    edit([...options, { text: t("edit.option", { number: options.length + 1 }), isRight: false }]);
    startTyping(options.length);
  }

  /** @param {number} k */
  function startTyping(k) {
    rows[k].text.focus();
    rows[k].text.select();
  }

  /** @param {number} k */
  function newRow(k) {
    const number = k + 1;
    const right = html("input", { type: "checkbox", "aria-label": t("edit.optionIsRight", { number }) });
    const text = html("input", { "aria-label": t("edit.option", { number }), maxlength: MAX_OPTION_SOURCE });
    const removeOption = () => {
      edit(current().filter((_, each) => each !== k));
      rows[Math.min(k, current().length - 1)].text.focus();
    };
    const remove = button("×", removeOption, { class: "quiet", "aria-label": t("edit.removeOption", { number }) });
    const element = html("div", { class: "option-row" }, html("label", {}, right, t("edit.right")), text, remove);
    element.addEventListener("input", (event) => {
      const options = current();
      options[k] = { text: text.value, isRight: right.checked };
      edit(options, groupOf(event, `option ${k}`));
    });
    text.addEventListener("keydown", ({ key, isComposing }) => {
      if (key !== "Enter" || isComposing) return;
      if (number < current().length) startTyping(number);
      else addOption();
    });
    return { element, right, text, remove };
  }

  return () => {
    const options = current();
    for (const [k, { element, right, text, remove }] of rows.entries()) {
      set(element, { hidden: k >= options.length });
      right.checked = Boolean(options[k]?.isRight);
      showText(text, String(options[k]?.text ?? ""));
      setWaiting(remove, options.length <= MIN_OPTIONS);
    }
    set(add, { hidden: options.length >= MAX_OPTIONS });
    const isGraded = options.some(({ isRight }) => isRight);
    setText(find("#options-note"), isGraded ? "" : t("edit.noRightOption"));
  };
}

/**
 * Lets a spot be picked on the scene's own plot. The fields beside it do the same for the keyboard.
 * @param {Draft} draft
 * @param {Previews} previews
 */
function mountSpot(draft, previews) {
  const plot = find("#spot-plot");
  const [canvas, marker] = [find("canvas", HTMLCanvasElement, plot), find("span", HTMLElement, plot)];
  const newPlot = changeDetector();
  const box = measure(plot, draw);

  plot.addEventListener("click", ({ clientX, clientY }) => {
    const { scene } = draft;
    const range = previews.stateOf(scene.id)?.setup.range;
    if (!range || !scene.question) return;
    const { left, bottom, width } = plot.getBoundingClientRect();
    const spot = [clientX - left, bottom - clientY].map((pixels) =>
      Number((range[0] + (range[1] - range[0]) * Math.max(0, Math.min(pixels / width, 1))).toFixed(2)),
    );
    draft.editScene({ ...scene, question: { ...scene.question, spot } });
  });

  function draw() {
    const state = previews.stateOf(draft.chosen);
    const spot = draft.scene.question?.spot;
    set(plot, { hidden: !state });
    if (!state || !spot || box.width === 0) return;
    const surface = surfaceOf(plot, box, state.setup.range);
    if (newPlot(state.points, box.width)) drawSmallPlot(canvas, surface, { ...state.setup, points: state.points });
    marker.style.left = `${surface.left(Number(spot[0]))}px`;
    marker.style.top = `${surface.top(Number(spot[1]))}px`;
  }

  return draw;
}
