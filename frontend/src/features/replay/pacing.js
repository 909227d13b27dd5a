/** @import {Soundtrack, Span} from "./soundtrack.js" */
import { lastUpTo } from "../../model/search.js";

// Before the first update and after the last, the silences between stretches of sound share this time.
const OUTER_SILENCE_MS = 1000;

/**
 * Maps a room's time to the player's timeline and back. Sound takes its real time, a cut takes none,
 * and silence takes what it would in a replay with no sound.
 */
export class Pacing {
  /** @type {number[]} When each update plays, in ms. They always differ. */ times = [];
  /** @type {number[]} The room's own time at each update. */ roomTimes = [];

  /** @type {number[]} How long the wait before each update lasts if it has no sound. */ #silentWaits = [];
  /** @type {(Span & {isCut?: boolean})[]} The sound and the cuts, in order. */ #spans = [];
  /** @type {Span | undefined} From the first sound to the last. */ #sound;
  /** The corners of the mapping, which is straight between them. */
  #corners = { times: /** @type {number[]} */ ([]), roomTimes: /** @type {number[]} */ ([]) };
  /** How many corners there are up to the last update. The rest belong to the sound after it. */
  #cornersOfUpdates = 0;
  /** Where the last update would be if updates could share a millisecond. Sound is paced from here, so that it never drifts. */
  #exactTime = 0;
  #hasTail = false;

  get duration() {
    return this.#corners.times.at(-1) ?? 0;
  }

  /**
   * @param {number} roomTime
   * @param {number} silentWait
   */
  add(roomTime, silentWait) {
    this.roomTimes.push(roomTime);
    this.#silentWaits.push(silentWait);
    this.#placeNextUpdate();
    this.#placeTail();
  }

  /** Lets the sound after the last update play, which it must not while the updates that go with it are still loading. */
  includeTail() {
    this.#hasTail = true;
    this.#placeTail();
  }

  /** @param {Soundtrack} soundtrack */
  setSound({ stretches, cuts }) {
    this.#spans = [...stretches, ...cuts.map((cut) => ({ ...cut, isCut: true }))].sort((a, b) => a.from - b.from);
    this.#sound = stretches[0] && { from: stretches[0].from, to: stretches[stretches.length - 1].to };
    this.times = [];
    this.#cornersOfUpdates = 0;
    while (this.times.length < this.roomTimes.length) this.#placeNextUpdate();
    this.#placeTail();
  }

  /** @param {number} time */
  roomTimeAt(time) {
    return along(this.#corners.times, this.#corners.roomTimes, time);
  }

  /** @param {number} roomTime */
  timeAt(roomTime) {
    return along(this.#corners.roomTimes, this.#corners.times, roomTime);
  }

  #placeNextUpdate() {
    this.#dropTail();
    const index = this.times.length;
    const to = this.roomTimes[index];
    if (index === 0) {
      const from = Math.min(this.#sound?.from ?? to, to);
      this.#exactTime = 0;
      this.#addCorner(0, from);
      this.#exactTime = this.#cross({ from, to }, OUTER_SILENCE_MS) ?? 0;
    } else {
      const wait = this.#silentWaits[index];
      this.#exactTime = this.#cross({ from: this.roomTimes[index - 1], to }, wait) ?? this.times[index - 1] + wait;
    }
    const time = Math.max(this.#exactTime, (this.times[index - 1] ?? -1) + 1);
    this.times.push(time);
    this.#addCorner(time, to);
    this.#cornersOfUpdates = this.#corners.times.length;
  }

  #placeTail() {
    const from = this.roomTimes.at(-1);
    if (!this.#hasTail || from === undefined || !this.#sound || this.#sound.to <= from) return;
    this.#dropTail();
    this.#cross({ from, to: this.#sound.to }, OUTER_SILENCE_MS);
  }

  #dropTail() {
    this.#corners.times.length = this.#corners.roomTimes.length = this.#cornersOfUpdates;
  }

  /**
   * Adds the corners for the sound and the cuts in a stretch that has no update, and returns the time at its end.
   * It returns nothing if the stretch has neither.
   * @param {Span} stretch
   * @param {number} silentWait The most that its silences may take together.
   */
  #cross({ from, to }, silentWait) {
    const spans = this.#spansWithin(from, to);
    if (spans.length === 0) return undefined;
    const silence = spans.reduce((left, span) => left - (span.to - span.from), to - from);
    const timeFor = (/** @type {number} */ silent) =>
      silent && Math.ceil((silent * Math.min(silentWait, silence)) / silence);
    let [time, roomTime] = [this.#exactTime, from];
    for (const span of spans) {
      time += timeFor(span.from - roomTime);
      this.#addCorner(time, span.from);
      if (!span.isCut) time += span.to - span.from;
      // After a burst of updates the exact time lags, but sound must still take some, or it would be skipped.
      this.#addCorner(span.isCut || span.to === span.from ? time : Math.max(time, this.duration + 0.5), span.to);
      roomTime = span.to;
    }
    return time + timeFor(to - roomTime);
  }

  /**
   * @param {number} from
   * @param {number} to
   */
  #spansWithin(from, to) {
    const spans = this.#spans;
    const first = lastUpTo(spans.length, (k) => spans[k].to, from) + 1;
    return spans
      .slice(first, lastUpTo(spans.length, (k) => spans[k].from, to) + 1)
      .map((span) => ({ ...span, from: Math.max(span.from, from), to: Math.min(span.to, to) }));
  }

  /**
   * @param {number} time
   * @param {number} roomTime
   */
  #addCorner(time, roomTime) {
    const { times, roomTimes } = this.#corners;
    if (time <= this.duration && roomTime === roomTimes.at(-1)) return;
    times.push(Math.max(time, this.duration));
    roomTimes.push(roomTime);
  }
}

/**
 * Reads a value off a line of straight pieces, which is level beyond its ends.
 * @param {number[]} xs They never fall.
 * @param {number[]} ys
 * @param {number} x
 */
function along(xs, ys, x) {
  const k = lastUpTo(xs.length, (i) => xs[i], x);
  if (k < 0 || k === xs.length - 1) return ys[Math.max(k, 0)] ?? 0;
  return ys[k] + ((ys[k + 1] - ys[k]) * (x - xs[k])) / (xs[k + 1] - xs[k]);
}
