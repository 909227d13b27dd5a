/**
 * @import {Moment} from "../../model/screen.js"
 * @import {State} from "../../model/types.js"
 * @import {App, Controls} from "../../ui/app.js"
 * @import {Layout} from "./balls-painter.js"
 * @import {Path} from "./balls-roll.js"
 */

import { brief } from "../../model/notation.js";
import { changeDetector } from "../../model/screen.js";
import { modeOf } from "../../model/state.js";
import { t } from "../../model/text.js";
import { button, html, measure, reducedMotion, set } from "../../ui/dom.js";
import { ballsCaption, ownEnding } from "./balls-caption.js";
import { takeDrops } from "./balls-input.js";
import { Painter } from "./balls-painter.js";
import { elapsedOf, epochAt, readPaths } from "./balls-roll.js";
import { ballTags } from "./balls-tags.js";

/**
 * @typedef {object} Chart The surface that the balls lie on.
 * @property {number[]} weights One or two places in a frame.
 * @property {number[]} x The lowest and the highest value of the first.
 * @property {number[]} [y]
 * @property {string[]} names
 * @property {(x: number) => number} heightAt Along one weight, how far up the area the curve is, from 0 to 1.
 *
 * @typedef {Record<string, [number, number]>} Starts
 */

const FALL_MS = 500;
const TINT_MS = 700;
const TAIL_MS = 140;
/** @type {Starts} */
const NO_BALLS = {};
const darkTheme = matchMedia("(prefers-color-scheme: dark)");

/**
 * Lays the class's balls over the surface, takes this screen's drops, and says how the balls did.
 * @param {HTMLElement} area It lies exactly over the surface.
 * @param {HTMLElement} beside
 * @param {App & Partial<Controls>} app
 * @returns {(moment: Moment, chart: Chart | undefined) => boolean} It reports whether anything is moving.
 */
export function ballsOn(area, beside, { screen, page, send }) {
  const element = html("div", { class: "balls", hidden: true });
  const box = measure(element, screen.redraw);
  const clear = button(t("balls.clear"), () => send?.({ type: "clearBalls" }));
  const [painter, tags, caption] = [new Painter(box), ballTags(box), ballsCaption(clear)];
  const input = takeDrops(element, drop, screen.redraw);
  element.append(painter.trails, painter.balls, tags.element, input.crosshair);
  area.append(element);
  beside.append(caption.element);
  darkTheme.addEventListener("change", screen.redraw);

  /** @type {Chart | undefined} Set while this screen may drop a ball on it. */ let openChart;
  /** @type {[number, number][]} This screen's drops that have yet to be answered. */ let pending = [];
  /** @type {Path[]} */ let paths = [];
  /** @type {Set<number>} */ let rolled = new Set();
  /** @type {Layout} */ let layout = { pixelOf: () => [0, 0], isAlongOne: false };
  const [isNewRoll, isNewLayout, isNewPicture] = [changeDetector(), changeDetector(), changeDetector()];
  const falls = fallTimer();

  /**
   * @param {number} across
   * @param {number} up
   */
  async function drop(across, up) {
    if (!openChart || !send) return;
    const start = startAt(openChart, [across, up]);
    pending = [...pending, start];
    screen.redraw();
    await send({ type: "dropBall", x: start[0], y: start[1] });
    pending = pending.filter((each) => each !== start);
    screen.redraw();
  }

  return ({ state, now }, chart) => {
    for (const each of [element, caption.element]) set(each, { hidden: !chart });
    if (!chart || box.width === 0) {
      openChart = undefined;
      falls.forget();
      return false;
    }
    const [roll, role] = [state.roll?.epochs ? state.roll : undefined, send && screen.you?.role];
    const ownId = role === "student" ? screen.you?.number : undefined;
    if (isNewRoll(roll)) {
      paths = roll ? readPaths(roll) : [];
      rolled = new Set(paths.map(({ id }) => id));
    }
    const curve = chart.weights.length === 1 && state.surface;
    const look = [chart.x, chart.y, box.width, box.height, box.em, devicePixelRatio, darkTheme.matches, screen.isStage];
    if (isNewLayout(paths, ownId, curve, look.join())) {
      layout = layoutOf(chart, box);
      painter.arrange(layout, paths, ownId);
      tags.arrange(roll, paths, layout);
    }

    const ownPath = paths.find(({ id }) => id === ownId);
    const mayDrop =
      !state.class.ended &&
      (role === "teacher" || (role === "student" && modeOf(state.class) === "contribute" && !ownPath));
    openChart = mayDrop ? chart : undefined;
    const starts = withPending(state.balls ?? NO_BALLS, pending, ownId);

    const isRunning = Boolean(state.rollClock?.running);
    const elapsed = !roll
      ? 0
      : isRunning && reducedMotion.matches
        ? roll.duration
        : elapsedOf(roll, state.rollClock, screen.roomTime());
    const [epoch, isOver] = roll ? [epochAt(roll, elapsed), elapsed >= roll.duration] : [0, false];
    const isRolling = Boolean(roll) && isRunning && !isOver;
    const isFalling = falls.follow(starts, now, screen.jumped || reducedMotion.matches);

    if (isNewPicture(layout, state.balls, pending, epoch, isRolling, isOver, isFalling && now)) {
      const waiting = Object.entries(starts)
        .filter(([id]) => !rolled.has(Number(id)))
        .map(([id, [x, y]]) => ({
          at: layout.pixelOf(x, y),
          landed: falls.landed(id, now),
          isOwn: Number(id) === ownId,
        }));
      const tailEpoch = roll && isRolling ? epochAt(roll, elapsed - TAIL_MS) : epoch;
      const tinted = roll?.from === 0 ? Math.min(elapsed / TINT_MS, 1) : 1;
      const own = painter.paint({ epoch, tailEpoch, tinted, waiting }) ?? waiting.find(({ isOwn }) => isOwn)?.at;
      tags.draw(own, isOver);
    }
    set(clear, {
      hidden: role !== "teacher" || screen.isStage || state.class.ended || Object.keys(starts).length === 0,
    });
    set(element, {
      tabindex: mayDrop && 0,
      role: mayDrop ? "application" : "img",
      "aria-label": t(mayDrop ? "balls.dropLabel" : "balls.label"),
    });
    if (mayDrop) input.showAt(layout.pixelOf(...startAt(chart, input.aim)));

    const viewer = {
      role: screen.isStage ? undefined : role,
      ownPath,
      ownStart: starts[ownId ?? 0],
      isSending: pending.length > 0,
    };
    const forViewer = wordsFor(viewer, state, chart, { hasRolled: Boolean(roll), isOver });
    const [count, simulated] = [Object.keys(starts).length, state.class.crowd?.balls];
    caption.draw({ count, simulated, roll, epoch, isOver, isPaused: !isRunning, forViewer });
    // A replay's time moves only with its player, which redraws.
    return isFalling || (isRolling && page !== "replay");
  };

  /**
   * Tells this screen's viewer what they can do, or how their ball did.
   * @param {{role?: string, ownPath?: Path, ownStart?: number[], isSending: boolean}} viewer
   * @param {State} state
   * @param {Chart} chart
   * @param {{hasRolled: boolean, isOver: boolean}} progress
   */
  function wordsFor({ role, ownPath, ownStart, isSending }, state, { names }, { hasRolled, isOver }) {
    const isOpen = modeOf(state.class) === "contribute" && !state.class.ended;
    if (role === "teacher") return hasRolled ? (isOver ? t("balls.teacherAfter") : "") : t("balls.teacherBefore");
    if (role !== "student") return "";
    if (ownPath) return isOver ? ownEnding(ownPath) : t("balls.yoursRolling");
    if (!ownStart) return isOpen ? t(hasRolled ? "balls.tapForNext" : "balls.tap") : "";
    if (isSending && !screen.online) return t("balls.yoursUnsent");
    const place = names.map((name, k) => `${name} = ${brief(ownStart[k])}`).join(", ");
    return t(hasRolled ? "balls.yoursLate" : isOpen ? "balls.yoursMovable" : "balls.yoursPlaced", { place });
  }
}

