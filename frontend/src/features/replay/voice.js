/**
 * @import {Deck} from "./deck.js"
 * @import {SegmentFiles} from "./segment-files.js"
 * @import {Clip, Soundtrack} from "./soundtrack.js"
 */

// These are in real time.
const PATIENCE_MS = 6000;
const NOTICEABLE_WAIT_MS = 400;
const FURTHEST_BEHIND_MS = 1000;
const LONGEST_START_MS = 400;
// A place that differs by more than this from the last one reached has come from a seek.
const SAME_PLACE_MS = 5;
const SEGMENTS_AHEAD = 5;

/**
 * Plays a soundtrack as one sound, and is the replay's clock while it does. Two decks take turns: the spare
 * starts silently where two segments overlap, so that it is already in step when it takes over. Places are in the room's time.
 */
export class Voice {
  /** @type {"unfetched" | "unplayable" | undefined} Why it is silent. The picture does not wait while this is set. */
  trouble;
  /** The real time until the next thing that must be done punctually. */
  dueIn = Infinity;

  /** @type {Deck} */ #current;
  /** @type {Deck} */ #spare;
  #files;
  #reached = Number.NaN;
  #waited = 0;
  #isUnlocked = false;
  #hasSounded = false;
  /** @type {number | undefined} How long a deck takes to start while the other plays, in real ms. */ #startDelay;
  /** @type {"rehearsal" | "handover" | undefined} The start whose delay is being measured. */ #timing;
  /** @type {string | undefined} A segment that the browser could not play from the right place. */ #unplayable;

  /**
   * @param {Deck[]} decks
   * @param {SegmentFiles} files
   */
  constructor([current, spare], files) {
    this.#current = current;
    this.#spare = spare;
    this.#files = files;
  }

  get isBuffering() {
    return !this.trouble && this.#waited > NOTICEABLE_WAIT_MS;
  }

