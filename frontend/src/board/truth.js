/**
 * @import {State} from "../model/types.js"
 * @import {Slide} from "./walk.js"
 */
import { html, set, setText } from "../dom.js";
import { Forward, outputAt, predict } from "../model/network.js";
import { figure } from "../model/words.js";

/**
 * Lists the network's answer to all eight inputs of zeros and ones.
 * @param {State} state
 * @returns {Slide}
 */
export function truthTable({ setup: { network }, points }) {
  const inputs = [1, 0].flatMap((x3) => [0, 1].flatMap((x1) => [0, 1].map((x2) => ({ x1, x2, x3 }))));
  const forward = new Forward(network, inputs);
  const rows = inputs.map(({ x1, x2, x3 }) => {
    // x₃ only stands in for a bias, so the right answer is that of a point with the same x₁ and x₂.
    const twins = points.filter((point) => point.x1 === x1 && point.x2 === x2);
    const trained = twins.find((point) => point.x3 === x3);
    const target = (trained ?? twins[0])?.y;
    const [answer, verdict] = [html("td"), html("td")];
    const cells = [x1, x2, x3, target ?? "?"].map((value) => html("td", {}, String(value)));
    const element = html(
      "tr",
      { "data-unseen": !trained },
      ...cells,
      answer,
      verdict,
      html("td", {}, trained ? "yes" : "never"),
    );
    return { element, answer, verdict, target };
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
    caption:
      "Training says nothing about inputs that it never saw. With x₃ = 0 the network loses its bias, and may well be wrong.",
    paint: (weights) => {
      const z = forward.run(weights);
      rows.forEach(({ answer, verdict, target }, p) => {
        const isWrong = target !== undefined && predict(z, p) !== target;
        setText(answer, figure(outputAt(network, z, p)));
        setText(set(verdict, { "data-wrong": isWrong }), target === undefined ? "" : isWrong ? "wrong" : "right");
      });
    },
  };
}
