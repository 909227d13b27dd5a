/** @import {Clip} from "./soundtrack.js" */

// A seek costs about this much real time, so a smaller correction is not worth one.
const SEEK_MS = 25;
// An element's clock is steady once it has played for this long.
const SETTLED_MS = 60;
// Chromium stops the output of a muted element, and skips some 50 ms when it starts it again. At this volume it keeps it going.
const INAUDIBLE = 0.0001;

/** One audio element, which plays a segment and tells its place in the room's time. */
export class Deck {
  /** @type {string | undefined} The segment that it holds. */ name;
  /** @type {{at: number, from: number} | undefined} When it was told to play, and from where. */ #start;
  /** The element has read its file, and has been sent to its place. Its own readyState changes before that. */
  isLoaded = false;
  #address = "";
  #t = 0;
  #cued = 0;
  #lastPosition = 0;
  #volume = 1;
  #isSilent = false;
  #isVolumeLocked;

  /**
   * @param {HTMLAudioElement} audio
   * @param {boolean} [isVolumeLocked] As on an iPhone, where a script can only mute.
   */
  constructor(audio, isVolumeLocked = false) {
    this.audio = audio;
    this.#isVolumeLocked = isVolumeLocked;
    audio.preload = "auto";
    // Safari forgets a place that is set before the file has been read.
    audio.addEventListener("loadedmetadata", () => {
      this.isLoaded = true;
      this.#seek(this.#cued);
    });
  }

  get isStarted() {
    return this.#start !== undefined;
  }

  get position() {
    const { seeking, currentTime } = this.audio;
    return !this.isLoaded || seeking ? this.#cued : this.#t + 1000 * currentTime;
  }

  /** A file may be a little shorter than its segment. */
  get hasRunOut() {
    const { ended, seeking, duration } = this.audio;
    return this.isLoaded && ((ended && !seeking) || this.position >= this.#t + 1000 * duration);
  }

  /** The browser has refused to play, or has paused for a phone call or for headphones that were pulled out. */
  get isInterrupted() {
    return this.isStarted && this.audio.paused && !this.audio.error && !this.hasRunOut;
  }

  /** How long it took to start, in real ms, once that is known. */
  get startDelay() {
    const played = (this.position - (this.#start?.from ?? Infinity)) / this.audio.playbackRate;
    return this.#start && played > SETTLED_MS ? performance.now() - this.#start.at - played : undefined;
  }

  /** Reports whether it has played on since this was last asked. */
  hasAdvanced() {
    const before = this.#lastPosition;
    this.#lastPosition = Math.max(this.position, before);
    return this.isStarted && this.#lastPosition > before;
  }

  /**
   * Gets ready to play from a place.
   * @param {Clip} clip
   * @param {string} address
   * @param {number} position
   */
  cue({ name, t }, address, position) {
    [this.name, this.#t] = [name, t];
    if (address !== this.#address) {
      [this.#cued, this.isLoaded] = [position, false];
      this.audio.src = this.#address = address;
    } else if (position !== this.#cued) this.#seek(position);
  }

  /**
   * @param {number} speed
   * @param {boolean} isSilent
   */
  start(speed, isSilent) {
    this.setSpeed(speed);
    this.setSilent(isSilent);
    this.#start = { at: performance.now(), from: this.position };
    this.#lastPosition = this.position + 1;
    // Played at its end, an element would start again. Why it could not play shows in its state.
    if (!this.hasRunOut) this.audio.play().catch(() => {});
  }

  stop() {
    if (!this.isStarted) return;
    this.audio.pause();
    this.#cued = this.position;
    this.#start = undefined;
  }

  /** @param {number} speed */
  setSpeed(speed) {
    if (this.audio.playbackRate === speed) return;
    this.audio.playbackRate = this.audio.defaultPlaybackRate = speed;
    // A delay cannot be worked out across a change of speed.
    if (this.#start) this.#start.from = Infinity;
  }

  /** @param {number} volume */
  setVolume(volume) {
    this.#volume = volume;
    this.setSilent(this.#isSilent);
  }

  /** @param {boolean} isSilent */
  setSilent(isSilent) {
    this.#isSilent = isSilent;
    this.audio.muted = isSilent && this.#isVolumeLocked;
    this.audio.volume = isSilent ? INAUDIBLE : this.#volume;
  }

  /** An iPhone lets a script start an element only if a press has started it before. */
  unlock() {
    if (this.isStarted) return;
    this.audio.play().catch(() => {});
    this.audio.pause();
  }

  /** @param {number} position */
  #seek(position) {
    this.#cued = position;
    const { audio } = this;
    const seconds = (position - this.#t) / 1000;
    const isNear = 1000 * Math.abs(audio.currentTime - seconds) < SEEK_MS * audio.playbackRate;
    if (this.isLoaded && !isNear) audio.currentTime = seconds;
  }
}
