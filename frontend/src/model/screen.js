/**
 * @import {Detail} from "./detail.js"
 * @import {ControlName, Homework, Host, Invite, LessonStatus, OwnVote, Refusal, SceneSummary, Tally, You} from "./protocol.js"
 * @import {Point, State} from "./types.js"
 */

import { Governor } from "./detail.js";
import { Easing } from "./easing.js";
import { asDrawn } from "./state.js";

/**
 * @typedef {object} Moment What views draw.
 * @property {State} state
 * @property {Float32Array} weights The state's, or on their way there.
 * @property {Point[]} points The state's, with this screen's own edits already made.
 * @property {number} now
 * @property {boolean} moving The weights are changing, so a rough picture will do. A still one follows.
 * @property {Detail} [detail] While they are changing, how much this device can draw.
 * @property {(turn: number) => boolean} isTurn While moving, the four slower views take turns.
 *
 * @typedef {object} Spotlight What a page of a walk picks out on the plot.
 * @property {Point} point P, as the epoch found it.
 * @property {string} note
 * @property {number} [neuron] The line that P is measured from.
 * @property {Float32Array} [ghost] The weights that the lines have moved from.
 *
 * @typedef {(moment: Moment) => unknown} View Draws part of a page. It returns true while it is animating.
 */

const STILL_AFTER_MS = 150;
// A large network's weights come with only some of a run's frames.
const STILL_IN_RUN_AFTER_MS = 400;

/** Holds what a page knows, and draws its views when that changes and at no other time. */
export class Screen {
  /** Names this page's place in its room, which stays the same when the room's code changes. */
  seat = "";
  /** @type {State | undefined} */ state;
  /** @type {You | undefined} */ you;
  /** @type {Invite | undefined} */ invite;
  /** @type {Host | undefined} */ host;
  /** @type {OwnVote | undefined} This screen's own. */ vote;
  /** @type {Tally | undefined} For the teacher alone. */ tally;
  /** @type {LessonStatus | undefined} For the teacher, and a student at their homework. */ lesson;
  /** @type {Homework | undefined} */ homework;
  /** @type {SceneSummary[]} For whoever drives the lab: the scenes out of view, newest first. */ scenes = [];
  /** @type {{counts: number[], at: number} | undefined} For the teacher alone: how many students said that they were lost, in each second before `at`. */
  lost;
  online = false;
  /** The page has let go of its connection on purpose, so being offline is no news. */
  isResting = false;
  /** @type {Refusal | undefined} Why the server turned the last connection away. */ blockedBy;
  /** The server cannot write to its disk. */
  notSaving = false;
  /** The room is gone for good, but its last picture stays. */
  closed = false;
  /** The state has come from a seek, so the picture should not ease its way there. */
  jumped = false;
  /** @type {number | undefined} The id of a point. */ selected;
  /** @type {number | undefined} The first-layer neuron being pointed at. */ lit;
  /** @type {number | undefined} The node being pointed at, counting through the inputs and hidden layers. */ node;
  /** @type {Spotlight | undefined} */ spotlight;
  /** The page has the projector's layout, so the whole class may be looking at it. */
  isStage = false;
  /** @type {(points: Point[]) => Point[]} */ withOwnEdits = (points) => points;
  /** The room's time at this moment, in milliseconds. A live room or a replay's player replaces this. */
  roomTime = () => this.state?.t ?? 0;
  /** Draws in place of the views until there is a state. */
  whileEmpty = () => {};

  /** @type {View[]} */ #views = [];
  /** @type {Set<View>} */ #smooth = new Set();
  /** @type {Set<View>} Those that take turns, or have an animation of their own. */ #lively = new Set();
  /** Something other than the room's state has changed since all the views were drawn. */
  #isStirred = false;
  #reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
  /** @type {Set<View>} Those that threw when they were last drawn. */ #failing = new Set();
  #easing = new Easing();
  /** @type {number | undefined} The frame that has been asked for. */ #request;
  #moved = changeDetector();
  #wasRunning = false;
  #frames = 0;
  #governor = new Governor();
  /** @type {number | undefined} When the last frame was drawn, if it asked for the next. */ #lastAnimated;
  #movedAt = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} Asks for the still picture. */ #stillness;

  /** @param {...View} views */
  show(...views) {
    this.#views.push(...views);
    this.redraw();
  }

  /**
   * Marks a view as one that even a slow device draws in every frame.
   * @param {View} view
   */
  smoothly(view) {
    this.#smooth.add(view);
    return view;
  }

  /** @param {Partial<Screen>} changes */
  change(changes) {
    Object.assign(this, changes);
    if (changes.state) this.#requestFrame();
    else this.redraw();
  }

