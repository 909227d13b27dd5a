/**
 * @import {Roll} from "../../model/protocol.js"
 * @import {Path} from "./balls-roll.js"
 */

import { figure, plain } from "../../model/notation.js";
import { changeDetector } from "../../model/screen.js";
import { t } from "../../model/text.js";
import { html, setText } from "../../ui/dom.js";
import { ENDED, letterOf, tintOf } from "./balls-roll.js";

/**
 * @typedef {object} News What the caption tells of.
 * @property {number} count Of all the balls.
 * @property {number} [simulated] How many of them stand in for a class's.
 * @property {Roll | undefined} roll
 * @property {number} epoch
 * @property {boolean} isOver
 * @property {boolean} isPaused
 * @property {string} forViewer What this screen's viewer can do, or how their ball did.
 */

/**
 * Returns the words beside the balls, and what keeps them up to date.
 * @param {HTMLElement} control It stands beside the headline.
 */
export function ballsCaption(control) {
  const [headline, detail] = [html("p", { class: "headline" }), html("p", { class: "detail" })];
  const [viewer, endings] = [html("p", { class: "viewer", role: "status" }), html("ul")];
  const label = html("p", { class: "detail" });
  const element = html(
    "div",
    { class: "balls-caption" },
    html("header", {}, html("div", {}, headline, detail, label), control),
    viewer,
    endings,
  );
  const changed = changeDetector();
  const draw = (/** @type {News} */ { count, simulated, roll, epoch, isOver, isPaused, forViewer }) => {
    setText(viewer, forViewer);
    if (!roll) setText(headline, t("balls.count", { count }));
    else if (isOver) setText(headline, t("balls.after", { count: roll.epochs }));
    else
      setText(
        headline,
        t(isPaused ? "balls.pausedAt" : "balls.epochOf", { epoch: Math.floor(epoch), epochs: roll.epochs }),
      );
    if (!changed(roll, isOver, count, simulated)) return;
    setText(detail, roll ? settingsOf(roll) : t("balls.meaning"));
    setText(label, simulated ? t("balls.simulated", { count: simulated }) : "");
    endings.replaceChildren(...(roll && isOver ? endingsOf(roll, count) : []));
  };
  return { element, draw };
}

/** @param {Roll} roll */
function settingsOf({ training: { optimizer, rate } }) {
  const key = optimizer === "adam" ? "balls.byAdam" : optimizer === "momentum" ? "balls.byMomentum" : "balls.byDescent";
  return t(key, { rate: plain(rate) });
}

/**
 * @param {Roll} roll
 * @param {number} total Of all the balls, with any that came too late.
 */
function endingsOf(roll, total) {
  /** @type {(tint: string, words: string, more?: string) => HTMLElement} */
  const row = (tint, words, more) =>
    html("li", { "data-ended": tint }, html("b", {}, words), ...(more ? [" ", html("span", {}, more)] : []));
  const valleys = roll.valleys.flatMap(({ balls, arrived, cost }, k) => {
    const more = t(arrived < balls ? "balls.bottomNotReached" : "balls.bottom", {
      cost: figure(cost),
      count: balls - arrived,
    });
    return balls > 0 ? row(tintOf(k), t("balls.inValley", { count: balls, valley: letterOf(k) }), more) : [];
  });
  const others = /** @type {const} */ ([
    [tintOf(ENDED.elsewhere), "balls.elsewhere", roll.elsewhere],
    [tintOf(ENDED.flat), "balls.flat", roll.flat],
    [tintOf(ENDED.outside), "balls.outside", roll.outside],
    [tintOf(ENDED.diverged), "balls.diverged", roll.diverged],
    ["waiting", "balls.late", total - roll.paths.length],
  ]).flatMap(([tint, key, count]) => (count ? row(tint, t(key, { count })) : []));
  return [...valleys, ...others, ...(roll.cut ? [html("li", {}, html("span", {}, t("balls.cut")))] : [])];
}

/**
 * Tells a student how their own ball ended.
 * @param {Path} path
 */
export function ownEnding({ valley, hasArrived, cost }) {
  const values = { valley: letterOf(valley) ?? "", cost: figure(cost) };
  if (valley === ENDED.diverged) return t("balls.yoursDiverged");
  if (valley === ENDED.outside) return t("balls.yoursOutside", values);
  if (valley === ENDED.flat) return t("balls.yoursFlat", values);
  if (valley === ENDED.elsewhere) return t("balls.yoursElsewhere", values);
  return t(hasArrived ? "balls.yoursArrived" : "balls.yoursOnTheWay", values);
}
