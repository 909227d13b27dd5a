/** @import {Key} from "../../model/text.js" */
import { Refused } from "../../link/api.js";
import { t } from "../../model/text.js";

/** A live microphone in a quiet room is well above this, which is −80 dB. */
const DEAD_PEAK = 1e-4;
const METER_RANGE_DB = 60;
/** The meter sinks by no more than this at each look, so that the eye can follow it. */
const METER_FALL = 0.12;
/** One that has never made a sound is suspect sooner than one whose speaker has paused. */
const [FIRST_SILENCE_MS, LATER_SILENCE_MS] = [5000, 30_000];

/** @type {Record<string, Key>} By the name of the browser's error. */
const ADVICE = {
  NotAllowedError: "voice.refused",
  SecurityError: "voice.refused",
  NotFoundError: "voice.noMicrophone",
  OverconstrainedError: "voice.noMicrophone",
  NotSupportedError: "voice.noFormat",
};

/** @param {string} message */
const problem = (message) => new Refused({ code: "forbidden", message });

/** An open microphone, with its level. */
export class Microphone {
  #context = new AudioContext();
  #analyser = new AnalyserNode(this.#context, { fftSize: 4096 });
  #samples = new Float32Array(this.#analyser.fftSize);
  #source;
  #track;
  #silentAt = performance.now() + FIRST_SILENCE_MS;
  /** From 0 to 1, as of the last call of listen. */
  level = 0;

  /**
   * Opens the preferred microphone, or else the usual one. It throws Refused, which says what to do.
   * @param {string} [preferredId]
   * @returns {Promise<Microphone>}
   */
  static async open(preferredId) {
    if (!isSecureContext) throw problem(t("voice.notSecure", { address: `http://localhost:${location.port || 80}` }));
    if (!navigator.mediaDevices) throw problem(t("voice.noFormat"));
    // The page plays nothing, so there is no echo to cancel, and trying would only delay and dull the voice.
    const deviceId = preferredId ? { exact: preferredId } : undefined;
    const audio = { deviceId, channelCount: 1, echoCancellation: false, noiseSuppression: true, autoGainControl: true };
    try {
      return new Microphone(await navigator.mediaDevices.getUserMedia({ audio }));
    } catch (error) {
      const advice = ADVICE[/** @type {Error} */ (error).name] ?? "voice.busy";
      if (preferredId && advice !== "voice.refused") return Microphone.open();
      throw problem(t(advice));
    }
  }

  /** Lists those that can be chosen. A browser names them only while one is open. */
  static async list() {
    const devices = await navigator.mediaDevices.enumerateDevices();
    return devices.filter(({ kind, label }) => kind === "audioinput" && label);
  }

  /** @param {MediaStream} stream */
  constructor(stream) {
    this.stream = stream;
    [this.#track] = stream.getAudioTracks();
    this.name = this.#track.label;
    this.id = this.#track.getSettings().deviceId;
    this.#source = this.#context.createMediaStreamSource(stream);
    this.#source.connect(this.#analyser);
  }

  get isUnplugged() {
    return this.#track.readyState === "ended";
  }

  get isSilent() {
    return performance.now() > this.#silentAt;
  }

  /** @param {boolean} isMuted */
  setMuted(isMuted) {
    this.#track.enabled = !isMuted;
  }

  /** Measures the last tenth of a second. */
  listen() {
    this.#analyser.getFloatTimeDomainData(this.#samples);
    const peak = this.#samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
    this.level = Math.min(Math.max(1 + (20 * Math.log10(peak)) / METER_RANGE_DB, this.level - METER_FALL, 0), 1);
    // A browser may hold the meter back until the page is touched, though the recording runs.
    if (this.#context.state === "suspended") void this.#context.resume();
    const isDeaf = !this.#track.enabled || this.#context.state !== "running";
    const patience = peak > DEAD_PEAK ? LATER_SILENCE_MS : isDeaf ? FIRST_SILENCE_MS : undefined;
    if (patience) this.#silentAt = Math.max(this.#silentAt, performance.now() + patience);
  }

  close() {
    this.#track.stop();
    this.#source.disconnect();
    void this.#context.close();
  }
}
