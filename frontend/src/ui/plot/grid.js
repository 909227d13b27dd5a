/**
 * @import {Setup} from "../../model/protocol.js"
 */

import { Forward } from "../../model/network.js";
import { html } from "../dom.js";
import { codeOf } from "./sprites.js";
import { contextOf } from "./surface.js";

/** A network's values on a square grid over the plot, and a small image to paint them in. */
export class Grid {
  /**
   * @param {Pick<Setup, "network" | "range">} setup
   * @param {number} side
   */
  constructor({ network, range: [low, high] }, side) {
    const step = (high - low) / (side - 1);
    const places = Array.from({ length: side * side }, (_, p) => ({
      x1: low + (p % side) * step,
      x2: high - Math.floor(p / side) * step,
      x3: 1,
    }));
    this.side = side;
    this.forward = new Forward(network, places);
    this.canvas = html("canvas", { width: side, height: side });
    this.context = contextOf(this.canvas);
    this.image = new ImageData(side, side);
    this.pixels = new Int32Array(this.image.data.buffer);
  }

  /**
   * Paints the small image with a class's colour at each place, as strongly as opacity says.
   * @param {string[]} colours As #rrggbb.
   * @param {(p: number) => number} colourAt
   * @param {(p: number) => number} opacity From 0 to 1.
   */
  shade(colours, colourAt, opacity) {
    const codes = colours.map(codeOf);
    const { pixels } = this;
    for (let p = 0; p < pixels.length; p++) pixels[p] = codes[colourAt(p)] | ((255 * opacity(p)) << 24);
    this.context.putImageData(this.image, 0, 0);
  }

  /**
   * Stretches the small image over a square. The outermost values lie on its edge, so half of each is cut off.
   * @param {CanvasRenderingContext2D} context
   * @param {number} size
   */
  copyTo(context, size) {
    context.drawImage(this.canvas, 0.5, 0.5, this.side - 1, this.side - 1, 0, 0, size, size);
  }
}
