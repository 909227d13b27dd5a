/**
 * @import {Update} from "../../model/protocol.js"
 * @import {Sample, State} from "../../model/types.js"
 * @import {SoundList, Span} from "./soundtrack.js"
 */
import { carryPicture } from "../../link/pictures.js";
import { textRunsOf } from "../../model/question.js";
import { labelOf } from "../../model/scene.js";
import { apply, lastEpoch } from "../../model/state.js";
import { t } from "../../model/text.js";
import { Pacing } from "./pacing.js";
import { headingOf, plainText, readingTime } from "./slides.js";
import { Soundtrack } from "./soundtrack.js";

/** @typedef {{title: string, started: string, lastSeq: number, live?: boolean, cutShort?: boolean, cuts?: Span[]}} Header */

// A seek applies at most this many updates, starting from a state kept earlier.
const KEEP_EVERY = 100;
const MAX_CHAPTERS = 1000;

// Where there is no sound, idle time is skipped: this is the longest that a moment stays on screen, in ms.
const LONGEST_PAUSE = 1000;
const LONGEST_READING = 7000;
const LONGEST_AFTER_INK = 3000;
// The first time that a slide shows it stays at least this long, even if the teacher went straight past it.
const SHORTEST_SLIDE = 2000;

/** A room's updates and sound, on a timeline with the silent idle time taken out, and the state after any of them. */
export class Recording {
  /** @type {Header | undefined} */ header;
  /** @type {number[]} */ seqs = [];
  /** @type {{index: number, title: string}[]} */ chapters = [];
  /** @type {("training" | "points" | "board" | undefined)[]} */ activity = [];

  /** @type {number[]} The indices at which a vote first opens. */ questions = [];

  /** Nothing more will come, whatever the header says. */
  isFinal = false;

  soundtrack = new Soundtrack();
  /** Whether it is known yet what sound there is, if any. */
  knowsSound = false;
  /** The server was asked for that, and did not answer. */
  lacksSoundList = false;

  #pacing = new Pacing();
  /** Where the last update would be on the timeline if there were no sound. The places below are on that timeline too. */
  #silentTime = 0;
  /** @type {string[]} Text takes less memory than parsed updates. */ #lines = [];
  /** @type {State[]} */ #kept = [];
  /** @type {number[]} For each update, the last one whose frame came with its weights. */ #lastWithWeights = [];
  /** @type {{until: number, curve: Sample[]}[]} Each run's curve, as it finally was. */ #runs = [];
  /** @type {State | undefined} */ #last;
  /** @type {Set<number>} The scenes that have been shown. Older recordings give them no ids. */ #sceneIds = new Set();
  /** @type {Set<string>} The rounds that have opened. An open vote comes back with its scene, but is asked once. */
  #rounds = new Set();
  #pauseLeft = 0;
  /** Idle time is not skipped before this place on the timeline, while a slide or its ink is being read. */
  #readUntil = 0;
  /** The next scene does not start before this place. */
  #heldUntil = 0;

  get length() {
    return this.#lines.length;
  }

  /** Whether every update that the header promised is here. */
  get isWhole() {
    return this.seqs[this.length - 1] >= (this.header?.lastSeq ?? 0);
  }

  get isLoaded() {
    return this.knowsSound && (this.isWhole || this.isFinal);
  }

  get title() {
    return this.header?.title || t("title.untitledClass");
  }

  /** When each update plays, in ms. They always differ. */
  get times() {
    return this.#pacing.times;
  }

  /** The room's own time at each update. */
  get roomTimes() {
    return this.#pacing.roomTimes;
  }

  get duration() {
    return this.#pacing.duration;
  }

  get hasSound() {
    return this.soundtrack.clips.length > 0;
  }

  /** @param {SoundList} list It moves every place on the timeline. */
  setSound(list) {
    this.soundtrack = new Soundtrack(list);
    this.#pacing.setSound(this.soundtrack);
    [this.knowsSound, this.lacksSoundList] = [true, false];
  }

  /** Notes that nothing more will come. */
  finish() {
    // A file with no sound has no list of it, and names its cuts in its header.
    if (!this.knowsSound) this.setSound({ cuts: this.header?.cuts });
    this.isFinal = true;
  }

  /** @param {string} line The next line of the file, which may be a picture, the list of sound, or a fresh header. */
  add(line) {
    const parsed = JSON.parse(line);
    if (parsed.format) {
      this.header = parsed;
      return;
    }
    if (parsed.picture) return carryPicture(parsed.picture, parsed.data);
    if (parsed.segments) return this.setSound(parsed);
    if (parsed.seq) this.#addUpdate(parsed, line);
  }

  /**
   * @param {Update} update
   * @param {string} line
   */
  #addUpdate(update, line) {
    const [before, index] = [this.#last, this.length];
    const state = apply(before, update);
    this.#lines.push(line);
    this.seqs.push(update.seq);
    this.#last = state;
    this.#lastWithWeights.push(
      state.frame.weights === before?.frame.weights ? this.#lastWithWeights[index - 1] : index,
    );
    if (index % KEEP_EVERY === 0) this.#kept.push(state);

