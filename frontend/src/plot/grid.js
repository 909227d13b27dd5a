/** @import {Setup} from "../model/types.js" */
import { html } from "../dom.js";
import { Forward } from "../model/network.js";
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
    this.image = new ImageData(side, side);
  }

  /**
   * Washes a square with a class's colour at each place, as strongly as shade says.
   * @param {CanvasRenderingContext2D} context
   * @param {number} size
   * @param {string[]} colours As #rrggbb.
   * @param {(p: number) => number} colourAt
   * @param {(p: number) => number} shade From 0 to 1.
   */
  wash(context, size, colours, colourAt, shade) {
    const { side, image } = this;
    const codes = colours.map((colour) => Number.parseInt(colour.slice(1), 16));
    const pixels = image.data;
    for (let p = 0; p < side * side; p++) {
      const code = codes[colourAt(p)];
      pixels[4 * p] = code >> 16;
      pixels[4 * p + 1] = (code >> 8) & 255;
      pixels[4 * p + 2] = code & 255;
      pixels[4 * p + 3] = 255 * shade(p);
    }
    contextOf(this.canvas).putImageData(image, 0, 0);
    // The outermost values lie on the square's edge, so half of each is cut off.
    context.drawImage(this.canvas, 0.5, 0.5, side - 1, side - 1, 0, 0, size, size);
  }
}
