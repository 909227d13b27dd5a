/**
 * How well the network tells the classes apart. The server measures, and this view only sets the numbers out.
 * @import {Answer, Command, Evaluation, Setup} from "../../model/protocol.js"
 * @import {Screen, View} from "../../model/screen.js"
 * @import {State} from "../../model/types.js"
 * @import {App, Controls} from "../../ui/app.js"
 * @import {Need, Size, Wanted} from "./parts.js"
 */

import { changeDetector } from "../../model/screen.js";
import { t } from "../../model/text.js";
import { button, find, html, measure, set, setText } from "../../ui/dom.js";
import { classLabel } from "./class-label.js";
import { confusionPart } from "./confusion.js";
import { measuresPart } from "./measures.js";
import { arrange, neededParts, sizeOf, wantedParts } from "./parts.js";
import { rocPart } from "./roc.js";
import { thresholdPart } from "./threshold.js";
import { classNames, sum } from "./wording.js";

/**
 * @typedef {object} Shown What each part draws.
 * @property {Setup} setup
 * @property {string[]} names Of the classes.
 * @property {Evaluation} evaluation
 * @property {readonly number[]} cell The one that is lit, or none.
 * @property {Wanted} wanted
 * @property {boolean} isStage
 * @property {boolean} mayChoose This screen can light a cell, and choose the points.
 * @property {boolean} mayMoveThreshold
 */

// How far the type may shrink and grow. Nobody can scroll a projector, so there it shrinks as far as it must.
const SCALES = { stage: [0.5, 2.4], personal: [0.9, 1.6] };
// A box narrower than this, in em, has its parts in one column at their own size.
const NARROW = 34;

/** @param {App & Partial<Controls>} app */
export function mount({ screen, sendToLab }) {
  // A page that cannot send has no controls to call this.
  const send = /** @type {(command: Command) => Promise<Answer>} */ (sendToLab);
  const parts = {
    threshold: thresholdPart(screen, send),
    confusion: confusionPart(send),
    measures: measuresPart(),
    roc: rocPart(),
  };
  const heading = makeHeading(send);
  const [body, remark] = [html("div", { class: "parts" }), html("p", { class: "remark" })];
  const element = html(
    "div",
    { id: "evaluation", role: "group", "aria-label": t("view.evaluation") },
    heading.element,
    body,
    remark,
  );
  const slot = find("#analysis");
  slot.append(element);
  const box = measure(slot, screen.redraw);

  const moved = changeDetector();
  /**
   * @param {Need[]} needs
   * @param {number} otherHeight
   */
  const layOut = (needs, otherHeight) => {
    const room = { width: box.width / box.em, height: box.height / box.em };
    const isColumn = needs.length === 0 || (!screen.isStage && room.width < NARROW);
    const { groups, areRows, scale } = isColumn
      ? { groups: [needs], areRows: false, scale: 1 }
      : arrange(needs, room, otherHeight);
    const [least, most] = screen.isStage ? SCALES.stage : SCALES.personal;
    const fitted = Math.min(Math.max(scale, least), most);
    element.style.setProperty("--scale", String(fitted));
    set(element, { tabindex: (isColumn || fitted > scale) && !screen.isStage && 0, "data-column": isColumn });
    // Moving a part would take the focus from its controls, so that is done only if the groups have changed.
    if (!moved(JSON.stringify(groups), areRows)) return;
    const holders = groups.map((group) => {
      const sections = group.map((need) => withSize(parts[need.name].element, need));
      return withSize(html("div", {}, ...sections), sizeOf(group, areRows));
    });
    set(body, { "data-rows": areRows }).replaceChildren(...holders);
  };

  const changed = changeDetector();
  /** @type {View} */
  const draw = ({ state }) => {
    const { setup, evaluation, focus, display } = state;
    const { isStage } = screen;
    const mayChoose = Boolean(sendToLab) && drivesLab(state, screen);
    const mayMoveThreshold = mayChoose && screen.mayUse("threshold") && setup.network.output === "sigmoid";
    const hasTestPoints = state.frame.heldOutTotal > 0;
    const sizes = [box.width, box.height, box.em];
    if (
      !changed(evaluation, setup, focus, display.panels, isStage, mayChoose, mayMoveThreshold, hasTestPoints, ...sizes)
    )
      return;
    set(heading.element, { hidden: !evaluation?.confusion });
    if (!evaluation) {
      setText(remark, "");
      return layOut([], 0);
    }

    const wanted = wantedParts(display.panels);
    const names = classNames(setup);
    const shown = { setup, names, evaluation, cell: focus.cell ?? [], wanted, isStage, mayChoose, mayMoveThreshold };
    const { confusion = [] } = evaluation;
    const total = sum(confusion.flat());
    const needs = total > 0 ? neededParts(wanted, names, mayMoveThreshold && !isStage) : [];
    const offersChoice = mayChoose && (hasTestPoints || evaluation.of === "test");
    heading.draw(shown, total, offersChoice);
    const words = remarkOn(shown, total);
    setText(set(remark, { hidden: !words, "data-alone": needs.length === 0 }), words);
    layOut(needs, (offersChoice ? 4.2 : 2.2) + (words ? 3.4 : 0));
    for (const { name } of needs) parts[name].draw(shown);
  };
  return { element, draw };
}

