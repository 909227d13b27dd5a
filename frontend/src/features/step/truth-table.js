/**
 * @import {Shape} from "../../model/protocol.js"
 * @import {Point, State} from "../../model/types.js"
 * @import {Content} from "./content.js"
 */

import { ACTIVATIONS, cutOf, Forward, movedThreshold, outputAt, predict } from "../../model/network.js";
import { figure, plain } from "../../model/notation.js";
import { t } from "../../model/text.js";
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
 * @returns {Content}
 */
export function truthTablePage({ setup: { network }, points }) {
  const inputs = [1, 0].flatMap((x3) => [0, 1].flatMap((x1) => [0, 1].map((x2) => ({ x1, x2, x3 }))));
  const forward = new Forward(network, inputs);
  const isBias = x3ActsAsBias(network, points);
  const rows = inputs.map(({ x1, x2, x3 }) => {
    // Where x₃ only stands in for a bias, the right answer is that of a point with the same x₁ and x₂.
    const matching = points.filter((point) => point.x1 === x1 && point.x2 === x2 && (isBias || point.x3 === x3));
    const own = matching.filter((point) => point.x3 === x3);
    const trained = own.some(({ heldOut }) => !heldOut);
    const target = commonClass(matching);
    const shownTarget = target === 0 && network.output === "tanh" ? "−1" : (target ?? "?");
    const [answer, verdict] = [html("td"), html("td")];
    const cells = [x1, x2, x3, shownTarget].map((value) => html("td", {}, String(value)));
    const element = html(
      "tr",
      { "data-unseen": !trained },
      ...cells,
      answer,
      verdict,
      html("td", {}, t(trained ? "truth.yes" : "truth.no")),
    );
    return { element, answer, verdict, target, isHeldOut: own.length > 0 && !trained };
  });
  const head = () =>
    html(
      "tr",
      {},
      ...["x₁", "x₂", "x₃", t("truth.target"), t("truth.answer"), "", t("truth.trainedOn")].map((name) =>
        html(name ? "th" : "td", {}, name),
      ),
    );
  const halves = [rows.slice(0, 4), rows.slice(4)].map((half) =>
    html("table", { class: "truth" }, head(), ...half.map(({ element }) => element)),
  );
  const threshold = movedThreshold(network);
  return {
    title: t("truth.title"),
    body: [html("div", { class: "tables" }, ...halves)],
    hasTables: true,
    caption: [
      threshold !== undefined && t("step.forward.threshold", { threshold: plain(threshold) }),
      t("truth.unseenInputs"),
      rows.some(({ isHeldOut }) => isHeldOut) && t("truth.heldOut"),
      isBias && t("truth.x3AsBias"),
    ],
    drawWeights: (weights) => {
      const z = forward.run(weights);
      rows.forEach(({ answer, verdict, target }, p) => {
        const isWrong = target !== undefined && predict(z, p, cutOf(network)) !== target;
        setText(answer, figure(answerAt(network, z, p)));
        setText(
          set(verdict, { "data-wrong": isWrong }),
          target === undefined ? "" : t(isWrong ? "truth.wrong" : "truth.right"),
        );
      });
    },
  };
}
