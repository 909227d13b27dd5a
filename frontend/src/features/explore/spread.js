/**
 * @import {View} from "../../model/screen.js"
 * @import {Spread} from "../../model/protocol.js"
 * @import {App} from "../../ui/app.js"
 * @import {Box} from "../../ui/dom.js"
 */

import { plain } from "../../model/notation.js";
import { changeDetector } from "../../model/screen.js";
import { t } from "../../model/text.js";
import { find, html, measure, set, setText, svg } from "../../ui/dom.js";
import { surfaceOf } from "../../ui/plot/surface.js";
import { drawThumbnail, thumbnailParts } from "../../ui/plot/thumbnail.js";
import { linearScale } from "../../ui/scale.js";
import { summaryOf } from "./summary.js";

const MAX_DOTS = 120;

/**
 * Draws how the students' own labs are doing: some of them, from best to worst, and all of their costs.
 * @param {App} app
 */
export function mount({ screen }) {
  const samples = find("#samples");
  const [samplesBox, chartBox] = [samples, find("#spread .canvas")].map((element) => measure(element, screen.redraw));
  const changed = changeDetector();
  const parts = [samples, find("#spread-summary"), find("#spread")];
  const show = (/** @type {boolean} */ isShown) => {
    set(document.body, { "data-spread": isShown });
    for (const part of parts) set(part, { hidden: !isShown });
  };
  /** @type {View} */
  const draw = ({ state }) => {
    const { spread, setup, points } = state;
    show(true);
    if (!spread || !changed(spread, samplesBox.width, chartBox.width, chartBox.height)) return;
    setText(find("#spread-summary"), summaryOf(spread));
    if (chartBox.width === 0) return;
    find("#spread svg", SVGSVGElement).replaceChildren(...drawBins(spread, chartBox));

    samples.style.setProperty("--columns", String(Math.max(Math.ceil(Math.sqrt(spread.samples.length)), 2)));
    const tiles = spread.samples.map(() => html("li", { class: "thumbnail" }, ...thumbnailParts()));
    samples.replaceChildren(...tiles);
    const surface = surfaceOf(samples, { ...samplesBox, width: find("#samples canvas").clientWidth }, setup.range);
    const stride = Math.ceil(points.length / MAX_DOTS);
    const common = { network: spread.network, points: points.filter((_, k) => k % stride === 0) };
    for (const [k, sample] of spread.samples.entries()) {
      const isOwn = Boolean(spread.simulated) && !sample.simulated;
      const alias = isOwn ? t("experiment.you") : sample.simulated ? t("spread.simulated") : sample.alias;
      set(tiles[k], { "data-own": isOwn });
      drawThumbnail(tiles[k], surface, { ...sample, alias }, common);
    }
  };
  return { draw, leave: () => show(false) };
}

/**
 * @param {Spread} spread
 * @param {Box} box
 */
function drawBins({ bins, highest }, { width, height, em }) {
  const [left, right, top, bottom] = [0.8 * em, width - 1.2 * em, 1.3 * em, height - 1.5 * em];
  const [step, tallest] = [(right - left) / bins.length, Math.max(...bins, 1)];
  const ticks = linearScale(highest, width > 24 * em ? 6 : 3).ticks.filter((tick) => tick <= 1.001 * highest);
  const bars = bins.flatMap((count, k) => {
    if (count === 0) return [];
    const rise = Math.max((count / tallest) * (bottom - top), 2);
    const bar = svg("rect", { x: left + k * step + 0.5, y: bottom - rise, width: step - 1, height: rise });
    const isPeak = bins.every((other, i) => Math.abs(i - k) > 2 || other < count || (other === count && i >= k));
    const label = svg(
      "text",
      { class: "centred", x: left + (k + 0.5) * step, y: bottom - rise - 0.7 * em },
      String(count),
    );
    return isPeak ? [bar, label] : [bar];
  });
  return [
    svg("path", { d: `M${left} ${bottom}H${right}` }),
    ...bars,
    ...ticks.map((tick) =>
      svg("text", { class: "tick centred", x: left + (tick / highest) * (right - left), y: bottom + em }, plain(tick)),
    ),
  ];
}
