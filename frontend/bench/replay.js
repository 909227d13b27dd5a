// Measures upload, download and the player on a generated 90-minute lecture, and on ten of them.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { get } from "node:http";
import { fileURLToPath } from "node:url";
import { chromium } from "@playwright/test";
import { DEVICES, launchOptions } from "../tests/support/browser.js";
import { HOST_KEY, Server } from "../tests/support/server.js";
import { spread } from "./spread.js";

const megabytes = (bytes) => `${(bytes / 1e6).toFixed(1)} MB`;

async function timed(action) {
  const start = performance.now();
  return [await action(), `${((performance.now() - start) / 1000).toFixed(2)} s`];
}

/** Linux alone tells this. */
function peakMemory({ pid }) {
  return process.platform === "linux"
    ? megabytes(1024 * readFileSync(`/proc/${pid}/status`, "utf8").match(/VmHWM:\s*(\d+)/)[1])
    : "unknown";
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

for (const lectures of [1, 10]) {
  const generator = fileURLToPath(new URL("lecture", import.meta.url));
  const body = execFileSync("go", ["run", generator, lectures], { maxBuffer: 1 << 28 });
  const { lastSeq } = JSON.parse(body.subarray(0, body.indexOf("\n")));
  const server = await new Server().start();
  const browser = await chromium.launch(launchOptions);
  try {
    const headers = { Authorization: `Bearer ${HOST_KEY}` };
    const [links, upload] = await timed(async () =>
      (await fetch(`${server.url}/api/recordings`, { method: "POST", headers, body })).json(),
    );
    const [size, download] = await timed(() => compressedSize(links.recordingUrl));
    console.log(
      `${90 * lectures} minutes: ${lastSeq} updates, ${megabytes(body.length)}, ${megabytes(size)} compressed`,
    );
    console.log(`  upload ${upload}, download ${download}, server's peak memory ${peakMemory(server.process)}`);

    const page = await browser.newPage(DEVICES.laptop);
    await page.goto(server.url); // the browser's own start is not the player's
    await page.addInitScript(() => {
      const note = () => {
        window.firstPicture ??= performance.now();
      };
      new MutationObserver(note).observe(document, { subtree: true, attributeFilter: ["data-ready"] });
    });
    await page.goto(links.replayUrl);
    const first = `${((await (await page.waitForFunction(() => window.firstPicture)).jsonValue()) / 1000).toFixed(2)} s`;
    const [, rest] = await timed(() =>
      page.keyboard.press("End").then(() => page.waitForSelector(`[data-seq="${lastSeq}"]`, { timeout: 120_000 })),
    );
    console.log(`  first picture ${first}, the rest ${rest} later`);
    const { ready, drawn } = await page.evaluate(seekAbout);
    console.log(`  seek: ${spread(ready)}; until drawn: ${spread(drawn)}`);
  } finally {
    await browser.close();
    await server.remove();
  }
}
