/**
 * @import {Screen, View} from "../../model/screen.js"
 * @import {Player} from "./player.js"
 */

import { clock } from "../../model/notation.js";
import { changeDetector } from "../../model/screen.js";
import { t } from "../../model/text.js";
import { button, find, html, measure, set, setText, svg } from "../../ui/dom.js";

const BAR = 4;
const STRIP_HEIGHT = 22;

/**
 * Draws the slider, the strip of activity behind it, and the chapters.
 * @param {Screen} screen
 * @param {Player} player
 * @returns {View}
 */
export function timeline(screen, player) {
  const { recording } = player;
  const slider = find("#position", HTMLInputElement);
  const strip = find("#strip", SVGSVGElement);
  const box = measure(slider, screen.redraw);
  slider.addEventListener("input", () => {
    if (slider.value === slider.max) player.seekSeq(Number.POSITIVE_INFINITY);
    else player.seek(slider.valueAsNumber);
  });

  const [grown, rechaptered] = [changeDetector(), changeDetector()];
  return () => {
    const { duration, chapters, times, header } = recording;
    // While a long recording streams in, redrawing the strip for every slice would slow it down.
    if (
      grown(
        player.expectsMore && !header?.live ? Math.floor(Math.log2(recording.length) * 2) : -recording.length,
        box.width,
      )
    ) {
      strip.replaceChildren(...drawStrip(player, box.width));
    }
    if (rechaptered(chapters.length)) {
      const entries = chapters.map(({ index, title }) => {
        const entry = button(title, () => player.seekIndex(index), { class: "quiet" });
        entry.prepend(html("time", {}, clock(times[index])));
        return html("li", {}, entry);
      });
      find("#chapters").replaceChildren(...entries);
    }
    const place = `${clock(player.time)} / ${clock(duration)}`;
    const chapter = chapters.filter(({ index }) => index <= player.index).pop()?.title ?? "";
    set(slider, { max: Math.max(duration, 1), "aria-valuetext": `${place}, ${chapter}` }).valueAsNumber = player.time;
    setText(find("#time"), header?.live && !recording.isFinal ? `${place} · ${t("replay.live")}` : place);
  };
}

/**
 * @param {Player} player
 * @param {number} width
 */
function drawStrip({ recording: { times, activity, chapters, duration } }, width) {
  const count = Math.max(Math.floor(width / BAR), 1);
  const barAt = (/** @type {number} */ index) =>
    Math.min(Math.floor((times[index] / (duration || 1)) * count), count - 1);
  const bars = Array.from({ length: count }, () => ({ training: 0, points: 0, board: 0 }));
  activity.forEach((kind, index) => {
    if (!kind) return;
    // A page of the board lasts until the next update, and the rest are instants.
    const last = kind === "board" ? barAt(Math.min(index + 1, times.length - 1)) : barAt(index);
    for (let bar = barAt(index); bar <= last; bar++) bars[bar][kind]++;
  });
  const busiest = Math.max(...bars.map(({ points }) => points), 1);
  /** @type {Record<string, (bar: (typeof bars)[0]) => number>} */
  const heights = {
    points: ({ points }) => (points > 0 ? 0.3 + 0.7 * Math.sqrt(points / busiest) : 0),
    training: ({ training }) => (training > 0 ? 0.55 : 0),
    board: ({ board }) => (board > 0 ? 0.3 : 0),
  };
  const paths = Object.entries(heights).map(([kind, heightOf]) => {
    const d = bars.map(
      (bar, k) =>
        `M${(k * width) / count} ${STRIP_HEIGHT}v${-STRIP_HEIGHT * heightOf(bar)}h${BAR - 1}V${STRIP_HEIGHT}z`,
    );
    return svg("path", { class: kind, d: d.join("") });
  });
  const ticks = chapters.map(({ index }) => `M${(times[index] / (duration || 1)) * width} 0v${STRIP_HEIGHT + 6}`);
  return [...paths, svg("path", { class: "chapter", d: ticks.join("") })];
}
