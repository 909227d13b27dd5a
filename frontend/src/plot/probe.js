/**
 * @import {Moment} from "../screen.js"
 * @import {Plot} from "./plot.js"
 */
import { find, set, setText } from "../dom.js";
import { Forward, outputAt } from "../model/network.js";
import { figure } from "../model/words.js";
import { distanceTo } from "./lines.js";

/** @typedef {{x1: number, x2: number}} Place */

const NEAR_LINE = 7;

/** Reads the network's answer at the place being pointed at, and lights the line there. */
export class Probe {
  /** @type {Place | undefined} */ place;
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
    const decimals = Math.max(3 - Math.floor(Math.log10(high - low)), 0);
    const tidy = (/** @type {number} */ x) => Math.min(Math.max(Number(x.toFixed(decimals)), low), high);
    return { x1: tidy(x1), x2: tidy(x2) };
  }

  /**
   * @param {Place | undefined} place
   * @param {"pointer" | "finger" | "keys"} [by]
   */
  moveTo(place, by = "pointer") {
    const { surface, chords, screen } = this.plot;
    this.place = place;
    set(this.#element, { "data-by": by });
    const near =
      place && surface
        ? chords.findIndex(
            (chord) => chord && distanceTo(chord, surface.left(place.x1), surface.top(place.x2)) < NEAR_LINE,
          )
        : -1;
    screen.change({ lit: near < 0 ? undefined : near });
  }

  /** @param {Moment} moment */
  draw = ({ state, weights }) => {
    const { place } = this;
    const { surface } = this.plot;
    set(this.#element, { hidden: !place });
    if (!place || !surface) return;
    const { network } = state.setup;
    const a = outputAt(network, new Forward(network, [{ ...place, x3: 1 }]).run(weights), 0);
    const [x, y] = [surface.left(place.x1), surface.top(place.x2)];
    setText(this.#label, `a = ${figure(a)}`);
    set(this.#element, { "data-flip-x": x > surface.size - 8 * surface.em, "data-flip-y": y < 5 * surface.em });
    this.#element.style.transform = `translate(${x}px, ${y}px)`;
  };
}
