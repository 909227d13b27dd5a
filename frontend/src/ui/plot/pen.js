/**
 * @import {Detail} from "../../model/detail.js"
 * @import {Outline} from "./outline.js"
 * @import {Surface} from "./surface.js"
 */
import { changeDetector } from "../../model/screen.js";
import { html } from "../dom.js";
import { rasterise } from "./raster.js";
import { codeOf } from "./sprites.js";
import { blank, contextOf, stroke } from "./surface.js";

/**
 * Draws a picture's lines on a canvas. Below the finest detail it sets their pixels itself,
 * which is several times faster than a canvas that has no graphics processor.
 */
export class Pen {
  /** @type {ImageData | undefined} */ #image;
  /** @type {Int32Array | undefined} The image's, while it draws in pixels. */ #pixels;
  #changed = { surface: changeDetector(), canvas: changeDetector() };
  /** @type {Map<string, HTMLCanvasElement>} */ #stamps = new Map();
  #scale = 1;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.context = contextOf(canvas);
  }

  /**
   * Starts a picture.
   * @param {Surface} surface
   * @param {Detail} [detail]
   */
  clear(surface, detail) {
    const ratio = detail?.ratio;
    if (this.#changed.surface(surface)) this.#stamps.clear();
    if (!this.#changed.canvas(surface, ratio) && this.#pixels) return void this.#pixels.fill(0);
    const { canvas } = blank(this.context.canvas, surface, Math.min(ratio ?? devicePixelRatio, devicePixelRatio));
    this.#scale = canvas.width / surface.size;
    this.#image = ratio ? new ImageData(canvas.width, canvas.width) : undefined;
    this.#pixels = this.#image && new Int32Array(this.#image.data.buffer);
  }

  /**
   * @param {Outline} outline
   * @param {string} colour As #rrggbb.
   * @param {number} width
   * @param {number} [alpha]
   * @param {number[]} [dashes]
   */
  stroke(outline, colour, width, alpha = 1, dashes = []) {
    const { context } = this;
    const scale = this.#scale;
    if (this.#pixels) {
      const ink = { colour: codeOf(colour), alpha, width: width * scale, dashes: dashes.map((part) => part * scale) };
      return rasterise(this.#pixels, outline.points, scale, ink);
    }
    context.setLineDash(dashes);
    stroke(context, outline.toPath(), colour, width, alpha);
    context.setLineDash([]);
  }

  /**
   * Draws a faint line one pixel wide, which is many times cheaper for a canvas than any wider one.
   * @param {Outline} outline
   * @param {string} colour
   * @param {number} weight Its opacity times the width that it stands for.
   * @param {number[]} [dashes]
   */
  hairline(outline, colour, weight, dashes) {
    this.stroke(outline, colour, 0.99 / this.#scale, Math.min(weight * this.#scale, 1), dashes);
  }

  /** Shows the lines. Anything else goes on top of them afterwards, through the context. */
  finish() {
    if (this.#image) this.context.putImageData(this.#image, 0, 0);
  }

  /**
   * Draws a small figure on the finished lines. While drawing in pixels, it makes each figure once and then copies it.
   * @param {string} name Figures of one name look the same.
   * @param {number[]} centre
   * @param {number} reach How far it goes from its centre.
   * @param {(context: CanvasRenderingContext2D, x: number, y: number) => void} draw
   */
  stamp(name, [x, y], reach, draw) {
    if (!this.#image) return draw(this.context, x, y);
    const key = `${name} ${this.#scale}`;
    let stamp = this.#stamps.get(key);
    if (!stamp) {
      stamp = html("canvas");
      draw(blank(stamp, { size: 2 * reach }, this.#scale), reach, reach);
      this.#stamps.set(key, stamp);
    }
    this.context.drawImage(stamp, x - reach, y - reach, 2 * reach, 2 * reach);
  }
}
