/** A known signal for replays: a tone whose pitch tells the room's time, and an ear that reads that time back. */

export const SWEEP = { lowestHz: 400, hzPerMs: 0.1, periodMs: 32_000 };
const FRAME_MS = 60;

/**
 * Returns the sweep's Opus packets for each span, at the microphone's rate. The page must be a secure context.
 * @param {{t: number, length: number}[]} spans
 */
export function encodeSweep(page, spans) {
  const encode = async ({ spans, sweep: { lowestHz, hzPerMs, periodMs }, frameMs }) => {
    const format = { sampleRate: 48_000, numberOfChannels: 1 };
    const packetsOf = async ({ t, length }) => {
      const data = new Float32Array(48 * length).map((_, k) => {
        const ms = (t + k / 48) % periodMs;
        return 0.5 * Math.sin((2 * Math.PI * ms * (lowestHz + (hzPerMs * ms) / 2)) / 1000);
      });
      const packets = [];
      const output = (chunk) => {
        const bytes = new Uint8Array(chunk.byteLength);
        chunk.copyTo(bytes);
        packets.push(btoa(String.fromCharCode(...bytes)));
      };
      const encoder = new AudioEncoder({ output, error: reportError });
      const opus = { frameDuration: 1000 * frameMs };
      encoder.configure({ codec: "opus", ...format, bitrate: 16_000, bitrateMode: "constant", opus });
      encoder.encode(new AudioData({ format: "f32", ...format, numberOfFrames: data.length, timestamp: 0, data }));
      await encoder.flush();
      return packets;
    };
    return Promise.all(spans.map(packetsOf));
  };
  return page.evaluate(encode, { spans, sweep: SWEEP, frameMs: FRAME_MS });
}

/** Returns packets as a WebM file like a MediaRecorder's, which has no duration and no index. */
export function webm(packets) {
  const hex = (text) => Buffer.from(text, "hex");
  const digits = (value, count) => value.toString(16).padStart(count, "0");
  const element = (id, ...parts) => {
    const body = Buffer.concat(parts.map((part) => Buffer.from(part)));
    return Buffer.concat([hex(id + digits(0x4000 + body.length, 4)), body]);
  };
  const unsized = (id) => hex(`${id}01ffffffffffffff`);
  const opusHead = ["OpusHead", hex("0101000080bb0000000000")];
  const audio = element("e1", element("b5", hex("473b8000")), element("9f", [1]));
  const track = [element("d7", [1]), element("83", [2]), element("86", "A_OPUS"), element("63a2", ...opusHead), audio];
  return Buffer.concat([
    element("1a45dfa3", element("4282", "webm"), element("4287", [4]), element("4285", [2])),
    unsized("18538067"),
    element("1549a966", element("2ad7b1", hex("0f4240"))),
    element("1654ae6b", element("ae", ...track)),
    unsized("1f43b675"),
    element("e7", [0]),
    ...packets.map((packet, k) => element("a3", hex(`81${digits(k * FRAME_MS, 4)}80`), Buffer.from(packet, "base64"))),
  ]);
}

export const UPDATE_MS = 40;

/**
 * Returns a recording file in which the teacher's pointer moves at every UPDATE_MS, under the sweep.
 * @param {{snapshot: object, length: number, segmentMs: number, captions?: object[]}} plan
 */
export async function sweptRecording(page, { snapshot, length, segmentMs, captions = [] }) {
  const spans = Array.from({ length: length / segmentMs }, (_, k) => ({ t: k * segmentMs, length: segmentMs + 500 }));
  const files = (await encodeSweep(page, spans)).map(webm);
  const updates = Array.from({ length: length / UPDATE_MS }, (_, k) => ({
    ...(k ? { display: { pointer: { onPlot: true, x1: (k % 100) / 100, x2: 0.5 } } } : snapshot),
    seq: k + 1,
    t: k * UPDATE_MS,
  }));
  const lines = [
    { format: "chalknet-recording", version: 3, title: "A sweep", started: new Date(0), lastSeq: updates.length },
    { segments: [], cuts: [], captions },
    ...updates,
    ...spans.map((span, k) => ({ sound: `${k}.webm`, ...span, data: files[k].toString("base64") })),
  ];
  return lines.map((line) => `${JSON.stringify(line)}\n`).join("");
}

/** Runs in a page before its scripts, and gives it `hear()`, which tells what its audio elements are putting out. */
export function addEar({ lowestHz, hzPerMs }) {
  const context = new AudioContext({ latencyHint: "playback" });
  const pitch = new AnalyserNode(context, { fftSize: 2048, smoothingTimeConstant: 0 });
  const wave = new AnalyserNode(context, { fftSize: 16_384 });
  pitch.connect(wave).connect(context.destination);
  window.Audio = class extends Audio {
    constructor() {
      super();
      context.createMediaElementSource(this).connect(pitch);
    }
  };
  for (const type of ["click", "keydown"]) addEventListener(type, () => context.resume(), { capture: true });
  const [levels, samples] = [new Float32Array(pitch.frequencyBinCount), new Float32Array(wave.fftSize)];
  window.hear = (speed) => {
    pitch.getFloatFrequencyData(levels);
    const at = 1000 * context.currentTime;
    const peak = levels.indexOf(Math.max(...levels));
    const [below, top, above] = levels.subarray(peak - 1, peak + 2);
    const hz = ((peak + (below - above) / (2 * (below - 2 * top + above))) * context.sampleRate) / pitch.fftSize;
    const halfWindow = (500 * pitch.fftSize) / context.sampleRate;
    wave.getFloatTimeDomainData(samples);
    let [run, longest] = [0, 0];
    for (const sample of samples) {
      run = Math.abs(sample) < 0.01 ? run + 1 : 0;
      longest = Math.max(longest, run);
    }
    const heard = top > -40 ? (hz - lowestHz) / hzPerMs + halfWindow * speed : undefined;
    return { at, heard, silence: (1000 * longest) / context.sampleRate };
  };
}

/**
 * Listens and watches until the picture reaches a room's time. Each frame with sound gives what is heard
 * and seen, as the room's time, and `lag`, the real ms by which the picture is behind the sound.
 */
export function follow(page, { speed, until }) {
  const sample = async ({ speed, until, updateMs }) => {
    const frames = [];
    const deadline = performance.now() + 40_000;
    for (let seen = 0; seen < until && performance.now() < deadline;) {
      await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
      seen = (document.body.dataset.seq - 1) * updateMs;
      const sound = window.hear(speed);
      if (sound.heard !== undefined) frames.push({ ...sound, seen, lag: (sound.heard - seen) / speed });
    }
    return frames;
  };
  return page.evaluate(sample, { speed, until, updateMs: UPDATE_MS });
}

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