    // A slide's scene may keep the lab of the one before, and then brings no points.
    const isNewSlide = Boolean(state.slide ?? before?.slide) && state.class.sceneId !== before?.class.sceneId;
    // A snapshot follows a restart or a cut, and only a cut can hide a change of scene.
    const isResumed =
      update.snapshot && before && state.class.sceneId === (before.class.sceneId ?? state.class.sceneId);
    const isNewScene = isNewSlide || (update.points !== undefined && !isResumed);
    const isRead = update.focus !== undefined && (state.trace !== undefined || state.focus.view !== "network");
    const trains = update.frames || update.spread?.labs || update.rollClock ? "training" : undefined;
    const activity = update.put || update.removed || update.dropped ? "points" : isRead ? "board" : trains;
    this.activity.push(activity);
    const lastTime = this.#silentTime;
    const waited = Math.min(update.t - (before?.t ?? update.t), Math.max(this.#pauseLeft, this.#readUntil - lastTime));
    this.#silentTime = before ? Math.max(lastTime + Math.max(waited, 1), isNewScene ? this.#heldUntil : 0) : 0;
    this.#pacing.add(update.t, this.#silentTime - lastTime);
    if (this.isWhole) this.#pacing.includeTail();
    // People coming and going do not make an idle stretch any less idle.
    this.#pauseLeft = Math.max(this.#pauseLeft - waited, activity || update.focus ? LONGEST_PAUSE : 0);
    if (
      isRead ||
      // A roll sends nothing while it plays, and its outcome is then read.
      state.rollClock?.running ||
      (update.rollClock && state.roll?.epochs) ||
      ((update.question?.totals ?? update.question?.results) && !update.question?.open) ||
      (state.setup.notes && (isNewScene || state.setup.notes !== before?.setup.notes)) ||
      (update.spread?.labs && !update.spread.training)
    )
      this.#pauseLeft = LONGEST_READING;
    else if (activity === "training") this.#pauseLeft = LONGEST_PAUSE;

    this.#leaveTimeToRead(update, state, isNewScene);
    if (isNewScene) this.#noteScene(index, state);
    this.#noteVote(index, state);
    for (const title of update.bookmarks ?? [])
      this.chapters.push({ index, title: title || t("classDrawer.bookmark") });
    this.chapters.length = Math.min(this.chapters.length, MAX_CHAPTERS);
    if (before && update.curve !== undefined && (update.setup || lastEpoch(state) < lastEpoch(before))) {
      this.#runs.push({ until: index, curve: before.curve });
    }
  }

  /**
   * @param {Update} update
   * @param {State} state
   * @param {boolean} isNewScene
   */
  #leaveTimeToRead(update, { slide, class: { sceneId } }, isNewScene) {
    const now = this.#silentTime;
    if (isNewScene) this.#readUntil = 0;
    if (slide && (slide.text || slide.page) && (isNewScene || (update.slide && !update.snapshot))) {
      this.#readUntil = now + readingTime(slide);
      if (isNewScene && !this.#sceneIds.has(sceneId ?? 0)) this.#heldUntil = now + SHORTEST_SLIDE;
    }
    if (update.ink?.add?.length && !update.snapshot)
      this.#readUntil = Math.max(this.#readUntil, now + LONGEST_AFTER_INK);
  }

  /**
   * @param {number} index
   * @param {State} state
   */
  #noteScene(index, { setup, slide, class: { sceneId } }) {
    const title = headingOf(slide) || (slide?.alone ? setup.title || (slide.page && t("slide.label")) : labelOf(setup));
    // A scene that is only a question gets its chapter when the vote opens.
    if (!title) return;
    this.chapters.push({
      index,
      title: sceneId && this.#sceneIds.has(sceneId) ? t("replay.sceneAgain", { title }) : title,
    });
    if (sceneId) this.#sceneIds.add(sceneId);
  }

  /**
   * @param {number} index
   * @param {State} state
   */
  #noteVote(index, state) {
    const { question } = state;
    const round = `${question?.id}.${question?.round}`;
    if (!question?.open || this.#rounds.has(round)) return;
    this.#rounds.add(round);
    this.questions.push(index);
    if (question.round === 1) this.chapters.push({ index, title: plainText(textRunsOf(question, state)) });
  }

  /**
   * Returns the room's own time at a place on the timeline. It runs faster where idle time is skipped.
   * @param {number} time
   */
  roomTimeAt(time) {
    return this.#pacing.roomTimeAt(time);
  }

  /**
   * Returns the place on the timeline at which the room's own time is reached.
   * @param {number} roomTime
   */
  timeAt(roomTime) {
    return this.#pacing.timeAt(roomTime);
  }

  /**
   * @param {number} index
   * @param {{index: number, state: State}} [known] A state that may save some work.
   */
  stateAt(index, known) {
    const kept = Math.floor(index / KEEP_EVERY);
    const isNearer = known !== undefined && known.index <= index && known.index >= kept * KEEP_EVERY;
    let { index: at, state } = isNearer ? known : { index: kept * KEEP_EVERY, state: this.#kept[kept] };
    while (at < index) state = apply(state, JSON.parse(this.#lines[++at]));
    return state;
  }

  /**
   * Returns a moment as it is to stand still. A large network's run leaves the weights out of some frames,
   * so this holds the numbers back to those of the weights that are drawn.
   * @param {number} index
   * @param {State} [state] The state there.
   * @returns {State}
   */
  stillAt(index, state = this.stateAt(index)) {
    if (!state.run.running || this.#lastWithWeights[index] === index) return state;
    const { frame, points } = this.stateAt(this.#lastWithWeights[index]);
    return { ...state, frame, points };
  }

  /**
   * Returns the cost curve of the run that a moment belongs to, as far as the class took it.
   * @param {number} index
   */
  curveThrough(index) {
    return this.#runs.find(({ until }) => until > index)?.curve ?? this.#last?.curve ?? [];
  }
}
