/**
 * @import {View} from "../../model/screen.js"
 * @import {Key} from "../../model/text.js"
 * @import {Point, State} from "../../model/types.js"
 * @import {EditingApp} from "../../ui/app.js"
 * @import {Editor} from "../../ui/plot/editor.js"
 */

import { className, colourName, quantityName, realFigure, shortNames, tableClassName } from "../../model/legend.js";
import { classesOf, isCurve } from "../../model/network.js";
import { plain } from "../../model/notation.js";
import { changeDetector } from "../../model/screen.js";
import { t } from "../../model/text.js";
import { button, find, html, set, setText } from "../../ui/dom.js";
import { CURVE_KIND } from "../../ui/plot/markers.js";
import { listenToPointers } from "./gestures.js";
import { keyboardCursor } from "./keys.js";

/** @typedef {{curve: Key, value: Key, named: Key, colours: Key[]}} ToolSentences A colour's word changes with its sentence, so each has its own. */

/** @type {ToolSentences} */
const ADD_TIP = {
  curve: "tools.addOnCurve",
  value: "tools.tipValue",
  named: "tools.tipNamed",
  colours: ["tools.tipOrange", "tools.tipBlue", "tools.tipGreen", "tools.tipPurple"],
};
/** @type {ToolSentences} */
const ADD_HINT = {
  curve: "tools.addOnCurve",
  value: "tools.addValue",
  named: "tools.addNamed",
  colours: ["tools.addOrange", "tools.addBlue", "tools.addGreen", "tools.addPurple"],
};
/** @type {ToolSentences} */
const PAINT_HINT = {
  curve: "tools.paintOnCurve",
  value: "tools.paintValue",
  named: "tools.paintNamed",
  colours: ["tools.paintOrange", "tools.paintBlue", "tools.paintGreen", "tools.paintPurple"],
};
/** @type {Key[]} */
const MAKE_COLOUR = ["tools.makeOrange", "tools.makeBlue", "tools.makeGreen", "tools.makePurple"];

/**
 * Makes the plot editable, and draws its tools and the line that says what to do next.
 * @param {EditingApp} app
 */
export function mount({ editor }) {
  set(editor.plot.element, { tabindex: 0, role: "application" });
  listenToPointers(editor);
  const parts = [toolbar(editor), hintLine(editor)];
  /** @type {View} */
  const draw = (moment) => {
    for (const part of parts) part(moment);
  };
  return { draw, cursor: keyboardCursor(editor), recolourLabel: () => recolourLabel(editor) };
}

/**
 * @param {Editor} editor
 * @returns {View}
 */
function toolbar(editor) {
  const bar = find("#tools");
  const changed = changeDetector();
  const brush = button(t("tools.brush"), () => editor.toggleBrush(), { title: t("tools.brushTip") });
  brush.prepend(html("i", { class: "icon icon-brush" }));
  /** @type {Map<Editor["tool"], HTMLElement>} */
  let buttons = new Map();
  return ({ state }) => {
    const isOfCurve = isCurve(state.setup.network);
    if (changed(editor.paint, editor.classes, isOfCurve, editor.givenClass, JSON.stringify(state.setup.legend))) {
      const names = buttonNames(state.setup);
      const givenClass = isOfCurve ? CURVE_KIND : editor.givenClass;
      const classes = givenClass === undefined ? [1, 0, 2, 3].slice(0, Math.max(editor.classes, 2)) : [givenClass];
      if (typeof editor.tool === "number" && !classes.includes(editor.tool)) editor.tool = classes[0];
      /** @type {[Editor["tool"], string][]} */
      const tools = classes.map((kind) => [kind, isOfCurve ? t("tools.add") : names[kind]]);
      tools.push(["select", t("tools.select")], ["erase", t("tools.erase")]);
      buttons = new Map(
        tools.map(([tool, name]) => {
          const title = typeof tool === "number" && state.setup.legend && sentenceFor(state.setup, tool, ADD_TIP);
          const element = button(name, () => editor.choose(tool), { "data-tool": tool, title });
          element.prepend(html("i", { class: `icon icon-${tool}` }));
          return [tool, element];
        }),
      );
      set(bar, { "data-curve": isOfCurve }).replaceChildren(...buttons.values());
      if (editor.paint) bar.children[classes.length - 1].after(brush);
    }
    set(bar, { hidden: editor.isBallTime && editor.edits.author > 0 });
    const disabled = state.class.ended;
    for (const [tool, element] of buttons) set(element, { "aria-pressed": String(tool === editor.tool), disabled });
    set(brush, { "aria-pressed": String(editor.isBrush), disabled });
  };
}

