/**
 * The threshold, as a line through each class's distribution of outputs.
 * @import {Answer, Command} from "../../model/protocol.js"
 * @import {Screen} from "../../model/screen.js"
 * @import {Shown} from "./evaluation.js"
 */

import { latestOnly } from "../../link/latest.js";
import { plain } from "../../model/notation.js";
import { changeDetector } from "../../model/screen.js";
import { t } from "../../model/text.js";
import { button, html, set, setText } from "../../ui/dom.js";
import { classLabel } from "./class-label.js";
import { sum, thresholdText } from "./wording.js";

const STEPS = 100;
// Each change goes to every screen with the whole setup, so a drag sends at most ten a second.
const DRAG_GAP_MS = 100;

/**
 * @param {Screen} screen
 * @param {(command: Command) => Promise<Answer>} send
 */
export function thresholdPart(screen, send) {
  const figure = html("b", { "data-testid": "threshold" });
  const slider = html("input", {
    type: "range",
    min: 0,
    max: 1,
    step: 1 / STEPS,
    "aria-label": t("evaluation.threshold"),
  });
  const steppers = html(
    "span",
    { class: "steppers" },
    button("−", () => nudge(-1), { "aria-label": t("evaluation.lower") }),
    button("+", () => nudge(1), { "aria-label": t("evaluation.raise") }),
  );
  const [sides, rows] = [html("p", { class: "sides" }), html("div", { class: "outputs", role: "img" })];
  const [lowest, highest] = [html("span"), html("span", {}, "1")];
  const chart = html("div", { class: "distribution" }, rows, slider, html("div", { class: "cut" }));
  const element = html(
    "section",
    { class: "threshold-part" },
    html("header", {}, html("h2", {}, t("evaluation.threshold")), figure, steppers),
    sides,
    chart,
    html("p", { class: "output-axis" }, lowest, html("span", {}, t("evaluation.output")), highest),
  );

  /** @type {number | undefined} This screen's own choice, which it shows until the room has answered. */
  let chosen;
  let settled = 0.5;
  let low = 0;
  const settle = () => {
    chosen = undefined;
    drawCut();
  };
  const stream = latestOnly(send, settle, DRAG_GAP_MS);
  /** @param {number} threshold */
  const choose = (threshold) => {
    chosen = threshold;
    drawCut();
    void stream.send({ type: "configure", threshold, inScene: screen.state?.class.sceneId });
  };
  /** @param {number} by */
  const nudge = (by) => choose(Math.min(Math.max(Math.round((chosen ?? settled) * STEPS) + by, 0), STEPS) / STEPS);
  slider.addEventListener("input", () => choose(slider.valueAsNumber));

  const drawCut = () => {
    const threshold = chosen ?? settled;
    chart.style.setProperty("--cut", String((threshold - low) / (1 - low)));
    setText(figure, thresholdText(threshold));
    if (slider.valueAsNumber !== threshold) slider.valueAsNumber = threshold;
  };

  /** @type {HTMLElement[][]} */
  let bars = [];
  const peaks = [html("b"), html("b")];
  const changed = changeDetector();
  /** @param {Shown} shown */
  const draw = ({ setup, names, evaluation: { histograms = [] }, mayMoveThreshold }) => {
    if (changed(...names)) {
      bars = histograms.map((bins) => bins.map(() => html("i")));
      rows.replaceChildren(
        ...bars.flatMap((row, kind) => [
          classLabel(kind, t("evaluation.actually", { name: names[kind] })),
          html("div", { class: "bars", "data-kind": kind }, peaks[kind], ...row),
        ]),
      );
      sides.replaceChildren(
        ...names.map((name) => html("span", {}, html("span", {}, t("evaluation.predictedAs", { name })))),
      );
    }
    for (const [kind, bins] of histograms.entries()) {
      // Each class has its own scale, or a rare one would not be seen. The count at its top says so.
      const tallest = Math.max(...bins, 1);
      setText(peaks[kind], String(tallest));
      for (const [bin, count] of bins.entries())
        set(bars[kind][bin], { "data-empty": count === 0 }).style.setProperty("--height", String(count / tallest));
    }
    const [negatives, positives] = histograms.map(sum);
    set(rows, {
      "aria-label": t("evaluation.distributionLabel", { negatives, positives, negative: names[0], positive: names[1] }),
    });

    low = setup.network.output === "tanh" ? -1 : 0;
    settled = cutOffOf(setup.network);
    setText(lowest, plain(low));
    set(slider, { hidden: !mayMoveThreshold });
    set(steppers, { hidden: !mayMoveThreshold || screen.isStage });
    drawCut();
  };
  return { element, draw };
}

/**
 * Returns the output above which a network of two classes predicts class 1.
 * @param {import("../../model/protocol.js").Shape} shape
 */
export function cutOffOf({ output, threshold = 0.5 }) {
  if (output === "sigmoid") return threshold;
  return output === "tanh" ? 0 : 0.5;
}
