/** @import {State} from "../../model/types.js" */
import { find, html } from "../../ui/dom.js";
import { contextOf } from "../../ui/plot/surface.js";

// The legend's icons, in a square of side 1.
const ICONS = ["M0 0H1V1H0Z", "M0 .5A.5 .5 0 0 0 1 .5A.5 .5 0 0 0 0 .5", "M.5 0L1 1H0Z", "M.5 0L1 .5L.5 1L0 .5Z"];

/**
 * Flattens the plot's layers and labels, as they are on screen, into one image.
 * @param {State} state
 * @returns {Promise<Blob | null>}
 */
export function plotAsPng({ focus, setup }) {
  const plot = find("#plot");
  const frame = plot.getBoundingClientRect();
  const side = find("#markers", HTMLCanvasElement).width;
  const canvas = html("canvas", { width: side, height: side });
  const context = contextOf(canvas);
  context.scale(side / frame.width, side / frame.width);
  context.translate(-frame.left, -frame.top);
  context.fillStyle = getComputedStyle(plot).backgroundColor;
  context.fillRect(frame.left, frame.top, frame.width, frame.height);
  const isBent = focus.view === "bend";
  for (const layer of (isBent ? find("#bend") : plot).querySelectorAll("canvas")) {
    const { left, top, width, height } = layer.getBoundingClientRect();
    if (width > 0) context.drawImage(layer, left, top, width, height);
  }
  for (const label of plot.querySelectorAll(isBent ? "#legend, #bend span" : ".axes > span:not([hidden])")) {
    const [{ left, top, width, height }, style] = [label.getBoundingClientRect(), getComputedStyle(label)];
    Object.assign(context, { fillStyle: style.backgroundColor, globalAlpha: Number(style.opacity) });
    context.fillRect(left, top, width, height);
    context.globalAlpha = 1;
    drawText(context, label);
  }
  for (const [kind, icon] of setup.legend ? plot.querySelectorAll("#legend .icon").entries() : []) {
    const { left, top, width } = icon.getBoundingClientRect();
    const shape = new Path2D();
    shape.addPath(new Path2D(ICONS[kind]), new DOMMatrix([width, 0, 0, width, left, top]));
    context.fillStyle = getComputedStyle(icon).backgroundColor;
    context.fill(shape);
  }
  return new Promise((resolve) => canvas.toBlob(resolve));
}

/**
 * Draws an element's text with the lines broken where the page has broken them.
 * @param {CanvasRenderingContext2D} context
 * @param {Element} element
 */
function drawText(context, element) {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  const halo = getComputedStyle(find("#plot")).backgroundColor;
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    const { color, fontStyle, fontSize, fontFamily } = getComputedStyle(node.parentElement ?? element);
    const font = `${fontStyle} ${fontSize} ${fontFamily}`;
    Object.assign(context, { font, fillStyle: color, textBaseline: "middle" });
    Object.assign(context, { strokeStyle: halo, lineWidth: 3, lineJoin: "round" });
    for (const { text, box } of linesOf(node)) {
      const middle = box.top + 0.55 * box.height;
      context.strokeText(text, box.left, middle, box.width);
      context.fillText(text, box.left, middle, box.width);
    }
  }
}

/** @param {Node} node Of text. One that is hidden has no lines. */
function linesOf(node) {
  const [text, range] = [node.textContent ?? "", document.createRange()];
  /** @type {(start: number, end: number) => DOMRect} */
  const boxOf = (start, end) => {
    range.setStart(node, start);
    range.setEnd(node, end);
    return range.getBoundingClientRect();
  };
  /** @type {{start: number, end: number, top: number}[]} */
  const lines = [];
  for (const { 0: letter, index } of text.matchAll(/./gu)) {
    const [{ top, width, height }, line] = [boxOf(index, index + letter.length), lines.at(-1)];
    if (width === 0) continue;
    if (line && top < line.top + height / 2) line.end = index + letter.length;
    else lines.push({ start: index, end: index + letter.length, top });
  }
  return lines.map(({ start, end }) => ({ text: text.slice(start, end), box: boxOf(start, end) }));
}
