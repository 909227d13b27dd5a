/**
 * @import {Setup} from "../../model/protocol.js"
 */

import { className, quantityName, realFigure, shortNames, sideName } from "../../model/legend.js";
import { classesOf, isCurve } from "../../model/network.js";
import { plain } from "../../model/notation.js";
import { find, html, set, setText } from "../dom.js";

/**
 * Writes the ends of the axes, and what the colours stand for if they have names. A curve's axes get only their names here.
 * @param {Setup} setup
 */
export function drawLabels(setup) {
  const {
    legend,
    range: [low, high],
  } = setup;
  const isOfCurve = isCurve(setup.network);
  /** @type {(axis: "x1" | "x2", value: number) => string} */
  const at = (axis, value) => (legend ? realFigure(setup, axis, value, 1) : plain(value));
  /** @type {(axis: "x1" | "x2", mark: string) => (Node | string)[]} */
  const end = (axis, mark) => [
    ...(legend?.x1.name ? [legend[axis].name] : [html("i", {}, "x"), mark]),
    isOfCurve ? "" : ` = ${at(axis, high)}`,
  ];
  setText(
    set(find(".axes .origin"), { hidden: isOfCurve }),
    legend ? `(${at("x1", low)}, ${at("x2", low)})` : plain(low),
  );
  find(".axes .across").replaceChildren(...end("x1", "₁"));
  find(".axes .up").replaceChildren(
    ...(isOfCurve ? [html(legend?.y.name ? "bdi" : "i", {}, quantityName(setup))] : end("x2", "₂")),
  );
  set(find(".slice"), { hidden: !setup.hasX3 || isOfCurve });

  const classes = classesOf(setup.network);
  const names = classes
    ? Array.from({ length: classes }, (_, kind) => className(setup, kind))
    : [0, 1].map((side) => sideName(setup, side));
  const short = shortNames(names);
  const entries = names.map((name, kind) =>
    html("span", { "data-short": short[kind] }, html("i", { class: `icon icon-${kind}` }), html("bdi", {}, name)),
  );
  set(find("#legend"), { hidden: !legend || isOfCurve }).replaceChildren(...entries);
}
