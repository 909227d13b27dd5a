/**
 * @import {Point, Shape, State} from "../../model/types.js"
 * @import {Slide} from "./walk.js"
 */

import { ACTIVATIONS, Forward, outputAt, predict } from "../../model/network.js";
import { figure } from "../../model/notation.js";
import { html, set, setText } from "../../ui/dom.js";
import { x3ActsAsBias } from "./walk.js";

/**
 * Returns the class that some points agree on.
 * @param {Point[]} points
 */
function commonClass(points) {
  return points.every(({ y }) => y === points[0].y) ? points[0]?.y : undefined;
}

/**
 * Returns the answer at place p on the target's scale, which for softmax is class 1's share.
 * @param {Shape} shape
 * @param {Float64Array[]} z
 * @param {number} p
 */
function answerAt(shape, z, p) {
  return z.length === 1 ? outputAt(shape, z, p) : ACTIVATIONS.sigmoid(z[1][p] - z[0][p]);
}

/**
 * Lists the network's answer to all eight inputs of zeros and ones.
 * @param {State} state
 * @returns {Slide}
 */
export function truthTable({ setup: { network }, points }) {
  const inputs = [1, 0].flatMap((x3) => [0, 1].flatMap((x1) => [0, 1].map((x2) => ({ x1, x2, x3 }))));
  const forward = new Forward(network, inputs);
  const isBias = x3ActsAsBias(network, points);
  const rows = inputs.map(({ x1, x2, x3 }) => {
    // Where x₃ only stands in for a bias, the right answer is that of a point with the same x₁ and x₂.
    const twins = points.filter((point) => point.x1 === x1 && point.x2 === x2 && (isBias || point.x3 === x3));
    const own = twins.filter((point) => point.x3 === x3);
    const trained = own.some(({ heldOut }) => !heldOut);
    const target = commonClass(twins);
    const shownTarget = target === 0 && network.output === "tanh" ? "−1" : (target ?? "?");
    const [answer, verdict] = [html("td"), html("td")];
    const cells = [x1, x2, x3, shownTarget].map((value) => html("td", {}, String(value)));
    const element = html(
      "tr",
      { "data-unseen": !trained },
      ...cells,
      answer,
      verdict,
      html("td", {}, trained ? "yes" : "no"),
    );
    return { element, answer, verdict, target, isHeldOut: own.length > 0 && !trained };
  });
  const head = () =>
    html(
      "tr",
      {},
      ...["x₁", "x₂", "x₃", "Target", "Answer", "", "Trained on"].map((name) => html(name ? "th" : "td", {}, name)),
    );
  const halves = [rows.slice(0, 4), rows.slice(4)].map((half) =>
    html("table", { class: "truth" }, head(), ...half.map(({ element }) => element)),
  );
  return {
    title: "Truth table",
    work: [html("div", { class: "sheet" }, ...halves)],
    caption: [
      "Training says nothing about inputs that it never saw.",
      ...(rows.some(({ isHeldOut }) => isHeldOut) ? ["A held-out point is scored, but not trained on."] : []),
      ...(isBias ? ["With x₃ = 0 the network loses its bias, and may well be wrong."] : []),
    ].join(" "),
    paint: (weights) => {
      const z = forward.run(weights);
      rows.forEach(({ answer, verdict, target }, p) => {
        const isWrong = target !== undefined && predict(z, p) !== target;
        setText(answer, figure(answerAt(network, z, p)));
        setText(set(verdict, { "data-wrong": isWrong }), target === undefined ? "" : isWrong ? "wrong" : "right");
      });
    },
  };
}
