/**
 * @import {State} from "../../model/types.js"
 * @import {Recording} from "./recording.js"
 */
import { lastUpTo } from "../../model/search.js";

export const SPEEDS = [0.5, 1, 2, 4, 8, 16];

/** A place in a recording, and the ways to move it. It knows no page and no clock. */
export class Player {
  time = 0;
  speed = 1;
  playing = false;
  /** @type {{index: number, state: State} | undefined} */ #shown;
  /** @type {number | undefined} A seq to go to, or to stay after, while more arrives. */ #wanted;

  /**
   * @param {Recording} recording
   * @param {(state: State, jumped: boolean) => void} show
   */
  constructor(recording, show) {
    this.recording = recording;
    this.show = show;
  }

  get index() {
    return this.#shown?.index ?? 0;
  }

  get atEnd() {
    return this.index === this.recording.length - 1;
  }

  /** Whether the recording has more to come, from the network or from a live room. */
  get expectsMore() {
    return !this.recording.isFinal && (Boolean(this.recording.header?.live) || !this.recording.isWhole);
  }

  /** Whether it is waiting for a particular moment to arrive. */
  get isSeeking() {
    return Number.isFinite(this.#wanted);
  }

  /** @param {number} time */
  seek(time) {
    this.#wanted = undefined;
    this.#goTo(time);
  }

  /** @param {number} index */
  seekIndex(index) {
    const { times } = this.recording;
    this.seek(times[Math.min(Math.max(index, 0), times.length - 1)]);
  }

  /** @param {number} seq It may not have arrived yet. Infinity is the last moment, however far that moves. */
  seekSeq(seq) {
    this.#wanted = seq;
    this.arrived();
  }

  /** Call this when the recording has grown. */
  arrived() {
    const { seqs, times } = this.recording;
    const wanted = this.#wanted;
    if (seqs.length === 0) return;
    this.#goTo(wanted === undefined ? this.time : (times[lastUpTo(seqs.length, (k) => seqs[k], wanted)] ?? 0));
    if (wanted !== undefined && seqs[seqs.length - 1] >= wanted) this.#wanted = undefined;
  }

  /** @param {number} seconds */
  skip(seconds) {
    this.seek(this.time + 1000 * seconds);
  }

  /** @param {1 | -1} direction */
  changeSpeed(direction) {
    this.speed = SPEEDS[SPEEDS.indexOf(this.speed) + direction] ?? this.speed;
    this.seek(this.time);
  }

  nextChapter() {
    this.seekIndex(this.recording.chapters.find(({ index }) => index > this.index)?.index ?? this.recording.length);
  }

  /** Just after a chapter starts, going back means the one before. */
  previousChapter() {
    const { chapters, times } = this.recording;
    this.seekIndex(chapters.filter(({ index }) => times[index] < this.time - 1000).pop()?.index ?? 0);
  }

  toggle() {
    this.playing = !this.playing;
    this.seek(this.playing && this.atEnd && !this.expectsMore ? 0 : this.time);
  }

  pause() {
    this.playing = false;
    // Balls move between updates, and must not go back to where they were at the last.
    if (this.#shown?.state.rollClock?.running) this.seek(this.time);
    else this.seekIndex(this.index);
  }

  /** @param {1 | -1} direction */
  step(direction) {
    this.playing = false;
    const isAhead = direction > 0 && this.atEnd && !this.recording.isWhole && this.expectsMore;
    if (isAhead) this.seekSeq((this.isSeeking ? Number(this.#wanted) : this.recording.seqs[this.index]) + 1);
    else this.seekIndex(this.index + direction);
  }

  /** @param {number} ms Of real time. */
  advance(ms) {
    const { questions, times } = this.recording;
    const until = this.time + ms * this.speed;
    // It waits at each question, for the viewer to answer.
    const question = questions.find((index) => index > this.index && times[index] <= until);
    if (question !== undefined) this.playing = false;
    this.#goTo(question === undefined ? until : times[question], true);
  }

  /**
   * @param {number} time
   * @param {boolean} [played]
   */
  #goTo(time, played = false) {
    const { recording } = this;
    this.time = Math.min(Math.max(time, 0), recording.duration);
    const index = lastUpTo(recording.length, (k) => recording.times[k], this.time);
    const jumped = Math.abs(index - this.index) > 1 && !played;
    this.#shown = { index, state: recording.stateAt(index, this.#shown) };
    if (this.atEnd && !this.expectsMore) this.playing = false;
    this.show(this.playing ? this.#shown.state : recording.stillAt(index, this.#shown.state), jumped);
  }
}
