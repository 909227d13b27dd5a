/**
 * @import {Answer, Command, Point, State} from "../../model/types.js"
 * @import {Probe} from "../../ui/plot/probe.js"
 * @import {View} from "../../model/screen.js"
 */

import { Edits } from "../../link/edits.js";
import { className, quantityName, realFigure, shortNames, tableClassName } from "../../model/legend.js";
import { classesOf } from "../../model/network.js";
import { CLASS_NAMES, counted, plain } from "../../model/notation.js";
import { changeDetector } from "../../model/screen.js";
import { button, find, html, onClick, set, setText } from "../../ui/dom.js";
import { toast } from "../../ui/notices.js";
import { Editor } from "../../ui/plot/editor.js";
import { listenToPointers } from "./gestures.js";
import { KEY_HINT, listenToKeys } from "./keys.js";

/**
 * Makes the plot editable, and draws its tools and the line that says what to do next.
 * @param {Probe} probe
 * @param {(command: Command) => Promise<Answer>} send
 */
export function enableEditing(probe, send) {
  const { screen, element } = probe.plot;
  const editor = new Editor(probe, new Edits(screen, send), toast);
  set(element, { tabindex: 0, role: "application" });
  listenToPointers(editor);
  listenToKeys(editor);
  screen.show(toolbar(editor), hintLine(editor));
  return editor;
}

/**
 * @param {Editor} editor
 * @returns {View}
 */
function toolbar(editor) {
  const bar = find("#tools");
  const changed = changeDetector();
  const brush = button("Brush", () => editor.toggleBrush(), { title: "Drag to paint points" });
  brush.prepend(html("i", { class: "icon icon-brush" }));
  return ({ state }) => {
    if (changed(editor.classes, editor.givenClass, JSON.stringify(state.setup.legend))) {
      const names = buttonNames(state.setup);
      const { givenClass } = editor;
      const classes = givenClass === undefined ? [1, 0, 2, 3].slice(0, Math.max(editor.classes, 2)) : [givenClass];
      if (typeof editor.tool === "number" && !classes.includes(editor.tool)) editor.tool = classes[0];
      /** @type {[Editor["tool"], string][]} */
      const tools = classes.map((kind) => [kind, names[kind]]);
      tools.push(["select", "Select"], ["erase", "Erase"]);
      bar.replaceChildren(
        ...tools.map(([tool, name]) => {
          const title =
            typeof tool === "number" && state.setup.legend && `Add ${pointsOf(state.setup, tool, "points")}`;
          const element = button(name, () => editor.choose(tool), { "data-tool": tool, title });
          element.prepend(html("i", { class: `icon icon-${tool}` }));
          return element;
        }),
      );
      if (editor.paint) bar.children[classes.length - 1].after(brush);
    }
    for (const each of bar.children) {
      const chosen = each === brush ? editor.isBrush : each.getAttribute("data-tool") === String(editor.tool);
      set(each, { "aria-pressed": String(chosen), disabled: state.class.ended });
    }
  };
}

/**
 * @param {Editor} editor
 * @returns {View}
 */
function hintLine(editor) {
  const hint = find("#hint-text");
  const recolour = onClick("#recolour", () => editor.recolour(editor.selection));
  const erase = onClick("#delete", () => editor.erase(editor.selection));
  return ({ state, points }) => {
    const { selection, classes } = editor;
    const editable = selection && editor.mayChange(selection);
    const typing = editor.probe.by === "keys";
    set(erase, { hidden: !editable || typing });
    set(recolour, { hidden: !editable || typing || editor.givenClass !== undefined });
    if (selection) {
      const next = classes
        ? buttonNames(state.setup)[(selection.y + 1) % classes]
        : labelFigure(state.setup, -selection.y);
      setText(recolour, `Make ${CLASS_NAMES.includes(next) ? next.toLowerCase() : next}`);
    }
    set(find("#hint"), { "data-selection": Boolean(editable) });
    if (typing) setText(hint, KEY_HINT);
    else if (selection) setText(hint, describe(state.setup, selection) + owner(editor, selection));
    else setText(hint, advice(editor, state, points));
  };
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
 * Says what a tool adds, such as "blue points" or "points of Gentoo".
 * @param {State["setup"]} setup
 * @param {number} tool
 * @param {"point" | "points"} noun
 */
function pointsOf(setup, tool, noun) {
  if (classesOf(setup.network) === 0) return `${noun} with ${quantityName(setup)} = ${buttonNames(setup)[tool]}`;
  const name = tableClassName(setup, tool);
  return name === undefined ? `${CLASS_NAMES[tool].toLowerCase()} ${noun}` : `${noun} of “${name}”`;
}

/**
 * @param {State["setup"]} setup
 * @param {Point} point
 */
function describe(setup, { x1, x2, y, heldOut }) {
  const label = classesOf(setup.network) ? "" : ` → ${realFigure(setup, "y", y)}`;
  return `(${realFigure(setup, "x1", x1)}, ${realFigure(setup, "x2", x2)})${label}${heldOut ? ", held out" : ""}`;
}

/**
 * @param {Editor} editor
 * @param {Point} point
 */
function owner(editor, point) {
  return editor.owns(point) ? "" : " is someone else's. Tap an empty spot.";
}

/**
 * @param {Editor} editor
 * @param {State} state
 * @param {Point[]} points
 */
function advice({ tool, isBrush, sweep, nextTap, edits: { author } }, state, points) {
  const whose = author && !state.exploration ? "one of your points" : "a point";
  if (state.class.ended) return "";
  if (state.focus.view === "bend") return author ? "You can add points when the plot is back." : "";
  if (nextTap) return "Tap the spot to ask about.";
  if (tool === "erase" && sweep) return "Tap a point, or drag over students' points to remove them for good.";
  if (tool === "erase") return `Tap ${whose} to erase it.`;
  if (tool === "select") return `Tap ${whose} to change it, or drag it.`;
  if (isBrush) return `Drag on the plot to paint ${pointsOf(state.setup, tool, "points")}.`;
  const point = pointsOf(state.setup, tool, "point");
  const add = `Tap the plot to add ${point.startsWith("orange") ? "an" : "a"} ${point}.`;
  if (!author || state.exploration) return add;
  const placed = points.filter((point) => point.author === author).length;
  const left = state.class.quota - placed;
  if (left > 0) return `${add} You have ${left} left.`;
  if (state.class.quota === 0) return "The teacher is not taking points just now.";
  return `You have placed your ${counted(placed, "point")}. Drag one to move it.`;
}