/**
 * Tells the style sheet how much room an element needs.
 * @param {HTMLElement} element
 * @param {Size} size
 */
function withSize(element, { width, height }) {
  element.style.setProperty("--wide", String(width));
  element.style.setProperty("--tall", String(height));
  return element;
}

/**
 * Reports whether the lab on a screen is its viewer's to change.
 * @param {State} state
 * @param {Screen} screen
 */
function drivesLab({ class: { ended }, exploration }, { you }) {
  return !ended && (you?.role === "student" ? Boolean(exploration) : you?.role === "teacher" || you?.role === "guest");
}

/**
 * Says why something that the scene asks for is not there.
 * @param {Shown} shown
 * @param {number} total
 */
function remarkOn({ setup, evaluation, wanted }, total) {
  const classes = evaluation.confusion?.length ?? 0;
  if (classes === 0) return t("evaluation.regression");
  if (total === 0) return t(evaluation.of === "test" ? "evaluation.noTestPoints" : "evaluation.noPoints");
  if (classes > 2) return wanted.threshold || wanted.roc ? t("evaluation.manyClasses", { classes }) : "";
  if (!wanted.threshold || setup.network.output === "sigmoid") return "";
  return t(setup.network.output === "tanh" ? "evaluation.fixedForTanh" : "evaluation.fixedForSoftmax");
}

/**
 * Makes the line that says which points are measured, and which class is the positive one.
 * @param {(command: Command) => Promise<Answer>} send
 */
function makeHeading(send) {
  const choices = /** @type {const} */ ([
    ["training", "evaluation.training"],
    ["test", "evaluation.test"],
  ]).map(([of, key]) => ({ of, element: button(t(key), () => void send({ type: "focus", of })) }));
  const choice = html(
    "div",
    { class: "point-sets", role: "group", "aria-label": t("evaluation.pointSet") },
    ...choices.map(({ element }) => element),
  );
  const [count, positive] = [html("b", { "data-testid": "evaluated" }), html("span", { class: "positive" })];
  const element = html("div", { class: "heading" }, choice, count, positive);
  const changed = changeDetector();
  /**
   * @param {Shown} shown
   * @param {number} total
   * @param {boolean} offersChoice
   */
  const draw = ({ names, evaluation, wanted }, total, offersChoice) => {
    set(choice, { hidden: !offersChoice });
    for (const { of, element } of choices) set(element, { "aria-pressed": String(of === evaluation.of) });
    setText(count, t(evaluation.of === "test" ? "evaluation.testCount" : "evaluation.trainingCount", { count: total }));
    const speaksOfPositives =
      evaluation.confusion?.length === 2 && total > 0 && (wanted.confusion || wanted.measures || wanted.roc);
    set(positive, { hidden: !speaksOfPositives });
    const [, name = ""] = names;
    if (changed(name)) positive.replaceChildren(classLabel(1, t("evaluation.positiveIs", { name })));
  };
  return { element, draw };
}
