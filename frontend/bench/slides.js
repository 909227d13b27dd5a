// Measures a PDF's way to the hall: its conversion beside a live room, and then each change of slide.
import { mkdtempDisposableSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as wait } from "node:timers/promises";
import { chromium } from "@playwright/test";
import { DEVICES, launchOptions } from "../tests/support/browser.js";
import { HOST_KEY, Server } from "../tests/support/server.js";
import { spread } from "./spread.js";

const [PAGES, PHONES, CHANGES, ROUNDS] = [60, 300, 20, 3];

/** Each page has a heading, a list and a chart, and every fifth a noisy picture that stands for a photograph. */
async function printDeck(browser) {
  const slide = (k) => {
    const curve = Array.from({ length: 50 }, (_, x) => `${10 * x},${200 + 150 * Math.sin((x * k) / 40)}`);
    const photo = `<filter id="f${k}"><feTurbulence baseFrequency="0.03" numOctaves="4" seed="${k}"/></filter><rect width="500" height="400" filter="url(#f${k})"/>`;
    return `<section><h1>Step ${k} downhill</h1><ul>${`<li>The cost falls by ${k} parts in a hundred</li>`.repeat(4)}</ul>
      <svg width="500" height="400">${k % 5 === 0 ? photo : ""}<polyline points="${curve.join(" ")}" fill="none" stroke="teal" stroke-width="4"/></svg></section>`;
  };
  const page = await browser.newPage();
  await page.setContent(`<style>body { margin: 0; font: 28px sans-serif } section { height: 720px; break-after: page } ul { float: left }
    h1 { margin: 0; padding: 30px; background: linear-gradient(90deg, navy, teal); color: white }</style>
    ${Array.from({ length: PAGES }, (_, k) => slide(k + 1)).join("")}`);
  const pdf = await page.pdf({ width: 1280, height: 720, printBackground: true, pageRanges: `1-${PAGES}` });
  await page.close();
  return pdf;
}

/** Returns how long a room took to answer each command, until the work ended. */
async function answersDuring(room, work) {
  const times = [];
  let isDone = false;
  const end = work.finally(() => (isDone = true));
  while (!isDone) {
    const start = performance.now();
    await room.send({ type: "configure", rate: 1 });
    times.push(performance.now() - start);
    await wait(20);
  }
  await end;
  return times;
}

async function convert(server, pdf) {
  const start = performance.now();
  const headers = { Authorization: `Bearer ${HOST_KEY}` };
  const { id, error } = await (await fetch(`${server.url}/api/lessons`, { method: "POST", headers, body: pdf })).json();
  if (error) throw new Error(error.message);
  return { id, time: performance.now() - start };
}

const browser = await chromium.launch(launchOptions);
try {
  const pdf = await printDeck(browser);
  const [first, later, quiet, busy, drawn, served, sizes] = [[], [], [], [], [], [], []];
  for (let round = 1; round <= ROUNDS; round++) {
    // An empty cache makes the first PDF compile PDFium.
    using cache = mkdtempDisposableSync(join(tmpdir(), "chalknet-"));
    process.env.XDG_CACHE_HOME = cache.path;
    await using server = await new Server().start();
    const live = await server.room("xor");
    await live.send({ type: "play" });
    quiet.push(...(await answersDuring(live, wait(3000))));
    let lesson;
    for (const times of [first, later]) {
      const conversion = convert(server, pdf);
      busy.push(...(await answersDuring(live, conversion)));
      lesson = await conversion;
      times.push(lesson.time);
    }
    if (round < ROUNDS) continue;

    await live.send({ type: "pause" });
    const room = await server.room(undefined, lesson.id);
    const phone = await browser.newPage(DEVICES.phone);
    await phone.goto(room.joinUrl);
    await phone.locator("#lost").waitFor();
    await phone.evaluate(() => document.addEventListener("load", () => window.loaded?.(Date.now()), true));
    for (let scene = 1; scene <= CHANGES; scene++) {
      const waiting = await phone.evaluateHandle(() => ({ time: new Promise((resolve) => (window.loaded = resolve)) }));
      const start = Date.now();
      await room.send({ type: "next" });
      drawn.push((await waiting.evaluate(({ time }) => time)) - start);
      const address = await phone.locator("#slide img").evaluate(({ src }) => src);
      const asked = performance.now();
      const pictures = await Promise.all(Array.from({ length: PHONES }, async () => (await fetch(address)).bytes()));
      served.push(performance.now() - asked);
      sizes.push(pictures[0].length);
    }
  }
  console.log(`${PAGES} pages, the first PDF ever: ${spread(first)}`);
  console.log(`${PAGES} pages, a later one: ${spread(later)}`);
  console.log(`a live room's answers, before: ${spread(quiet)}; meanwhile: ${spread(busy)}`);
  console.log(`from Next until a phone has the page: ${spread(drawn)}`);
  console.log(`that page to ${PHONES} more phones: ${spread(served)}; the largest is ${Math.max(...sizes)} bytes`);
} finally {
  await browser.close();
}
