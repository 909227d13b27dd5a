/**
 * The cost over one or two weights, with the lab's place and path on it.
 * @import {Moment} from "../../model/screen.js"
 * @import {App, Controls} from "../../ui/app.js"
 * @import {Chart} from "./chart.js"
 */

import { changeDetector } from "../../model/screen.js";
import { t } from "../../model/text.js";
import { paintContours } from "../../ui/contours.js";
import { find, html, measure, set, setText } from "../../ui/dom.js";
import { axesOf } from "./axes.js";
import { ballsOn } from "./balls.js";
import { captionParts, describeChart } from "./caption.js";
import { chartOf, pinnedPaths, standingOf } from "./chart.js";
import { controlsOf } from "./controls.js";
import { dragOn } from "./drag.js";
import { marksIn } from "./marks.js";

// The contours take at most so many pixels a side, and fewer while they change several times a second.
const [STILL_PIXELS, PASSING_PIXELS] = [1200, 420];

/** @param {App & Partial<Controls>} app */
export function mount(app) {
  const { screen, sendToLab } = app;
  const area = html("div", { class: "area" });
  const box = measure(area, screen.redraw);
  const [canvas, axes] = [html("canvas", { role: "img" }), html("div", { class: "scales", "aria-hidden": "true" })];
  const [marks, caption, status] = [marksIn(box), captionParts(), html("p", { class: "status" })];
  area.append(canvas, marks.element, status);
  const controls = sendToLab && controlsOf(screen, sendToLab);
  const followDot = sendToLab && dragOn(area, screen, sendToLab);
  const ballsCaption = html("div", { class: "of-balls" });
  const drawBalls = ballsOn(area, ballsCaption, app);
  const beside = html("div", { class: "beside" }, caption.key, caption.legend, ballsCaption, caption.notes);
  if (controls) beside.append(controls.element);
  const element = html(
    "section",
    { id: "surface", "aria-label": t("view.surface") },
    html("div", { class: "frame" }, html("div", { class: "chart" }, axes, area)),
    beside,
  );
  find("#analysis").append(element);
  const darkTheme = matchMedia("(prefers-color-scheme: dark)");
  darkTheme.addEventListener("change", screen.redraw);

  /** @type {Chart | undefined} */ let chart;
  /** @type {ReturnType<typeof pinnedPaths>} */ let pinned = [];
  /** @type {number[] | undefined} */ let dot;
  const [isNewChart, isNewGround, isNewAxes, isNewNames, isNewStill, isNewStanding] = Array.from(
    { length: 6 },
    changeDetector,
  );

  /** @param {Moment} moment */
  function draw(moment) {
    const { state } = moment;
    const { surface, setup, behind, frame, run } = state;
    const hasBalls = state.class.task === "balls" && !state.class.exploring;
    const isOpen = !state.class.ended && (screen.you?.role !== "student" || Boolean(state.exploration));
    if (isNewChart(surface, setup.network)) chart = chartOf(state);
    set(element, {
      "data-blank": !chart,
      "data-empty": frame.total === 0,
      "data-outdated": Boolean(behind) && !run.running,
      "data-weights": surface?.weights.length,
    });
    setText(
      status,
      frame.total === 0
        ? t("surface.noPoints")
        : !chart
          ? t("surface.working")
          : behind && !run.running
            ? t("surface.catchingUp")
            : "",
    );
    if (controls) {
      const isFixed = hasBalls && Object.keys(state.balls ?? {}).length > 0;
      set(controls.element, { hidden: !isOpen || screen.isStage || isFixed });
      controls.draw(state);
    }
    if (box.width === 0) return false;

    const pixels = Math.min(
      Math.round(box.width * devicePixelRatio),
      behind && run.running ? PASSING_PIXELS : STILL_PIXELS,
    );
    if (isNewGround(chart?.surface, pixels, darkTheme.matches, screen.isStage) && chart) {
      if (chart.y) paintContours(canvas, chart.heights, Math.max(pixels, 2));
      else canvas.width = 1;
    }
    if (chart && isNewAxes(`${chart.x} ${chart.upwards} ${chart.names}`, box.width, box.em)) {
      axes.replaceChildren(...axesOf(chart, box.width / box.em));
      // Once made, the room for long numbers stays until other weights are chosen, or the chart would jump to and fro.
      const isLong = [...axes.querySelectorAll(".upwards span")].some((tick) => Number(tick.textContent?.length) > 4);
      if (isNewNames(String(chart.names)) || isLong) set(element, { "data-long-ticks": isLong });
    }
    const isStillNew = isNewStill(chart, state.pinned, hasBalls, box.width, box.em);
    if (isStillNew) {
      pinned = chart && !hasBalls ? pinnedPaths(state, chart) : [];
      marks.drawStill(chart, pinned);
    }
    if (isNewStanding(state.track, frame, behind, setup, run.running) || isStillNew) {
      const standing = chart && !hasBalls ? standingOf(state, chart.weights) : undefined;
      dot = marks.drawOwn(chart, standing);
      if (chart)
        caption.draw(
          state,
          chart,
          standing,
          pinned.map(({ pin }) => pin),
        );
      if (!run.running || isStillNew)
        set(canvas, { "aria-label": chart ? describeChart(chart, standing) : t("view.surface") });
    }
    followDot?.(isOpen && !hasBalls && screen.mayUse("hand") ? chart : undefined, dot);
    return drawBalls(moment, hasBalls ? chart : undefined);
  }
  return { element, draw, isSmooth: true };
}
