/**
 * @import {Roll} from "../../model/protocol.js"
 * @import {Box} from "../../ui/dom.js"
 * @import {Layout, Pixel} from "./balls-painter.js"
 * @import {Path} from "./balls-roll.js"
 */

import { t } from "../../model/text.js";
import { html, set } from "../../ui/dom.js";
import { letterOf, tintOf } from "./balls-roll.js";

/** The sides of a place that its tag may take, in order of preference, as steps across and down. */
const SIDES = [
  [0, -1],
  [0, 1],
  [1, 0],
  [-1, 0],
  [1, -1],
  [-1, -1],
  [1, 1],
  [-1, 1],
  [0, -2.4],
  [0, 2.4],
];
/** About how large a tag is, and how far it keeps from its place, in ems. Measuring it would force a layout in every frame. */
const [LETTER_WIDTH, PADDING, HEIGHT, CLEARANCE] = [0.6, 1.3, 1.6, 0.7];

/**
 * Labels each valley with its count, and this screen's own ball.
 * @param {Box} box
 */
export function ballTags(box) {
  const [valleys, own] = [html("div"), html("span", { class: "tag" }, t("balls.you"))];
  /** @type {Pixel[]} The middles of the valleys' tags. */ let taken = [];
  return {
    element: html("div", { "aria-hidden": "true" }, valleys, own),

    /**
     * @param {Roll | undefined} roll
     * @param {Path[]} paths
     * @param {Layout} layout
     */
    arrange(roll, paths, { pixelOf }) {
      const ends = paths.flatMap(({ corners }) => corners.slice(-1)).map(({ x, y }) => pixelOf(x, y));
      taken = [];
      const tags = (roll?.valleys ?? []).flatMap(({ x, y, balls: count }, k) => {
        if (count === 0) return [];
        const tag = html(
          "span",
          { class: "tag", "data-ended": tintOf(k) },
          t("balls.valleyTag", { valley: letterOf(k), count }),
        );
        taken.push(place(tag, pixelOf(x, y), box, { balls: ends, tags: taken }));
        return tag;
      });
      valleys.replaceChildren(...tags);
    },

    /**
     * @param {Pixel | undefined} ownBall
     * @param {boolean} isOver
     */
    draw(ownBall, isOver) {
      set(valleys, { hidden: !isOver });
      set(own, { hidden: !ownBall });
      if (ownBall) place(own, ownBall, box, { balls: [], tags: isOver ? taken : [] });
    },
  };
}

/**
 * Puts a tag on the side of a place where it stays on the chart and hides least, and returns its middle.
 * @param {HTMLElement} tag
 * @param {Pixel} pixel
 * @param {Box} box
 * @param {{balls: Pixel[], tags: Pixel[]}} others
 * @returns {Pixel}
 */
function place(tag, pixel, { width, height, em }, { balls, tags }) {
  const half = [(em * (PADDING + LETTER_WIDTH * (tag.textContent ?? "").length)) / 2, (em * HEIGHT) / 2];
  const choices = SIDES.map((side) => {
    const [left, top] = [width, height].map(
      (length, k) => Math.min(Math.max(pixel[k], 0), length) + side[k] * (half[k] + CLEARANCE * em),
    );
    /** @type {(pixels: Pixel[], reach: number) => number} */
    const within = (pixels, reach) =>
      pixels.filter(([x, y]) => Math.abs(x - left) < reach * half[0] && Math.abs(y - top) < reach * half[1]).length;
    const overhangs = left < half[0] || left > width - half[0] || top < half[1] || top > height - half[1];
    return { left, top, harm: within(balls, 1.2) + 1e4 * within(tags, 2.3) + 1e5 * Number(overhangs) };
  });
  const { left, top } = choices.reduce((best, each) => (each.harm < best.harm ? each : best));
  tag.style.translate = `${left}px ${top}px`;
  return [left, top];
}
