import { find, html } from "../dom.js";
import { contextOf } from "./surface.js";

/**
 * Flattens the plot's layers and labels, as they are on screen, into one image.
 * @param {(picture: Blob) => void} take
 */
export function plotAsPng(take) {
  const plot = find("#plot");
  const frame = plot.getBoundingClientRect();
  const side = find("#markers", HTMLCanvasElement).width;
  const canvas = html("canvas", { width: side, height: side });
  const context = contextOf(canvas);
  context.scale(side / frame.width, side / frame.width);
  context.translate(-frame.left, -frame.top);
  const layer = find("#bend").hidden ? plot : find("#bend");
  for (const part of [
    plot,
    ...layer.querySelectorAll("canvas, .axes > span:not(#legend), #legend, #legend > span, .icon"),
  ]) {
    const [{ left, top, width, height }, style] = [part.getBoundingClientRect(), getComputedStyle(part)];
    if (width === 0) continue;
    Object.assign(context, { fillStyle: style.backgroundColor }).fillRect(left, top, width, height);
    if (part instanceof HTMLCanvasElement) context.drawImage(part, left, top, width, height);
    if (!part.matches("span:not(#legend)")) continue;
    const font = `${style.fontSize} ${style.fontFamily}`;
    Object.assign(context, { fillStyle: style.color, font, textBaseline: "middle" });
    context.fillText(String(part.textContent), left + (part.querySelector(".icon") ? height : 0), top + height / 2);
  }
  canvas.toBlob((picture) => picture && take(picture));
}
