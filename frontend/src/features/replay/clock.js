/**
 * @import {Player} from "./player.js"
 * @import {Voice} from "./voice.js"
 */

// A page that was frozen must not jump ahead when it wakes.
const LONGEST_STEP_MS = 250;
const TICK_MS = 100;
// Sound is uploaded a segment at a time, so in a live replay it trails the updates by up to this much.
const VOICE_LAG_MS = 20_000;

/** Moves a player on: by the teacher's voice where there is one, and otherwise by the time that passes. */
export class Clock {
  isMuted = false;
  /** A live replay has caught up with the sound that has been uploaded. */
  awaitsLiveVoice = false;

  #player;
  #voice;
  #isHidden;
  /** @type {number | undefined} */ #lastTick;
  /** @type {ReturnType<typeof setTimeout> | undefined} */ #timer;
  #isTicking = false;
  #waitedForLiveVoice = 0;

  /**
   * @param {Player} player
   * @param {Voice} voice
   * @param {() => boolean} isHidden Whether the page is out of sight.
   */
  constructor(player, voice, isHidden) {
    this.#player = player;
    this.#voice = voice;
    this.#isHidden = isHidden;
  }

  /** Call this after any change, and for each frame. It also calls itself, since a hidden tab gets no frames. */
  tick = () => {
    if (this.#isTicking) return;
    const now = performance.now();
    const elapsed = Math.min(now - (this.#lastTick ?? now), LONGEST_STEP_MS);
    const [player, voice] = [this.#player, this.#voice];
    this.#isTicking = true;
    try {
      this.awaitsLiveVoice = false;
      if (voice.isInterrupted) player.pause();
      if (player.playing) this.#advance(elapsed);
      if (!player.playing) this.#rest();
    } finally {
      this.#isTicking = false;
    }
    this.#lastTick = player.playing ? now : undefined;
    clearTimeout(this.#timer);
    if (player.playing) this.#timer = setTimeout(this.tick, Math.ceil(Math.min(voice.dueIn, TICK_MS)));
  };

  /** Call this when the viewer has moved the player, so that the time before that is not added to the new place. */
  restart() {
    if (!this.#isTicking) this.#lastTick = undefined;
    this.tick();
  }

  #rest() {
    const { recording, roomTime, isSeeking } = this.#player;
    if (this.isMuted || isSeeking) this.#voice.stop();
    else this.#voice.rest(recording.soundtrack, roomTime);
  }

  /** @param {number} elapsed */
  #advance(elapsed) {
    const player = this.#player;
    const { recording, roomTime: place, speed } = player;
    const { soundtrack } = recording;
    const isHidden = this.#isHidden();
    const next = this.isMuted ? undefined : soundtrack.clipFrom(place);
    // The sound must not run ahead of updates that are still loading.
    if (next && soundtrack.clipAt(place) && !player.atEnd) {
      this.#waitedForLiveVoice = 0;
      const reached = this.#voice.play(soundtrack, { place, speed, elapsed });
      // Someone who only listens could not tell why it had stopped at a question.
      return player.playTo(recording.timeAt(reached), { passesQuestions: isHidden });
    }
    this.#rest();
    if (!next && this.#isLiveVoiceDue()) {
      this.#waitedForLiveVoice += elapsed;
      this.awaitsLiveVoice = true;
      return player.playTo(player.time);
    }
    const nextSound = next ? recording.timeAt(next.from) : Infinity;
    // A phone suspends a hidden page that falls silent, so a listener goes straight on to the next sound.
    if (!isHidden) player.playTo(Math.min(player.time + elapsed * speed, nextSound));
    else if (next) player.playTo(nextSound, { passesQuestions: true });
  }

  #isLiveVoiceDue() {
    const { recording, state, roomTime } = this.#player;
    const isRecording = recording.header?.live && !recording.isFinal && state?.display.voice === "on";
    const isRecent = recording.roomTimeAt(recording.duration) - roomTime < VOICE_LAG_MS;
    return Boolean(isRecording) && isRecent && !this.isMuted && this.#waitedForLiveVoice < VOICE_LAG_MS;
  }
}
