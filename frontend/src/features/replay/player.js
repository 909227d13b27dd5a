/**
 * @import {State} from "../../model/types.js"
 * @import {Recording} from "./recording.js"
 * @import {SoundList} from "./soundtrack.js"
 */
import { lastUpTo } from "../../model/search.js";

export const SPEEDS = [0.5, 1, 1.25, 1.5, 2, 4, 8, 16];

// An update that is due within this much real time is worth drawing every frame for.
const SOON_MS = 250;

/** @typedef {{seq: number, roomTime?: number}} Moment An update, or a time between it and the next. It outlasts changes to the timeline. */

/** A place in a recording, and the ways to move it. It knows no page and no clock. */
export class Player {
  time = 0;
  speed = 1;
  playing = false;
  /** It starts to play once the moment that is being sought has arrived. */
  playsOnArrival = false;
  stopsAtQuestions = true;
  reloadsAtCuts = true;
  /** @type {{index: number, state: State} | undefined} */ #shown;
  /** @type {Moment | undefined} Where to go, or what to stay after, while more arrives. */ #wanted;
  /** Play stops at this place. */
  #until = Infinity;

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

  get state() {
    return this.#shown?.state;
  }

  get roomTime() {
    return this.recording.roomTimeAt(this.time);
  }

  /** @returns {Moment} */
  get moment() {
    const { seqs, times, hasSound } = this.recording;
    const isBetween = hasSound && this.time !== times[this.index];
    return { seq: seqs[this.index], roomTime: isBetween ? this.roomTime : undefined };
  }

  get chapter() {
    return this.recording.chapters.filter(({ index }) => index <= this.index).pop()?.title ?? "";
  }

  get atEnd() {
    return this.time >= this.recording.duration;
  }

  /** Whether the picture is moving, or is about to. */
  get isLively() {
    const untilNext = (this.recording.times[this.index + 1] ?? Infinity) - this.time;
    return this.playing && (untilNext < SOON_MS * this.speed || Boolean(this.state?.rollClock?.running));
  }

  /** Whether the recording has more to come, from the network or from a live room. */
  get expectsMore() {
    return !this.recording.isFinal && (Boolean(this.recording.header?.live) || !this.recording.isWhole);
  }

  /** Whether it is waiting for a particular moment to arrive. */
  get isSeeking() {
    return Number.isFinite(this.#wanted?.seq);
  }

  /** @param {number} time */
  seek(time) {
    [this.#wanted, this.playsOnArrival, this.#until] = [undefined, false, Infinity];
    this.#goTo(time);
  }

  /** @param {number} index */
  seekIndex(index) {
    this.seek(index < 0 ? 0 : (this.recording.times[index] ?? this.recording.duration));
  }

  /**
   * @param {number} seq It may not have arrived yet. Infinity is the last moment, however far that moves.
   * @param {number} [roomTime]
   */
  seekSeq(seq, roomTime) {
    this.#wanted = { seq, roomTime };
    this.arrived();
  }

  /** Call this when the recording has grown. */
  arrived() {
    const wanted = this.#wanted;
    if (this.recording.length === 0) return;
    if (wanted && this.#hasArrived(wanted)) {
      this.#wanted = undefined;
      this.playing ||= this.playsOnArrival;
      this.playsOnArrival = false;
    }
    this.#goTo(wanted ? this.#timeOf(wanted) : this.time);
  }

  /**
   * Gives the recording its sound, or more of it, and stays at the same moment.
   * @param {SoundList} list
   */
  setSound(list) {
    const { recording, index, time, roomTime } = this;
    const moment = { seq: recording.seqs[index], roomTime: time === recording.times[index] ? undefined : roomTime };
    recording.setSound(list);
    if (time > 0) this.time = this.#timeOf(moment);
    this.arrived();
  }

  /** @param {Moment} moment */
  #hasArrived({ seq, roomTime }) {
    const { seqs, roomTimes, knowsSound, lacksSoundList, isLoaded } = this.recording;
    // The first update may turn out to have sound before it.
    if (!(knowsSound || lacksSoundList) && (roomTime !== undefined || seq === seqs[0])) return false;
    // A link may name a moment that has since been cut off the end.
    if (isLoaded && !this.expectsMore && seq !== Infinity) return true;
    const last = seqs.length - 1;
    return seqs[last] >= seq && (roomTime === undefined || roomTimes[last] >= roomTime || isLoaded);
  }

  /** @param {Moment} moment */
  #timeOf({ seq, roomTime }) {
    const { recording } = this;
    if (seq === Infinity) return recording.duration;
    if (roomTime !== undefined) return recording.timeAt(roomTime);
    return recording.times[lastUpTo(recording.length, (k) => recording.seqs[k], seq)] ?? 0;
  }

