import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { launchOptions } from "./browser.js";

const RATE = 16_000;
/** The gaps between beeps differ, so that sound which is out by a whole beep does not look right. */
const GAPS_MS = [400, 900, 550, 1250, 700];

function beeps() {
  const samples = new Int16Array((RATE / 1000) * GAPS_MS.reduce((sum, gap) => sum + gap));
  let start = 0;
  for (const gap of GAPS_MS) {
    for (let k = 0; k < 0.08 * RATE; k++) samples[start + k] = 16_000 * Math.sin((2 * Math.PI * 880 * k) / RATE);
    start += (RATE / 1000) * gap;
  }
  const word = (value) => Buffer.from(Uint32Array.of(value).buffer);
  const format = [16, 0x10001, RATE, 2 * RATE, 0x100002].map(word); // PCM, mono, 16 bits
  const size = samples.byteLength;
  const parts = ["RIFF", word(36 + size), "WAVEfmt ", ...format, "data", word(size), samples.buffer];
  return Buffer.concat(parts.map((part) => Buffer.from(part)));
}

/** Returns options that give Chromium a microphone which beeps, and which every page may use. */
export function withFakeMicrophone() {
  const folder = mkdtempSync(join(tmpdir(), "microphone-"));
  process.once("exit", () => rmSync(folder, { recursive: true }));
  const file = join(folder, "beeps.wav");
  writeFileSync(file, beeps());
  const flags = ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"];
  return { ...launchOptions, args: [...launchOptions.args, ...flags, `--use-file-for-fake-audio-capture=${file}`] };
}

/** Calls back as each beep reaches the page, by a path that shares nothing with the recorder. */
export async function onEachBeep(page, heard) {
  await page.exposeFunction("heardBeep", heard);
  await page.addInitScript(() => {
    const listen = async (track) => {
      let quietFor = 0;
      for await (const chunk of new MediaStreamTrackProcessor({ track, maxBufferSize: 100 }).readable) {
        const samples = new Float32Array(chunk.numberOfFrames);
        chunk.copyTo(samples, { planeIndex: 0, format: "f32-planar" });
        const isLoud = samples.some((sample) => sample > 0.05);
        if (isLoud && quietFor > 150_000) window.heardBeep();
        quietFor = isLoud ? 0 : quietFor + chunk.duration;
        chunk.close();
      }
    };
    const open = MediaDevices.prototype.getUserMedia;
    MediaDevices.prototype.getUserMedia = async function (constraints) {
      const stream = await open.call(this, constraints);
      void listen(stream.getAudioTracks()[0]);
      return stream;
    };
  });
}

/** Returns a room's stored segments, each with its true `duration` and the room's time of its `beeps`. The page decodes them. */
export function storedSound(page, recordingUrl) {
  return page.evaluate(async (url) => {
    const { segments } = await (await fetch(`${url}/sound`)).json();
    const decode = async (segment) => {
      const bytes = await (await fetch(`${url}/sound/${segment.name}`)).arrayBuffer();
      const size = bytes.byteLength;
      const sound = await new OfflineAudioContext(1, 1, 16_000).decodeAudioData(bytes);
      const beeps = [];
      let lastLoud = 0;
      for (const [k, sample] of sound.getChannelData(0).entries()) {
        if (sample <= 0.05) continue;
        if (k - lastLoud > 16 * 150) beeps.push(segment.t + k / 16);
        lastLoud = k;
      }
      return { ...segment, size, duration: 1000 * sound.duration, beeps };
    };
    return Promise.all(segments.map(decode));
  }, recordingUrl);
}
