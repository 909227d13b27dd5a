/**
 * @import {Playback} from "../../ui/app.js"
 * @import {EditedReplay} from "./edited-replay.js"
 */

/** Speech needs no more, and transcription tools work at this rate. */
const SAMPLES_PER_MS = 16;
const AT_ONCE = 6;
/** Neighbours overlap, and a codec's first moments are soft. */
const SOFT_START_MS = 100;

/**
 * Returns a replay's sound as one WAV file, whose times are the player's, so that captions made from it fit.
 * @param {Playback} playback
 * @param {EditedReplay} replay
 * @param {(share: number) => void} onProgress
 */
export async function soundFile(playback, replay, onProgress) {
  const { segments } = await replay.soundtrack();
  const context = new OfflineAudioContext(1, 1, 1000 * SAMPLES_PER_MS);
  const samples = new Int16Array(Math.ceil(playback.duration * SAMPLES_PER_MS));
  for (let first = 0; first < segments.length; first += AT_ONCE) {
    const sounds = await Promise.all(
      segments.slice(first, first + AT_ONCE).map((each) => replay.decode(each, context)),
    );
    sounds.forEach((sound, k) => {
      const [previous, segment] = [segments[first + k - 1], segments[first + k]];
      const overlap = previous ? previous.t + previous.length - segment.t : 0;
      const start = Math.round(playback.timeAt(segment.t) * SAMPLES_PER_MS);
      const heard = sound.getChannelData(0).subarray(0, segment.length * SAMPLES_PER_MS);
      for (let at = Math.min(Math.max(overlap, 0), SOFT_START_MS) * SAMPLES_PER_MS; at < heard.length; at++)
        samples[start + at] = 32_767 * Math.max(-1, Math.min(heard[at], 1));
    });
    onProgress((first + sounds.length) / segments.length);
  }
  return new Blob([...wavHeader(samples.byteLength), samples], { type: "audio/wav" });
}

/** @param {number} bytes Of one channel of 16-bit samples. */
function wavHeader(bytes) {
  const rate = 1000 * SAMPLES_PER_MS;
  const [uncompressed, channels, bytesPerSample] = [1, 1, 2];
  return [
    ...["RIFF", Uint32Array.of(36 + bytes), "WAVE"],
    ...[
      "fmt ",
      Uint32Array.of(16),
      Uint16Array.of(uncompressed, channels),
      Uint32Array.of(rate, rate * bytesPerSample),
    ],
    Uint16Array.of(bytesPerSample, 8 * bytesPerSample),
    ...["data", Uint32Array.of(bytes)],
  ];
}