  /** @param {number} seconds */
  skip(seconds) {
    this.seek(this.time + 1000 * seconds);
  }

  /** @param {1 | -1} direction */
  changeSpeed(direction) {
    this.setSpeed(SPEEDS[SPEEDS.indexOf(this.speed) + direction] ?? this.speed);
  }

  /** @param {number} speed */
  setSpeed(speed) {
    this.speed = speed;
    this.#goTo(this.time);
  }

  nextChapter() {
    this.seekIndex(this.recording.chapters.find(({ index }) => index > this.index)?.index ?? this.recording.length);
  }

  /** Just after a chapter starts, going back means the one before. */
  previousChapter() {
    const { chapters, times } = this.recording;
    this.seekIndex(chapters.filter(({ index }) => times[index] < this.time - 1000).pop()?.index ?? -1);
  }

  toggle() {
    if (this.playing) this.pause();
    else if (this.playsOnArrival) this.#awaitArrival(false);
    else this.play();
  }

  /** @param {number} [until] */
  play(until = Infinity) {
    // On a slow network a press must not start the replay short of the moment that a link names.
    if (this.isSeeking && !this.recording.isWhole && this.expectsMore) return this.#awaitArrival(true);
    this.playing = true;
    this.seek(this.atEnd && !this.expectsMore ? 0 : this.time);
    this.#until = until;
  }

  /** @param {boolean} plays */
  #awaitArrival(plays) {
    this.playsOnArrival = plays;
    this.arrived();
  }

  pause() {
    this.playing = false;
    this.seek(this.time);
  }

  /** @param {1 | -1} direction */
  step(direction) {
    this.playing = false;
    const isAhead = direction > 0 && this.atEnd && !this.recording.isWhole && this.expectsMore;
    if (isAhead) this.seekSeq(((this.isSeeking && this.#wanted?.seq) || this.recording.seqs[this.index]) + 1);
    else if (direction > 0 && this.time < this.recording.times[0]) this.seekIndex(0);
    else this.seekIndex(this.index + direction);
  }

  /**
   * Plays on as far as a place, unless something stops it before that.
   * @param {number} time
   * @param {{passesQuestions?: boolean}} [manner]
   */
  playTo(time, { passesQuestions } = {}) {
    const { questions, times, hasSound } = this.recording;
    // Keeping up with a live room's last moment would leave out its sound, which comes later.
    if (hasSound) this.#wanted = undefined;
    // It waits at each question, for the viewer to answer.
    const question =
      this.stopsAtQuestions && !passesQuestions ? questions.find((index) => index > this.index) : undefined;
    const stop = Math.min(question === undefined ? Infinity : times[question], this.#until);
    if (time >= stop) this.playing = false;
    this.#goTo(Math.min(Math.max(time, this.time), stop), true);
  }

  /**
   * @param {number} time
   * @param {boolean} [played]
   */
  #goTo(time, played = false) {
    const { recording } = this;
    this.time = Math.min(Math.max(time, 0), recording.duration);
    if (recording.length === 0) return;
    // The first picture also goes with any sound before it.
    const index = Math.max(
      lastUpTo(recording.length, (k) => recording.times[k], this.time),
      0,
    );
    const jumped = Math.abs(index - this.index) > 1 && !played;
    this.#shown = { index, state: recording.stateAt(index, this.#shown) };
    if (this.atEnd && !this.expectsMore) this.playing = false;
    this.show(this.playing ? this.#shown.state : recording.stillAt(index, this.#shown.state), jumped);
  }
}
