/**
 * @import {Panels} from "../../model/panels.js"
 * @import {Moment, View} from "../../model/screen.js"
 * @import {App} from "../../ui/app.js"
 */

import { className, sideName } from "../../model/legend.js";
import { classesOf, isCurve, linesOf, movedThreshold } from "../../model/network.js";
import { plain } from "../../model/notation.js";
import { shownPanels } from "../../model/panels.js";
import { changeDetector } from "../../model/screen.js";
import { t } from "../../model/text.js";
import { find, html, set } from "../../ui/dom.js";

/**
 * Draws the legend, which explains each kind of mark that the plot has.
 * @param {App} app
 */
export function mount({ screen }) {
  const list = find("#marks");
  const changed = changeDetector();
  /** @type {View} */
  const draw = (moment) => {
    const { state, points } = moment;
    const panels = shownPanels(state, screen);
    const { setup, frame, focus, trace, question } = state;
    const hasCloud =
      panels.plot &&
      focus.view !== "bend" &&
      question?.kind === "spot" &&
      Boolean(question.results) &&
      !screen.homework;
    const generated = panels.plot && state.class.crowd?.points;
    if (!changed(panels, setup, points.length > 0, frame.heldOutTotal > 0, focus.view, trace, hasCloud, generated))
      return;
    const isOfCurve = isCurve(setup.network);
    const marks = (isOfCurve ? curveMarksOf : marksOf)(moment, panels);
    if (hasCloud) marks.push(["vote", t("marks.votes")]);
    const entries = marks.map(([icon, name]) => html("li", {}, html("i", { class: `icon icon-${icon}` }), name));
    if (generated) entries.unshift(html("li", {}, html("b", {}, t("marks.generated", { count: generated }))));
    set(list, { hidden: entries.length === 0, "data-curve": isOfCurve }).replaceChildren(...entries);
  };
  return { draw };
}

/**
 * Returns each mark's icon and name. Wrong marks stay listed while there are none, or the list would flicker during a run.
 * @param {Moment} moment
 * @param {Panels} panels
 */
function marksOf({ state: { setup, frame, focus }, points }, panels) {
  /** @type {[icon: string | number, name: string][]} */
  const marks = [];
  if (!panels.plot || focus.view === "bend") return marks;
  const classes = classesOf(setup.network);
  // A table's classes are named on the plot itself.
  for (const kind of setup.legend ? [] : [1, 0, 2, 3].slice(0, classes || 2))
    marks.push([kind, classes ? className(setup, kind) : sideName(setup, kind)]);
  if (frame.heldOutTotal > 0 && !setup.hideHeldOut) marks.push(["test", t("marks.testPoint")]);
  if (panels.mistakes && classes > 0 && points.length > 0) marks.push(["wrong", t("marks.wrong")]);
  const threshold = movedThreshold(setup.network);
  const boundary =
    threshold === undefined ? t("marks.boundary") : t("marks.boundaryAt", { threshold: plain(threshold) });
  if (panels.boundary && classes > 0) marks.push(["boundary", boundary]);
  if (panels.lines && linesOf(setup.network, frame.weights).length > 0) marks.push(["line", t("marks.line")]);
  return marks;
}

/**
 * @param {Moment} moment
 * @param {Panels} panels
 */
function curveMarksOf({ state: { setup, frame, focus, trace }, points }, panels) {
  /** @type {[icon: string | number, name: string][]} */
  const marks = [];
  if (!panels.plot || focus.view === "bend") return marks;
  const hasTestPoints = frame.heldOutTotal > 0 && !setup.hideHeldOut;
  if (hasTestPoints) marks.push([1, t("marks.trainingPoint")], ["test", t("marks.testPoint")]);
  if (panels.boundary || trace) marks.push(["boundary", t("marks.curve")]);
  if ((panels.mistakes && points.length > 0) || trace) marks.push(["residual", t("marks.residual")]);
  if (panels.lines && setup.network.hidden.length > 0) marks.push(["line", t("marks.share")]);
  return marks;
}
