// Measures upload, download and the player on a generated 90-minute lecture: silent, with a voice, and ten end to end.
// It then measures how well sound and picture keep step. Arguments choose among "silent", "voice", "long" and "sync".
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "@playwright/test";
import { DEVICES, launchOptions } from "../tests/support/browser.js";
import { HOST_KEY, Server } from "../tests/support/server.js";
import { addEar, encodeSweep, follow, median, SWEEP, sweptRecording, webm } from "../tests/support/sweep.js";
import { megabytes, peakMemory } from "./memory.js";
import { spread } from "./spread.js";

// These are the microphone's.
const SEGMENT_MS = 8000;
const OVERLAP_MS = 500;
const OPENINGS = 3;

async function timed(action) {
  const start = performance.now();
  return [await action(), `${((performance.now() - start) / 1000).toFixed(2)} s`];
}

/** Counts the bytes as they travel, which fetch would hide. */
async function compressedSize(url) {
  const response = await new Promise((resolve) => get(url, { headers: { "Accept-Encoding": "gzip" } }, resolve));
  return response.reduce((size, chunk) => size + chunk.length, 0);
}

/** Times each seek until its state is ready, and until the end of the frame that draws it. */
async function seekAbout() {
  const slider = document.querySelector("#position");
  const [ready, drawn] = [[], []];
  for (let k = 1; k <= 200; k++) {
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve, 20)));
    const start = performance.now();
    slider.value = ((k * 0.618034) % 1) * slider.max;
    slider.dispatchEvent(new Event("input"));
    ready.push(performance.now() - start);
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    drawn.push(performance.now() - start);
  }
  return { ready, drawn };
}

/** Times each seek during play, until the picture has been drawn and the sound at the new place is under way. */
async function seekWhileListening() {
  const slider = document.querySelector("#position");
  const times = [];
  for (let k = 1; k <= 25; k++) {
    const start = performance.now();
    slider.value = ((k * 0.618034) % 1) * slider.max;
    const [place, seqBefore] = [slider.valueAsNumber, Number(document.body.dataset.seq)];
    slider.dispatchEvent(new Event("input"));
    let drawn;
    // Where there is sound, only its playing moves the slider on.
    do {
      await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
      if (Math.abs(document.body.dataset.seq - seqBefore) > 100) drawn ??= performance.now() - start;
    } while ((slider.valueAsNumber <= place || !drawn) && performance.now() - start < 5000);
    times.push(Math.max(performance.now() - start - (slider.valueAsNumber - place), drawn ?? Infinity));
  }
  return times;
}

/** Runs in a page before its scripts. It presses Play at the first picture, and notes when that and the first sound come. */
function noteOpening(plays) {
  const note = () => {
    if (!window.firstPicture && plays) setTimeout(() => document.querySelector("#play").click());
    window.firstPicture ??= performance.now();
  };
  new MutationObserver(note).observe(document, { subtree: true, attributeFilter: ["data-ready"] });
  window.Audio = class extends Audio {
    constructor() {
      super();
      this.addEventListener("playing", () => (window.firstSound ??= performance.now()));
    }
  };
}

async function upload(server, body) {
  const headers = { Authorization: `Bearer ${HOST_KEY}` };
  const links = await (await fetch(`${server.url}/api/recordings`, { method: "POST", headers, body })).json();
  if (links.error) throw new Error(links.error.message);
  return links;
}

/** Returns the address of a recording's saved page, and its size. */
async function savePage(server, { recordingUrl }) {
  const [path, page] = [join(server.data, "saved.html"), await (await fetch(`${recordingUrl}/html`)).bytes()];
  writeFileSync(path, page);
  return [pathToFileURL(path).href, page.length];
}

/** Returns the lines that give a 90-minute lecture a voice from end to end. */
async function voiceLines(page) {
  const spanOf = (_, k) => ({ t: k * SEGMENT_MS, length: SEGMENT_MS + OVERLAP_MS });
  const period = await encodeSweep(page, Array.from({ length: SWEEP.periodMs / SEGMENT_MS }, spanOf));
  const data = period.map((packets) => webm(packets).toString("base64"));
  const spans = Array.from({ length: (90 * 60_000) / SEGMENT_MS }, spanOf);
  return spans
    .map((span, k) => `${JSON.stringify({ sound: `${k}.webm`, ...span, data: data[k % data.length] })}\n`)
    .join("");
}

