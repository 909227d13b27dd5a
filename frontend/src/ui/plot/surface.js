/**
 * @import {Box} from "../dom.js"
 * @import {Setup} from "../../model/protocol.js"
 */

/**
 * @typedef {object} Palette
 * @property {string} paper
 * @property {string} ink
 * @property {string} muted
 * @property {string} warning
 * @property {string[]} classes
 * @property {string[]} neurons
 * @property {string} font
 *
 * @typedef {object} Surface A plot's size, scale and colours. It is replaced when any changes.
 * @property {number} size In CSS pixels.
 * @property {number} unit The width of an ordinary line.
 * @property {number} em
 * @property {number} low
 * @property {number} high
 * @property {(x1: number) => number} left
 * @property {(x2: number) => number} top
 * @property {Palette} palette
 */

/**
 * @param {HTMLElement} element
 * @param {Box} box
 * @param {Setup["range"]} range
 * @returns {Surface}
 */
export function surfaceOf(element, { width: size, em }, [low, high]) {
  return {
    size,
    unit: Math.max(size / 480, Math.min(size / 320, 1)),
    em,
    low,
    high,
    left: (x1) => ((x1 - low) / (high - low)) * size,
    top: (x2) => ((high - x2) / (high - low)) * size,
    palette: paletteOf(element),
  };
}

/**
 * @param {HTMLElement} element
 * @returns {Palette}
 */
export function paletteOf(element) {
  const style = getComputedStyle(element);
  const colour = (/** @type {string} */ name) => style.getPropertyValue(`--${name}`).trim();
  return {
    paper: colour("card"),
    ink: colour("ink"),
    muted: colour("muted"),
    warning: colour("warning"),
    classes: [0, 1, 2, 3].map((k) => colour(`class-${k}`)),
    neurons: [0, 1, 2, 3, 4, 5, 6, 7].map((j) => colour(`neuron-${j}`)),
    font: style.fontFamily,
  };
}

/**
 * Returns a cleared context that draws in CSS pixels, sharp at any pixel ratio.
 * @param {HTMLCanvasElement} canvas
 * @param {Pick<Surface, "size">} surface
 * @param {number} [ratio]
 */
export function blank(canvas, { size }, ratio = devicePixelRatio) {
  const pixels = Math.round(size * ratio);
  if (canvas.width !== pixels || canvas.height !== pixels) canvas.width = canvas.height = pixels;
  const context = contextOf(canvas);
  context.setTransform(pixels / size, 0, 0, pixels / size, 0, 0);
  context.clearRect(0, 0, size, size);
  context.lineCap = context.lineJoin = "round";
  return context;
}

/** @param {HTMLCanvasElement} canvas */
export function contextOf(canvas) {
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Path2D} path
 * @param {string} colour
 * @param {number} width
 * @param {number} [alpha]
 */
export function stroke(context, path, colour, width, alpha = 1) {
  Object.assign(context, { strokeStyle: colour, lineWidth: width, globalAlpha: alpha }).stroke(path);
  context.globalAlpha = 1;
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Path2D} path
 * @param {string} colour
 * @param {number} [alpha]
 */
export function fill(context, path, colour, alpha = 1) {
  Object.assign(context, { fillStyle: colour, globalAlpha: alpha }).fill(path);
  context.globalAlpha = 1;
}
