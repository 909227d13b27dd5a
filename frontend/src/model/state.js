/**
 * @import {Class, OwnUpdate, Update} from "./protocol.js"
 * @import {Frame, Point, Sample, State} from "./types.js"
 */

import { lastUpTo } from "./search.js";
import { frameShown, pagesOf } from "./walk.js";

const SAMPLE_BYTES = 20;
const WITH_HELD_OUT = 1 << 15;
const PLAIN_FOCUS = { view: "network" };

/**
 * Returns the state after an update. The first update must be a snapshot.
 * @param {State | undefined} before
 * @param {Partial<Update> | OwnUpdate} update
 * @returns {State}
 */
export function apply(before, update) {
  const {
    points,
    put,
    removed,
    curve,
    frames = [],
    trace,
    ink,
    dropped,
    snapshot,
    bookmarks: _bookmarks,
    closed: _closed,
    ...replacements
  } = /** @type {Partial<Update>} */ (update);
  const state = /** @type {State} */ ({ ...(snapshot ? {} : before), ...replacements });
  // Older recordings say why a run stopped only in English.
  if (update.run?.reason) state.run = { why: { message: update.run.reason }, ...update.run };
  if (points) state.points = points.map(readPoint);
  if (put || removed) state.points = edited(state.points, put ?? [], removed ?? []);
  if (curve !== undefined) state.curve = readCurve(curve);
  for (const packed of frames) {
    state.frame = readFrame(packed, state.frame?.weights);
    state.curve = extended(state.curve, state.frame);
    if (state.surface) state.sinceTrack = { frame: state.frame, before: state.sinceTrack };
  }
  if (trace) {
    const frames = trace.frames.map((packed) => readFrame(packed, state.frame.weights));
    state.trace = { ...trace, pages: pagesOf(trace), frames };
  }
  if (dropped) state.balls = { ...state.balls, ...dropped };
  if (ink) state.ink = (state.ink ?? []).slice(0, ink.keep).concat(ink.add ?? []);
  if (!(state.slide?.text || state.slide?.page || state.slide?.alone)) state.slide = undefined;
  if (!state.question?.id) state.question = undefined;
  if (!state.focus.walking) state.trace = state.altered = undefined;
  for (const view of /** @type {const} */ (["surface", "evaluation", "gradients"]))
    if (state.focus.view !== view) delete state[view];
  if (!state.surface) state.track = state.behind = undefined;
  if (update.track || !state.surface) state.sinceTrack = undefined;
  return state;
}

/**
 * Returns the state as it is to be drawn. A walk holds back the new weights until it reaches them.
 * @param {State} state
 * @returns {State}
 */
export function asDrawn(state) {
  const { trace, focus } = state;
  if (showsSpread(state)) return { ...state, trace: undefined, focus: PLAIN_FOCUS };
  return trace ? { ...state, frame: trace.frames[frameShown(trace, focus)] } : state;
}

/** @param {State | undefined} state */
export function lastEpoch(state) {
  return state?.curve.at(-1)?.epoch ?? 0;
}

/** @param {State} state */
export function showsSpread({ display, spread }) {
  return Boolean(display.spread && spread?.labs);
}

/**
 * Returns the room as a student sees it: with their own lab in place of the shared one, while they explore.
 * @param {State} shared
 * @param {State | undefined} own
 * @returns {State}
 */
export function withOwnLab(shared, own) {
  if (!own || !shared.class.exploring || own.exploration !== shared.class.exploration) return shared;
  const { seq, t, class: rules, question, spread, slide, display } = shared;
  // The spread is kept up to date only while the teacher shows it.
  return {
    ...own,
    classLab: shared,
    seq,
    t,
    class: rules,
    question,
    spread: showsSpread(shared) ? spread : undefined,
    slide,
    display: { panels: display.panels },
  };
}

/**
 * @param {number[]} row
 * @returns {Point}
 */
export function readPoint([id, author, x1, x2, y, x3 = 0, heldOut = 0, originalY]) {
  return { id, author, x1, x2, x3, y, heldOut: heldOut !== 0, testOnly: heldOut === 2, originalY };
}

/**
 * @param {Point[]} points
 * @param {number[][]} put
 * @param {number[]} removed
 */
function edited(points, put, removed) {
  const list = points.slice();
  /** @param {number} id */
  const placeOf = (id) => lastUpTo(list.length, (k) => list[k].id, id);
  for (const point of put.map(readPoint)) {
    const at = placeOf(point.id);
    if (list[at]?.id === point.id) list[at] = point;
    else list.splice(at + 1, 0, point);
  }
  for (const id of removed) if (list[placeOf(id)]?.id === id) list.splice(placeOf(id), 1);
  return list;
}

/**
 * @param {Sample[]} curve
 * @param {Frame} frame
 */
function extended(curve, { epoch, cost, low, high, heldOut, total }) {
  const last = curve[curve.length - 1]?.epoch ?? -1;
  if (total === 0 || epoch < last) return curve;
  return (epoch === last ? curve.slice(0, -1) : curve).concat({ epoch, cost, low, high, heldOut });
}

/** @param {string} base64 */
export function unpack(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return new DataView(bytes.buffer);
}

/**
 * @param {DataView} bytes
 * @param {number} at
 * @param {number} heldOut
 * @returns {Sample}
 */
function readSample(bytes, at, heldOut) {
  return {
    epoch: bytes.getUint32(at, true),
    cost: bytes.getFloat32(at + 4, true),
    low: bytes.getFloat32(at + 8, true),
    high: bytes.getFloat32(at + 12, true),
    heldOut,
  };
}

/** @param {Sample[]} curve */
export function packCurve(curve) {
  const bytes = new DataView(new ArrayBuffer(curve.length * SAMPLE_BYTES));
  curve.forEach(({ epoch, cost, low, high, heldOut }, k) => {
    bytes.setUint32(k * SAMPLE_BYTES, epoch, true);
    for (const [i, value] of [cost, low, high, heldOut].entries())
      bytes.setFloat32(k * SAMPLE_BYTES + 4 * (i + 1), value, true);
  });
  return btoa(String.fromCharCode(...new Uint8Array(bytes.buffer)));
}

/** @param {string} packed */
export function readCurve(packed) {
  const bytes = unpack(packed);
  return Array.from({ length: bytes.byteLength / SAMPLE_BYTES }, (_, k) =>
    readSample(bytes, k * SAMPLE_BYTES, bytes.getFloat32(k * SAMPLE_BYTES + 16, true)),
  );
}

/**
 * @param {string} packed
 * @param {Float32Array} [lastWeights]
 * @returns {Frame}
 */
export function readFrame(packed, lastWeights = new Float32Array()) {
  const bytes = unpack(packed);
  const total = bytes.getUint16(18, true);
  const hasHeldOut = total >= WITH_HELD_OUT;
  const weightsAt = hasHeldOut ? 28 : 20;
  return {
    ...readSample(bytes, 0, hasHeldOut ? bytes.getFloat32(20, true) : 0),
    correct: bytes.getUint16(16, true),
    total: total % WITH_HELD_OUT,
    heldOutCorrect: hasHeldOut ? bytes.getUint16(24, true) : 0,
    heldOutTotal: hasHeldOut ? bytes.getUint16(26, true) : 0,
    weights: bytes.byteLength > weightsAt ? new Float32Array(bytes.buffer, weightsAt) : lastWeights,
  };
}

/** @param {Class} rules */
export function modeOf({ watching, exploring }) {
  if (exploring) return "explore";
  return watching ? "watch" : "contribute";
}