async function timePlayer({ browser, server }, { name, address, lastSeq, hasVoice }) {
  const [pictures, sounds] = [[], []];
  let page;
  for (let k = 0; k < OPENINGS; k++) {
    await page?.close();
    page = await browser.newPage(DEVICES.laptop);
    await page.goto(server.url); // the browser's own start is not the player's
    await page.addInitScript(noteOpening, hasVoice);
    await page.goto(address, { waitUntil: "commit" });
    pictures.push(await (await page.waitForFunction(() => window.firstPicture)).jsonValue());
    if (hasVoice) sounds.push(await (await page.waitForFunction(() => window.firstSound)).jsonValue());
  }
  if (hasVoice) await page.keyboard.press("k");
  const [, rest] = await timed(() =>
    page.keyboard.press("End").then(() => page.waitForSelector(`[data-seq="${lastSeq}"]`, { timeout: 120_000 })),
  );
  const sound = hasVoice ? `, first sound ${median(sounds).toFixed(0)} ms` : "";
  console.log(`  ${name}: first picture ${median(pictures).toFixed(0)} ms${sound}, the rest ${rest} later`);
  if (hasVoice) {
    await page.keyboard.press("k");
    console.log(`    seek until heard and drawn: ${spread(await page.evaluate(seekWhileListening))}`);
  } else {
    const { ready, drawn } = await page.evaluate(seekAbout);
    console.log(`    seek: ${spread(ready)}; until drawn: ${spread(drawn)}`);
  }
  await page.close();
}

async function timeLecture(setting, { lectures, hasVoice }) {
  const { server, blank } = setting;
  const generator = fileURLToPath(new URL("lecture", import.meta.url));
  const updates = execFileSync("go", ["run", generator, lectures], { maxBuffer: 1 << 28, encoding: "utf8" });
  const { lastSeq } = JSON.parse(updates.slice(0, updates.indexOf("\n")));
  const body = hasVoice ? updates.replace(/"version":\d/, '"version":3') + (await voiceLines(blank)) : updates;
  const [links, uploading] = await timed(() => upload(server, body));
  const [size, download] = await timed(() => compressedSize(links.recordingUrl));
  console.log(`${90 * lectures} minutes: ${lastSeq} updates, ${megabytes(body.length)}, ${megabytes(size)} compressed`);
  console.log(`  upload ${uploading}, download ${download}, server's peak memory ${peakMemory(server.process)}`);
  await timePlayer(setting, { name: "served", address: links.replayUrl, lastSeq, hasVoice });
  if (!hasVoice) return;
  const [address, bytes] = await savePage(server, links);
  await timePlayer(setting, { name: `from disk, ${megabytes(bytes)}`, address, lastSeq, hasVoice });
}

/** Returns by how many real ms the sound slips at each join, from the frames on either side of it. */
function slipsAt(joins, frames, speed) {
  const offsetNear = (time) => {
    const near = frames.filter(({ heard }) => Math.abs(heard - time) < 200 * speed);
    return median(near.map(({ heard, at }) => heard / speed - at));
  };
  return joins.map((time) => offsetNear(time + 350 * speed) - offsetNear(time - 350 * speed));
}

async function timeSync({ browser, server, blank }) {
  const [, snapshot] = await (await server.room("xor")).recording();
  const plan = { snapshot: JSON.parse(snapshot), length: SWEEP.periodMs, segmentMs: 2000 };
  const links = await upload(server, await sweptRecording(blank, plan));
  const [saved] = await savePage(server, links);
  for (const [name, address, speeds] of [
    ["served", links.replayUrl, [0.5, 1, 2, 4, 16]],
    ["from disk", saved, [1, 2, 16]],
  ]) {
    const page = await browser.newPage(DEVICES.laptop);
    await page.addInitScript(addEar, SWEEP);
    await page.goto(address);
    await page.locator("#time", { hasText: "0:32" }).waitFor();
    console.log(`Sound against picture, ${name}, after a seek:`);
    for (const speed of speeds) {
      const [from, until] = [1100, Math.min(1100 + 4000 * speed, 30_000)];
      await page.getByLabel("Speed").selectOption(String(speed));
      await page.locator("#position").fill(String(from));
      await page.keyboard.press("k");
      const frames = await follow(page, { speed, until });
      await page.keyboard.press("k");
      // The ear's first frames hold the silence before the sound.
      const steady = frames.filter(({ at }) => at > frames[0].at + 400);
      const joins = [2100, 4100, 6100, 8100].filter((time) => speed <= 2 && time + 400 * speed < until);
      const slips = slipsAt(joins, frames, speed).map((slip) => slip.toFixed(0));
      const gap = Math.max(...steady.map(({ silence }) => silence)).toFixed(0);
      console.log(
        `  ${speed}×: ${spread(steady.map(({ lag }) => Math.abs(lag)))}; longest gap ${gap} ms; slips [${slips}] ms`,
      );
    }
    await page.close();
  }
}

const PARTS = {
  silent: (setting) => timeLecture(setting, { lectures: 1 }),
  voice: (setting) => timeLecture(setting, { lectures: 1, hasVoice: true }),
  long: (setting) => timeLecture(setting, { lectures: 10 }),
  sync: timeSync,
};
for (const part of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS)) {
  await using server = await new Server().start();
  const args = [...launchOptions.args, "--autoplay-policy=no-user-gesture-required"];
  await using browser = await chromium.launch({ ...launchOptions, args });
  const blank = await browser.newPage();
  await blank.goto(server.url);
  await PARTS[part]({ server, browser, blank });
}
