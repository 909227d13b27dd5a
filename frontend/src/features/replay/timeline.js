/**
 * @import {Screen, View} from "../../model/screen.js"
 * @import {Player} from "./player.js"
 * @import {Recording} from "./recording.js"
 * @import {Span} from "./soundtrack.js"
 */

import { clock } from "../../model/notation.js";
import { changeDetector } from "../../model/screen.js";
import { t } from "../../model/text.js";
import { button, find, html, measure, set, setText, svg } from "../../ui/dom.js";

const BAR = 4;
const STRIP_HEIGHT = 22;

/**
 * Draws the slider, the strip of activity, sound and cuts behind it, and the chapters.
 * @param {Screen} screen
 * @param {Player} player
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

  /** @type {Span | undefined} */
  let marked;
  const shade = svg("path", { class: "marked" });
  const [grown, rechaptered] = [changeDetector(), changeDetector()];
  /** @type {View} */
  const draw = () => {
    const { duration, chapters, times, header, soundtrack } = recording;
    // While a long recording streams in, redrawing the strip for every slice would slow it down.
    if (
      grown(
        player.expectsMore && !header?.live ? Math.floor(Math.log2(recording.length) * 2) : -recording.length,
        box.width,
        soundtrack,
      )
    ) {
      strip.replaceChildren(...drawStrip(player, box.width), ...drawSound(recording, box.width), shade);
    }
    set(shade, { d: marked && band(recording, box.width, marked, [-4, STRIP_HEIGHT + 8]) });
    if (rechaptered(chapters.length, soundtrack)) {
      const entries = chapters.map(({ index, title }) => {
        const entry = button(title, () => player.seekIndex(index), { class: "quiet" });
        entry.prepend(html("time", {}, clock(times[index])));
        return html("li", {}, entry);
      });
      find("#chapters").replaceChildren(...entries);
    }
    const place = `${clock(player.time)} / ${clock(duration)}`;
    set(slider, { max: Math.max(duration, 1), "aria-valuetext": `${place}, ${player.chapter}` }).valueAsNumber =
      player.time;
    setText(find("#time"), header?.live && !recording.isFinal ? `${place} · ${t("replay.live")}` : place);
    set(find("#legend-cuts"), { hidden: soundtrack.cuts.length === 0 });
  };
  /** @param {Span | undefined} span In the room's time. */
  const mark = (span) => {
    if (span?.from !== marked?.from || span?.to !== marked?.to) screen.redraw();
    marked = span && { ...span };
  };
  return { draw, mark };
}

/**
 * Returns the outline of a stretch of the room's time, at least a pixel wide.
 * @param {Recording} recording
 * @param {number} width
 * @param {Span} span
 * @param {number[]} edges Its top and its bottom.
 */
function band(recording, width, { from, to }, [top, bottom]) {
  const [left, right] = [from, to].map((time) => (recording.timeAt(time) / (recording.duration || 1)) * width);
  return `M${left} ${top}H${Math.max(right, left + 1)}V${bottom}H${left}z`;
}

/**
 * Underlines the stretches that have sound, and puts a notch over each cut.
 * @param {Recording} recording
 * @param {number} width
 */
function drawSound(recording, width) {
  const { stretches, cuts } = recording.soundtrack;
  const lines = stretches.map((span) => band(recording, width, span, [STRIP_HEIGHT + 3, STRIP_HEIGHT + 7]));
  const notches = cuts.map(
    ({ from }) => `M${(recording.timeAt(from) / (recording.duration || 1)) * width} 2l-5 -8h10z`,
  );
  return [svg("path", { class: "sound", d: lines.join("") }), svg("path", { class: "cut", d: notches.join("") })];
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