  /** It has been told to play from a new place, and nothing has been heard yet. Other work should keep out of its way. */
  get isStarting() {
    return !Number.isNaN(this.#reached) && !this.#hasSounded && !this.trouble;
  }

  get isInterrupted() {
    return this.#current.isInterrupted;
  }

  unlock() {
    if (!this.#isUnlocked) for (const deck of [this.#current, this.#spare]) deck.unlock();
    this.#isUnlocked = true;
  }

  /**
   * Falls silent, and gets ready for the first sound from a place on.
   * @param {Soundtrack} soundtrack
   * @param {number} place
   */
  rest(soundtrack, place) {
    this.stop();
    this.#fetchAhead(soundtrack, place, 1);
    const clip = soundtrack.clipFrom(place);
    if (clip) this.#cue(clip, Math.max(place, clip.from));
  }

  stop() {
    for (const deck of [this.#current, this.#spare]) deck.stop();
    this.#reached = Number.NaN;
    this.#waited = 0;
    this.#hasSounded = false;
    this.#timing = this.#unplayable = undefined;
    this.dueIn = Infinity;
  }

  /**
   * Plays on from a place that has sound, and returns the place that has been reached.
   * @param {Soundtrack} soundtrack
   * @param {{place: number, speed: number, elapsed: number}} step `elapsed` is the real time since the last.
   */
  play(soundtrack, { place, speed, elapsed }) {
    const isSeek = !(Math.abs(place - this.#reached) < SAME_PLACE_MS);
    if (isSeek) this.stop();
    const reached = isSeek ? place : this.#listen(place, speed, elapsed);
    const clip = soundtrack.clipAt(reached);
    if (!clip) {
      this.stop();
      return soundtrack.clips[soundtrack.indexFrom(reached) - 1]?.to ?? reached;
    }
    this.#reached = reached;
    this.dueIn = (clip.to - reached) / speed;
    this.#fetchAhead(soundtrack, reached, speed);
    this.#sound(clip, speed);
    const next = soundtrack.clipFrom(clip.to);
    if (next && next.name !== clip.name && this.#current.isStarted) this.#prepare(next, next.from === clip.to, speed);
    return reached;
  }

  /**
   * Returns where the sound has got to. If there is none to be had, it is where the sound should be.
   * @param {number} place
   * @param {number} speed
   * @param {number} elapsed
   */
  #listen(place, speed, elapsed) {
    const deck = this.#current;
    const unheard = place + elapsed * speed;
    if (deck.isStarted && (deck.audio.error || deck.position < place - FURTHEST_BEHIND_MS * Math.max(speed, 1))) {
      [this.#unplayable, this.trouble] = [deck.name, "unplayable"];
      deck.stop();
    }
    if (deck.hasAdvanced()) {
      [this.#waited, this.trouble, this.#hasSounded] = [0, undefined, true];
      return Math.max(place, deck.position);
    }
    if (deck.isStarted && deck.hasRunOut) return unheard;
    this.#waited += elapsed;
    if (this.#waited > PATIENCE_MS) this.trouble ??= deck.isStarted ? "unplayable" : "unfetched";
    return this.trouble ? unheard : place;
  }

  /**
   * Makes a clip the one that is heard.
   * @param {Clip} clip
   * @param {number} speed
   */
  #sound(clip, speed) {
    if (this.#current.name !== clip.name) {
      this.#current.stop();
      if (this.#timing === "rehearsal" || this.#spare.name !== clip.name) {
        this.#spare.stop();
        this.#timing = undefined;
      }
      [this.#current, this.#spare] = [this.#spare, this.#current];
      this.#current.setSilent(false);
    }
    if (this.#files.hasFailed(clip.name)) this.trouble = "unfetched";
    if (!this.#current.isStarted && clip.name !== this.#unplayable && this.#cue(clip, this.#reached))
      this.#current.start(speed, false);
    for (const deck of [this.#current, this.#spare]) deck.setSpeed(speed);
  }

  /**
   * Loads a clip on the current deck, and reports whether its file is here.
   * @param {Clip} clip
   * @param {number} place
   */
  #cue(clip, place) {
    const address = this.#files.addressOf(clip.name);
    if (address) this.#current.cue(clip, address, place);
    return Boolean(address);
  }

  /**
   * Loads the next clip on the spare deck, and starts it just so early that it is in step.
   * @param {Clip} next
   * @param {boolean} isJoined It follows with no silence or cut.
   * @param {number} speed
   */
  #prepare(next, isJoined, speed) {
    this.#timeStart();
    const address = this.#files.addressOf(next.name);
    const spare = this.#spare;
    if (!address || spare.isStarted) return;
    if (!isJoined) return spare.cue(next, address, next.from);
    const inStep = this.#reached + (this.#startDelay ?? 0) * speed;
    const startIn = (next.t - inStep) / speed;
    spare.cue(next, address, Math.max(next.t, inStep));
    // Devices differ by far more than an ear forgives, so the first start is tried out silently beforehand.
    const isReady = spare.isLoaded && this.#current.startDelay !== undefined;
    const rehearses = this.#startDelay === undefined && isReady && startIn > LONGEST_START_MS;
    if (startIn > 0 && !rehearses) {
      this.dueIn = Math.min(this.dueIn, startIn);
      return;
    }
    this.#timing = rehearses ? "rehearsal" : "handover";
    spare.start(speed, true);
  }

  #timeStart() {
    const deck = this.#spare.isStarted ? this.#spare : this.#current;
    const delay = this.#timing && deck.startDelay;
    if (delay === undefined) return;
    const measured = Math.min(Math.max(delay, 0), LONGEST_START_MS);
    this.#startDelay = ((this.#startDelay ?? measured) + measured) / 2;
    if (this.#timing === "rehearsal") deck.stop();
    this.#timing = undefined;
  }

  /**
   * @param {Soundtrack} soundtrack
   * @param {number} place
   * @param {number} speed
   */
  #fetchAhead(soundtrack, place, speed) {
    const first = soundtrack.indexFrom(place);
    const ahead = soundtrack.clips.slice(first, first + SEGMENTS_AHEAD + Math.ceil(speed));
    // The one before is kept too, since listeners often go back a few seconds.
    const names = [...ahead, ...soundtrack.clips.slice(Math.max(first - 1, 0), first)].map(({ name }) => name);
    this.#files.keep(names, this.isStarting ? 1 : Infinity);
  }
}