/**
 * @param {Editor} editor
 * @returns {View}
 */
function hintLine(editor) {
  const hint = find("#hint-text");
  return ({ state, points }) => {
    const { selection } = editor;
    set(find("#hint"), { "data-selection": Boolean(selection && editor.mayChange(selection)) });
    if (editor.probe.by === "keys") setText(hint, t(editor.plot.heights ? "tools.curveKeyHint" : "tools.keyHint"));
    else if (!selection) setText(hint, advice(editor, state, points));
    else if (editor.owns(selection)) setText(hint, describe(state.setup, selection));
    else setText(hint, t("tools.othersPoint", { point: describe(state.setup, selection) }));
  };
}

/** @param {Editor} editor */
function recolourLabel({ selection, classes, screen: { state } }) {
  if (!selection || !state) return "";
  const kind = (selection.y + 1) % classes;
  const name = classes ? buttonNames(state.setup)[kind] : labelFigure(state.setup, -selection.y);
  return classes && name === colourName(kind) ? t(MAKE_COLOUR[kind]) : t("tools.make", { name });
}

/**
 * @param {State["setup"]} setup
 * @param {number} y
 */
function labelFigure(setup, y) {
  return setup.legend ? realFigure(setup, "y", y) : plain(y);
}

/**
 * Names the tools that add points: by their class, or under regression by the value that they add.
 * @param {State["setup"]} setup
 */
function buttonNames(setup) {
  const classes = classesOf(setup.network);
  if (classes === 0) return [-1, 1].map((y) => labelFigure(setup, y));
  return shortNames(Array.from({ length: classes }, (_, kind) => className(setup, kind)));
}

/**
 * Words what a tool adds: a value, a table's class, or a colour.
 * @param {State["setup"]} setup
 * @param {number} tool
 * @param {ToolSentences} sentences
 */
function sentenceFor(setup, tool, { curve, value, named, colours }) {
  if (isCurve(setup.network)) return t(curve);
  if (classesOf(setup.network) === 0)
    return t(value, { quantity: quantityName(setup), value: buttonNames(setup)[tool] });
  const name = tableClassName(setup, tool);
  return name === undefined ? t(colours[tool]) : t(named, { name });
}

/**
 * @param {State["setup"]} setup
 * @param {Point} point
 */
function describe(setup, { x1, x2, y, heldOut }) {
  const [across, value] = [realFigure(setup, "x1", x1), realFigure(setup, "y", y)];
  const label = classesOf(setup.network) ? "" : ` → ${value}`;
  const point = isCurve(setup.network)
    ? `(${across}, ${value})`
    : `(${across}, ${realFigure(setup, "x2", x2)})${label}`;
  return heldOut ? t("tools.heldOutPoint", { point }) : point;
}

/**
 * @param {Editor} editor
 * @param {State} state
 * @param {Point[]} points
 */
function advice({ tool, isBrush, eraseArea, nextTap, isBallTime, edits: { author } }, state, points) {
  const isShared = author && !state.exploration;
  if (state.class.ended) return "";
  if (state.focus.view === "bend") return author ? t("tools.whileBent") : "";
  if (nextTap) return t("tools.pickSpot");
  if (isBallTime && (author || typeof tool === "number")) return author ? "" : t("tools.whileBalls");
  if (tool === "erase" && eraseArea) return t("tools.eraseArea");
  if (tool === "erase") return t(isShared ? "tools.eraseOwn" : "tools.eraseAny");
  if (tool === "select") return t(isShared ? "tools.selectOwn" : "tools.selectAny");
  if (isBrush) return sentenceFor(state.setup, tool, PAINT_HINT);
  const add = sentenceFor(state.setup, tool, ADD_HINT);
  if (!isShared) return add;
  // Test points have a quota of their own.
  const wantsTests = state.class.task === "test-points";
  const placed = points.filter((point) => point.author === author && Boolean(point.testOnly) === wantsTests).length;
  const left = state.class.quota - placed;
  if (left > 0) return `${add} ${t("tools.pointsLeft", { count: left })}`;
  if (state.class.quota === 0) return t("tools.noQuota");
  return t("tools.allPlaced", { count: placed });
}
