/** Records a stream of sound as a whole file, in a format that this browser has shown that it can play. */
import { t } from "../model/text.js";
import { Refused } from "./api.js";
import { wait } from "./wait.js";

/** Opus comes first, since only it is clear at this rate, and every engine now plays it in WebM. Older Safaris record only AAC. */
const FORMATS = ["audio/webm;codecs=opus", "audio/mp4;codecs=mp4a.40.2", "audio/mp4", "audio/ogg;codecs=opus"];
/** Ninety minutes then take about 16 MB of a saved page, as base64, which leaves the updates room within 25 MB. */
const BITS_PER_SECOND = 16_000;
/** Firefox's WebM adds over 4 kbit/s of its own, where Chrome's adds one, and no API tells of that. */
const FIREFOX_BITS_PER_SECOND = 13_000;
const PULSE_MS = 1000;
const TRIAL_MS = 250;
const PATIENCE_MS = 3000;

/**
 * Starts recording at once. `stop` resolves with the file, which is empty if no sound came.
 * @param {MediaStream} stream
 * @param {string} format
 * @param {(soFar: Blob) => void} [onPulse] Called about once a second, even in a background tab, whose timers are held back.
 */
export function recordSound(stream, format, onPulse) {
  const audioBitsPerSecond = navigator.userAgent.includes("Firefox/") ? FIREFOX_BITS_PER_SECOND : BITS_PER_SECOND;
  const recorder = new MediaRecorder(stream, { mimeType: format, audioBitsPerSecond });
  /** @type {Blob[]} */
  const pieces = [];
  const soFar = () => new Blob(pieces, { type: format.split(";")[0] });
  recorder.addEventListener("dataavailable", ({ data }) => {
    pieces.push(data);
    if (recorder.state === "recording") onPulse?.(soFar());
  });
  /** @type {Promise<Blob>} */
  const file = new Promise((resolve) => recorder.addEventListener("stop", () => resolve(soFar())));
  recorder.start(PULSE_MS);
  return {
    stop() {
      if (recorder.state !== "inactive") recorder.stop();
      return file;
    },
  };
}

/** @type {string | undefined} */
let chosen;

/**
 * Returns the best format that survives a trial, since Safari has claimed one that it could not play back.
 * It throws Refused if there is none.
 * @param {MediaStream} [stream] What to record for the trial. Without it, that is a tone that nobody hears.
 */
export async function chooseFormat(stream) {
  if (chosen) return chosen;
  const tone = stream ? undefined : startTone();
  for (const format of FORMATS.filter((each) => globalThis.MediaRecorder?.isTypeSupported(each))) {
    if (await passesTrial(/** @type {MediaStream} */ (stream ?? tone?.stream), format).catch(() => false)) {
      chosen = format;
      break;
    }
  }
  void tone?.context.close();
  if (!chosen) throw new Refused({ code: "forbidden", message: t("voice.noFormat") });
  return chosen;
}

function startTone() {
  const context = new AudioContext();
  const [oscillator, output] = [context.createOscillator(), context.createMediaStreamDestination()];
  oscillator.connect(output);
  oscillator.start();
  return { context, stream: output.stream };
}

/**
 * @param {MediaStream} stream
 * @param {string} format
 */
async function passesTrial(stream, format) {
  // A microphone that is still waking gives nothing at first, so it gets a second, longer try.
  for (const length of [TRIAL_MS, PATIENCE_MS]) {
    const take = recordSound(stream, format);
    await wait(length);
    const file = await take.stop();
    if (await plays(file).catch(() => false)) return true;
  }
  return false;
}

/**
 * Decodes a file to learn its length in milliseconds, which a recorded one does not state.
 * @param {Blob} file
 */
export async function lengthOf(file) {
  return 1000 * (await new OfflineAudioContext(1, 1, 48_000).decodeAudioData(await file.arrayBuffer())).duration;
}

/** @param {Blob} file */
async function plays(file) {
  await lengthOf(file);
  const player = new Audio(URL.createObjectURL(file));
  const hasLoaded = await new Promise((resolve) => {
    player.onloadedmetadata = () => resolve(true);
    player.onerror = () => resolve(false);
    // A phone or a hidden tab may load nothing unasked, which says nothing against the file.
    setTimeout(resolve, PULSE_MS, true);
  });
  URL.revokeObjectURL(player.src);
  return hasLoaded;
}
