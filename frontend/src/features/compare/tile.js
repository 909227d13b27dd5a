/**
 * @import {Point} from "../../model/types.js"
 * @import {Setup} from "../../model/protocol.js"
 * @import {Run} from "./runs.js"
 */

import { rmsError } from "../../model/legend.js";
import { classesOf } from "../../model/network.js";
import { figure } from "../../model/notation.js";
import { changeDetector } from "../../model/screen.js";
import { t } from "../../model/text.js";
import { html, set, setText, svg } from "../../ui/dom.js";
import { surfaceOf } from "../../ui/plot/surface.js";
import { drawSmallPlot } from "../../ui/plot/thumbnail.js";
import { dashOf } from "../../ui/runs.js";
import { caveatsOf } from "./runs.js";

const MAX_DOTS = 200;
export const darkTheme = matchMedia("(prefers-color-scheme: dark)");

/** One run's boundary or fitted curve, with its name and its results. */
export class Tile {
  #canvas = html("canvas", { "aria-hidden": "true" });
  #name = html("b");
  #swatch = svg("path", { d: "M0 4H40" });
  #epoch = html("span");
  #title = html("p", { class: "run-title" });
  #results = [html("p"), html("p")];
  #caveats = html("p", { class: "run-caveats" });
  #changed = changeDetector();
  unpinButton = html("button", { type: "button", class: "unpin" }, "×");
  element = html(
    "li",
    {},
    html("div", { class: "run-picture" }, this.#canvas, this.unpinButton),
    html(
      "div",
      { class: "run-words" },
      html(
        "p",
        { class: "run-key" },
        this.#name,
        svg("svg", { viewBox: "0 0 40 8", "aria-hidden": "true" }, this.#swatch),
        this.#epoch,
      ),
      this.#title,
      ...this.#results,
      this.#caveats,
    ),
  );

  /**
   * @param {Run} run
   * @param {{title: string, setup: Setup, mayUnpin: boolean}} context The setup is the lab's.
   */
  describe(run, { title, setup, mayUnpin }) {
    const { pin, name, frame } = run;
    set(this.element, { "data-run": pin?.slot ?? "now" });
    set(this.#swatch, { "stroke-dasharray": pin && dashOf(pin, 3).join(" ") });
    set(this.unpinButton, { hidden: !pin || !mayUnpin, "aria-label": t("compare.unpin", { name }) });
    setText(this.#name, pin?.otherPoints && run.isCostAlike ? `${name}*` : name);
    setText(this.#epoch, t("spread.epoch", { epoch: frame.epoch }));
    setText(set(this.#title, { title }), title);
    setText(this.#caveats, caveatsOf(run).join(" "));

    // A pin has no legend, and the lab's gives real units only while the points are the same.
    const units = { ...run.setup, legend: pin?.otherPoints ? undefined : setup.legend };
    /** @type {(cost: number, right: number, total: number) => Record<string, string>} */
    const values = (cost, right, total) => ({
      cost: figure(cost),
      score:
        classesOf(units.network) > 0
          ? t("compare.right", { right, total })
          : t("compare.rmsError", { error: rmsError(units, cost, total) }),
    });
    const hasTest = frame.heldOutTotal > 0;
    const [training, test] = this.#results;
    setText(
      training,
      t(hasTest ? "compare.onTraining" : "compare.result", values(frame.cost, frame.correct, frame.total)),
    );
    setText(test, hasTest ? t("compare.onTest", values(frame.heldOut, frame.heldOutCorrect, frame.heldOutTotal)) : "");
  }

  /**
   * @param {Run} run
   * @param {Point[]} points The lab's, which a pin shows only if they are its own.
   * @param {number} size In pixels.
   */
  paint({ pin, setup, frame: { weights } }, points, size) {
    if (!this.#changed(setup, weights, points, size, darkTheme.matches)) return;
    const own = pin?.otherPoints ? [] : points.filter(({ heldOut }) => !heldOut);
    // An odd stride keeps both classes of a dataset in which they alternate.
    const stride = Math.ceil(own.length / MAX_DOTS) | 1;
    const surface = surfaceOf(this.#canvas, { width: size, height: size, em: 12 }, setup.range);
    drawSmallPlot(this.#canvas, surface, { ...setup, weights, points: own.filter((_, k) => k % stride === 0) });
  }
}
