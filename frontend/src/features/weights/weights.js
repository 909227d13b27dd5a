/**
 * @import {Screen} from "../../model/screen.js"
 * @import {Command, Shape} from "../../model/protocol.js"
 * @import {EditingApp} from "../../ui/app.js"
 * @import {Line} from "../../ui/plot/lines.js"
 * @import {Place} from "../../ui/plot/probe.js"
 */

import { latestOnly } from "../../link/latest.js";
import { indicesOf, linesOf, locate } from "../../model/network.js";
import { plain, weightNamesOf } from "../../model/notation.js";
import { find, html, set } from "../../ui/dom.js";
import { numberIn } from "../../ui/fields.js";

/**
 * Lets whoever drives a lab set any weight, and drag any neuron's line.
 * @param {EditingApp} app
 */
export function mount({ screen, probe, editor, diagram, sendToLab }) {
  const stream = latestOnly(sendToLab);
  // In a walk a click chooses a weight to follow, and the old lines are not there to be moved.
  const isFree = () => screen.state && !screen.state.trace && !screen.state.class.ended && screen.mayUse("hand");

  editor.grabLine = (from, slack) => {
    const grabbed = isFree() && probe.lineAt(from, slack);
    if (!grabbed || !screen.state) return undefined;
    const { network, range } = screen.state.setup;
    const { weights } = screen.state.frame;
    const inScene = screen.state.class.sceneId;
    const line = linesOf(network, weights)[grabbed.neuron];
    const onX3 = weights[indicesOf(network, 0, grabbed.neuron)[network.features.indexOf("x3")]] ?? 0;
    const canSlide = network.bias || network.features.includes("x3");
    const middle = canSlide ? (range[0] + range[1]) / 2 : 0;
    return (to) => {
      const moved = grabbed.onBadge || !canSlide ? turned(line, middle, from, to) : slid(line, from, to);
      void stream.send({ ...lineCommand(network, grabbed.neuron, moved, onX3), inScene });
    };
  };

  const open = weightDialog(screen, stream.send);
  diagram.onChoose((weight) => void (isFree() && open(weight)));
  return { open, leave: () => find("#by-hand", HTMLDialogElement).close() };
}

/**
 * @param {Line} line
 * @param {Place} from
 * @param {Place} to
 */
function slid({ a, b, c }, from, to) {
  return { a, b, c: c - a * (to.x1 - from.x1) - b * (to.x2 - from.x2) };
}

/**
 * Turns a line about its point nearest the plot's middle, and keeps it as steep as it was.
 * @param {Line} line
 * @param {number} middle
 * @param {Place} from
 * @param {Place} to
 */
function turned({ a, b, c }, middle, from, to) {
  const away = ((a + b) * middle + c) / (a * a + b * b);
  const [x, y] = [middle - a * away, middle - b * away];
  const angle = Math.atan2(to.x2 - y, to.x1 - x) - Math.atan2(from.x2 - y, from.x1 - x);
  const [newA, newB] = [a * Math.cos(angle) - b * Math.sin(angle), a * Math.sin(angle) + b * Math.cos(angle)];
  return { a: newA, b: newB, c: -newA * x - newB * y };
}

/**
 * @param {Shape} shape
 * @param {number} neuron
 * @param {Line} line
 * @param {number} onX3 The weight on x₃, which is part of the line's constant.
 * @returns {Command}
 */
function lineCommand(shape, neuron, { a, b, c }, onX3) {
  /** @type {Record<string, number | null>} */
  const weights = { x1: a, x2: b, x3: shape.bias ? null : c };
  return {
    type: "setNeuron",
    layer: 0,
    neuron,
    w: shape.features.map((name) => weights[name]),
    b: shape.bias ? c - onX3 : undefined,
  };
}

/**
 * @param {Screen} screen
 * @param {(...commands: Command[]) => unknown} send
 * @returns {(index: number) => void}
 */
function weightDialog(screen, send) {
  const dialog = find("#by-hand", HTMLDialogElement);
  const choice = find("#by-hand select", HTMLSelectElement);
  const field = find("#by-hand-value", HTMLInputElement);
  const slider = find("#by-hand [type=range]", HTMLInputElement);

  /** @param {number} value */
  const show = (value) => {
    const reach = Math.max(Math.ceil(1.5 * Math.abs(value)), 5);
    set(slider, { min: -reach, max: reach }).valueAsNumber = value;
    field.value = plain(Number(value.toPrecision(4)));
  };
  /** @type {Map<number, number>} The weights that have been changed, as they were when the dialog opened. */
  const before = new Map();
  /** @type {(index: number, value: number) => Command[]} */
  const settingOf = (index, value) => {
    if (!screen.state) return [];
    const { network } = screen.state.setup;
    const { l, j, i } = locate(network, index);
    const inputs = l === 0 ? network.features.length : network.hidden[l - 1];
    const w = Array.from({ length: inputs }, (_, k) => (k === i ? value : null));
    return [{ type: "setNeuron", layer: l, neuron: j, w, b: i < 0 ? value : undefined }];
  };
  /** @param {number} value */
  const change = (value) => {
    const index = choice.selectedIndex;
    if (!before.has(index)) before.set(index, screen.state?.frame.weights[index] ?? 0);
    void send(...settingOf(index, value));
  };
  const showChosen = () => show(screen.state?.frame.weights[choice.selectedIndex] ?? 0);

  choice.addEventListener("change", showChosen);
  slider.addEventListener("input", () => {
    field.value = plain(slider.valueAsNumber);
    change(slider.valueAsNumber);
  });
  field.addEventListener("change", () => {
    const value = numberIn(field, "field.weight");
    if (value === undefined) return;
    show(value);
    change(value);
  });
  dialog.addEventListener("cancel", () => {
    void send(...[...before].flatMap(([index, value]) => settingOf(index, value)));
  });
  return (index) => {
    if (!screen.state) return;
    const { setup } = screen.state;
    choice.replaceChildren(...weightNamesOf(setup.network).map((name) => html("option", {}, name)));
    choice.selectedIndex = index;
    before.clear();
    showChosen();
    dialog.showModal();
    // On a phone the keyboard would cover the plot.
    if (matchMedia("(pointer: coarse)").matches) slider.focus();
    else field.select();
  };
}
