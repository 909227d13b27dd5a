/**
 * @import {ControlName, Host, Invite, LessonStatus, OwnVote, Refusal, SceneSummary, Tally, You} from "./protocol.js"
 * @import {Point, State} from "./types.js"
 */

import { DroppedFrames } from "./dropped-frames.js";
import { Easing } from "./easing.js";
import { asDrawn } from "./state.js";

/**
 * @typedef {object} Moment What views draw.
 * @property {State} state
 * @property {Float32Array} weights The state's, or on their way there.
 * @property {Point[]} points The state's, with this screen's own edits already made.
 * @property {number} now
 * @property {boolean} moving The weights are changing, so a rough picture will do. A still one follows.
 * @property {boolean} isOverloaded They are changing, and this device has been too slow to draw them in full.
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
  /** @type {LessonStatus | undefined} For the teacher alone. */ lesson;
  /** @type {SceneSummary[]} For whoever drives the lab: the scenes out of view, newest first. */ scenes = [];
  /** @type {{counts: number[], at: number} | undefined} For the teacher alone: how many students said that they were lost, in each second before `at`. */
  lost;
  online = false;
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
  #reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
  /** @type {Set<View>} Those that threw when they were last drawn. */ #failing = new Set();
  #easing = new Easing();
  /** @type {number | undefined} The frame that has been asked for. */ #request;
  #moved = changeDetector();
  #frames = 0;
  #droppedFrames = new DroppedFrames();
  /** @type {number | undefined} When the last frame was drawn, if it asked for the next. */ #lastAnimated;
  /** @type {ReturnType<typeof setTimeout> | undefined} Set while the weights are moving. */ #stillness;

  /** @param {...View} views */
  show(...views) {
    this.#views.push(...views);
    this.redraw();
  }

  /**
   * Marks a view as one that even an overloaded device draws in every frame.
   * @param {View} view
   */
  smoothly(view) {
    this.#smooth.add(view);
    return view;
  }

  /** @param {Partial<Screen>} changes */
  change(changes) {
    Object.assign(this, changes);
    this.redraw();
  }

  redraw = () => {
    this.#request ??= requestAnimationFrame((now) => this.#draw(now));
  };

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
    const state = asDrawn(this.state);
    const manner = { smoothly: !this.#reducedMotion.matches && !this.jumped, running: state.run.running };
    const weights = this.#easing.toward(state.frame.weights, manner, now);
    if (this.#moved(weights)) {
      clearTimeout(this.#stillness);
      this.#stillness = setTimeout(() => {
        this.#stillness = undefined;
        this.#droppedFrames.rest();
        this.redraw();
      }, STILL_AFTER_MS);
    }
    const [moving, frame] = [this.#stillness !== undefined, this.#frames++];
    if (this.#lastAnimated !== undefined) this.#droppedFrames.note(now - this.#lastAnimated);
    const isOverloaded = moving && this.#droppedFrames.areTooMany;
    const turns = isOverloaded ? 12 : 4;
    const isTurn = (/** @type {number} */ turn) =>
      !state.run.running || !moving || this.jumped || frame % turns === (turn * turns) / 4;
    const moment = { state, weights, points: this.points, now, moving, isOverloaded, isTurn };
    const due = [0, 1, 2, 3].some(isTurn) ? this.#views : [...this.#smooth];
    const animating = due.map((view) => this.#drawView(view, moment)).includes(true);
    this.jumped = false;
    this.#lastAnimated = animating || weights !== state.frame.weights ? now : undefined;
    if (this.#lastAnimated !== undefined) this.redraw();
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