/**
 * @param {Chart} chart
 * @param {number[]} shares How far across and up the area.
 * @returns {[number, number]}
 */
function startAt({ weights, x, y }, [across, up]) {
  return [x[0] + across * (x[1] - x[0]), y && weights.length > 1 ? y[0] + up * (y[1] - y[0]) : 0];
}

/**
 * @param {Chart} chart
 * @param {{width: number, height: number}} box
 * @returns {Layout}
 */
function layoutOf({ weights, x: [left, right], y: [bottom, top] = [0, 1], heightAt }, { width, height }) {
  const isAlongOne = weights.length === 1;
  /** @type {(x: number, y: number) => number} */
  const upOf = isAlongOne
    ? (x) => Math.min(heightAt(Math.min(Math.max(x, left), right)), 1)
    : (_, y) => (y - bottom) / (top - bottom);
  return { isAlongOne, pixelOf: (x, y) => [((x - left) / (right - left)) * width, (1 - upOf(x, y)) * height] };
}

/**
 * Shows this screen's drops at once. A student's moves their one ball, and each of the teacher's is another.
 * @param {Starts} starts
 * @param {[number, number][]} pending
 * @param {number | undefined} ownId
 * @returns {Starts}
 */
function withPending(starts, pending, ownId) {
  if (pending.length === 0) return starts;
  const all = { ...starts };
  for (const start of pending) {
    let id = ownId ?? -1;
    while (ownId === undefined && id in all) id--;
    all[id] = start;
  }
  return all;
}

/** Times the fall of each ball that arrives or moves. Those that were there when the surface appeared do not fall. */
function fallTimer() {
  /** @type {Starts | undefined} */ let known;
  /** @type {Map<string, number>} */ const began = new Map();
  return {
    /**
     * @param {Starts} starts
     * @param {number} now
     * @param {boolean} isSudden
     * @returns {boolean} Whether any is falling.
     */
    follow(starts, now, isSudden) {
      for (const [id, time] of began) if (isSudden || now - time >= FALL_MS) began.delete(id);
      if (known && known !== starts && !isSudden) {
        // The server rounds a drop, which is no reason for the ball to fall again.
        const hasMoved = (/** @type {string} */ id) =>
          starts[id].some((value, k) => !(Math.abs(value - (known?.[id]?.[k] ?? NaN)) < 1e-4));
        for (const id of Object.keys(starts).filter(hasMoved)) began.set(id, now);
      }
      known = starts;
      return began.size > 0;
    },
    landed: (/** @type {string} */ id, /** @type {number} */ now) =>
      Math.min((now - (began.get(id) ?? -Infinity)) / FALL_MS, 1),
    forget() {
      known = undefined;
    },
  };
}
