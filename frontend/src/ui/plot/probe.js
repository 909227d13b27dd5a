/**
 * @import {Moment} from "../../model/screen.js"
 * @import {Plot} from "./plot.js"
 */

import { quantityName, realFigure } from "../../model/legend.js";
import { Forward, movedThreshold, outputAt } from "../../model/network.js";
import { figure, plain } from "../../model/notation.js";
import { shownPanels } from "../../model/panels.js";
import { t } from "../../model/text.js";
import { find, set, setText } from "../dom.js";
import { shortened } from "./heights.js";
import { badgeOf, offsetFrom } from "./lines.js";

/** @typedef {{x1: number, x2: number}} Place */

const NEAR_LINE = 7;

/** Reads the network's answer at the place being pointed at, and lights the line there. */
export class Probe {
  /** @type {Place | undefined} */ place;
  by = "pointer";
  #element = find("#probe");
  #label = find("#probe span");

  /** @param {Plot} plot */
  constructor(plot) {
    this.plot = plot;
    plot.element.addEventListener("pointermove", (event) => {
      if (event.pointerType !== "touch") this.moveTo(event.buttons ? undefined : this.placeOf(event));
    });
    plot.element.addEventListener("pointerleave", () => this.moveTo(undefined));
  }

  /** @param {MouseEvent} event */
  placeOf({ clientX, clientY }) {
    const { low, high } = this.plot.surface ?? { low: -1, high: 1 };
    const box = this.plot.element.getBoundingClientRect();
    return this.onPlot({
      x1: low + ((clientX - box.left) / box.width) * (high - low),
      x2: high - ((clientY - box.top) / box.height) * (high - low),
    });
  }

  /**
   * Returns the nearest place on the plot that has short coordinates.
   * @param {Place} place
   * @returns {Place}
   */
  onPlot({ x1, x2 }) {
    const { low, high } = this.plot.surface ?? { low: -1, high: 1 };
    // Without a margin, most of a marker at the edge would be cut off.
    const margin = (high - low) / 100;
    const tidy = (/** @type {number} */ x) =>
      shortened(Math.min(Math.max(x, low + margin), high - margin), [low, high]);
    return { x1: tidy(x1), x2: tidy(x2) };
  }

  /**
   * @param {Place | undefined} place
   * @param {"pointer" | "finger" | "keys"} [by]
   */
  moveTo(place, by = "pointer") {
    [this.place, this.by] = [place, by];
    set(this.#element, { "data-by": by });
    const { screen, shareAt } = this.plot;
    // Only the first layer's neurons light up, and in a deeper network those have no share of a curve.
    const hasShares = screen.state?.setup.network.hidden.length === 1;
    screen.change({ lit: place && (this.lineAt(place, 0)?.neuron ?? (hasShares ? shareAt(place, 0) : undefined)) });
  }

  /**
   * Returns the neuron whose number or line is at a place.
   * @param {Place} place
   * @param {number} slack
   */
  lineAt({ x1, x2 }, slack) {
    const { surface, chords } = this.plot;
    if (!surface) return undefined;
    const [x, y] = [surface.left(x1), surface.top(x2)];
    const byBadge = chords.findIndex((chord, j) => {
      const badge = chord && badgeOf(chord, j, surface);
      return badge && Math.hypot(badge[0] - x, badge[1] - y) < surface.em + slack;
    });
    const byLine = chords.findIndex((chord) => chord && Math.abs(offsetFrom(chord, x, y)) < NEAR_LINE + slack);
    if (byBadge >= 0) return { neuron: byBadge, onBadge: true };
    return byLine >= 0 ? { neuron: byLine, onBadge: false } : undefined;
  }

  /** @param {Moment} moment */
  draw = ({ state, weights }) => {
    const { place } = this;
    const { surface } = this.plot;
    set(this.#element, { hidden: !place });
    if (!place || !surface) return;
    // The network's answer is part of the boundary's panel.
    set(this.#label, { hidden: !shownPanels(state, this.plot.screen).boundary });
    const { network } = state.setup;
    const a = outputAt(network, new Forward(network, [{ ...place, x3: 1 }]).run(weights), 0);
    const [x, y] = [surface.left(place.x1), surface.top(place.x2)];
    const isEstimate = state.setup.legend && network.output === "linear";
    const value = realFigure(state.setup, "y", a);
    const threshold = movedThreshold(network);
    const side = threshold === undefined ? "" : ` ${a > threshold ? ">" : "≤"} ${plain(threshold)}`;
    setText(
      this.#label,
      this.plot.heights
        ? t("curve.prediction", { value })
        : isEstimate
          ? `${quantityName(state.setup)} = ${value}`
          : `a = ${figure(a)}${side}`,
    );
    set(this.#element, { "data-flip-x": x > surface.size - 10 * surface.em, "data-flip-y": y < 5 * surface.em });
    this.#element.style.transform = `translate(${x}px, ${y}px)`;
  };
}