  redraw = () => {
    this.#isStirred = true;
    this.#requestFrame();
  };

  #requestFrame() {
    this.#request ??= requestAnimationFrame((now) => this.#draw(now));
  }

  get #teachersPointer() {
    return this.you?.role === "teacher" ? undefined : this.state?.display.pointer;
  }

  /** The neuron that this screen points at, or else the one that the teacher does. */
  get litNeuron() {
    const shared = this.#teachersPointer?.neuron;
    return this.lit ?? (shared ? shared - 1 : undefined);
  }

  /** Likewise the node, whose output then fills the plot. */
  get shownNode() {
    const shared = this.#teachersPointer?.node;
    return this.node ?? (shared ? shared - 1 : undefined);
  }

  /** @param {ControlName} control */
  mayUse(control) {
    const { exploration, class: rules } = this.state ?? {};
    return this.you?.role !== "student" || Boolean(exploration && rules && allows(rules.controls, control));
  }

  get points() {
    return this.withOwnEdits(this.state?.points ?? []);
  }

  /** @param {number} now */
  #draw(now) {
    this.#request = undefined;
    if (!this.state) return this.whileEmpty();
    const started = performance.now();
    const state = asDrawn(this.state);
    const { running } = state.run;
    const manner = { smoothly: !this.#reducedMotion.matches && !this.jumped, running };
    const weights = this.#easing.toward(state.frame.weights, manner, now);
    if (this.#moved(weights) || (running && !this.#wasRunning)) this.#movedAt = now;
    this.#wasRunning = running;
    const untilStill = this.#movedAt + (running ? STILL_IN_RUN_AFTER_MS : STILL_AFTER_MS) - now;
    const detail = untilStill > 0 ? this.#governor.detail : undefined;
    const moment = { state, weights, points: this.points, now, moving: detail !== undefined, detail };
    const isAnimating = this.#drawDueViews(moment) || weights !== state.frame.weights;
    this.jumped = false;
    if (detail && this.#lastAnimated) this.#governor.note(now - this.#lastAnimated, performance.now() - started);
    this.#lastAnimated = isAnimating ? now : undefined;
    if (isAnimating) return this.#requestFrame();
    clearTimeout(this.#stillness);
    if (detail) this.#stillness = setTimeout(this.redraw, untilStill);
  }

  /**
   * During a run, a slow device draws the smooth views in every frame, the lively ones at each turn,
   * and the rest with the numbers, unless its viewer has done something. Returns whether any is animating.
   * @param {Omit<Moment, "isTurn">} picture
   */
  #drawDueViews(picture) {
    const { state, detail } = picture;
    const turns = state.run.running && !this.jumped ? detail?.turns : undefined;
    const turn = turns && (4 * (this.#frames++ % turns)) / turns;
    const hasTurn = turn === undefined || Number.isInteger(turn);
    const isForAll = hasTurn && (!turns || turn === 1 || !detail?.ratio || this.#isStirred);
    if (isForAll) this.#isStirred = false;
    let [takesTurns, isAnimating] = [false, false];
    const isTurn = (/** @type {number} */ own) => {
      takesTurns = true;
      return !turns || turn === own;
    };
    const moment = { ...picture, isTurn };
    for (const view of this.#views) {
      if (!isForAll && !this.#smooth.has(view) && !(hasTurn && this.#lively.has(view))) continue;
      takesTurns = false;
      const animates = this.#drawView(view, moment) === true;
      this.#lively[takesTurns || animates ? "add" : "delete"](view);
      isAnimating ||= animates;
    }
    return isAnimating;
  }

  /**
   * A fault in one view must not freeze the lecture, so it is reported, once, and the others are still drawn.
   * @param {View} view
   * @param {Moment} moment
   */
  #drawView(view, moment) {
    try {
      const isAnimating = view(moment);
      this.#failing.delete(view);
      return isAnimating;
    } catch (error) {
      if (!this.#failing.has(view)) reportError(error);
      this.#failing.add(view);
      return false;
    }
  }
}

/** @type {Partial<Record<ControlName, ControlName>>} The server grants these with another control too. */
const COMES_WITH = { scale: "layers", threshold: "display" };

/**
 * @param {ControlName[]} controls
 * @param {ControlName} control
 */
function allows(controls, control) {
  return controls.includes(control) || controls.includes(COMES_WITH[control] ?? control);
}

/** Returns a test of whether its arguments differ from those of its last call. */
export function changeDetector() {
  /** @type {unknown[] | undefined} */
  let last;
  return (/** @type {unknown[]} */ ...values) => {
    const changed = !last || values.some((value, i) => value !== last?.[i]);
    last = values;
    return changed;
  };
}
