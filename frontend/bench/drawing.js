// Measures a phone's drawing of 1,500 points during training, with its processor throttled four times.
// Usage: node bench/drawing.js [ROUNDS]
import { chromium } from "@playwright/test";
import { DEVICES, launchOptions } from "../tests/support/browser.js";
import { Server } from "../tests/support/server.js";
import { spread } from "./spread.js";

const ROUNDS = Number(process.argv[2] ?? 5);
const SECONDS = 6;
const NETWORKS = {
  "2-4-1": { hidden: [4] },
  "7-8×6-1": { features: ["x1", "x2", "x1^2", "x2^2", "x1*x2", "sin(x1)", "sin(x2)"], hidden: Array(6).fill(8) },
};

/**
 * Runs in a page, and notes its frames from the first after it has the news of a run. A frame has moved the boundary if it
 * painted the boundary's canvas at some level of detail, which the plot does only for new weights or a new level.
 */
function watchFrames(seconds) {
  const plot = document.querySelector("#plot");
  const boundary = document.querySelector("#field").getContext("2d");
  const frames = [];
  let [frame, start] = [{}, undefined];
  for (const name of ["putImageData", "clearRect"]) {
    const original = CanvasRenderingContext2D.prototype[name];
    CanvasRenderingContext2D.prototype[name] = function (...values) {
      if (this === boundary) frame.isPainted = true;
      return original.apply(this, values);
    };
  }
  // The page acts on the news in its next frame.
  const { parse } = JSON;
  let isHeard = false;
  JSON.parse = (text) => {
    isHeard ||= text.includes('"running":true');
    return parse(text);
  };
  let [level, before] = [plot.dataset.detail];
  new MutationObserver(() => (frame.level = level = plot.dataset.detail)).observe(plot, { attributes: true });
  window.watched = new Promise((resolve) => {
    requestAnimationFrame(function note(time) {
      if (start)
        frames.push({
          at: frame.time - start,
          hasMoved: frame.isPainted && frame.level && frame.level === before,
          level: frame.level,
        });
      [before, frame] = [level, { time, level }];
      if (isHeard) start ??= time;
      if (time - start >= 1000 * seconds) resolve(frames);
      else requestAnimationFrame(note);
    });
  });
}

async function round(server, browser, network) {
  const data = { generate: { shape: "xor", count: 1500, noise: 10 } };
  const room = await server.room({ data, network, training: { rate: 0.3 } });
  const page = await browser.newPage(DEVICES.phone);
  await page.goto(room.joinUrl);
  await page.waitForSelector("[data-map]");
  await page.evaluate(watchFrames, 1 + SECONDS);
  await (await page.context().newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate: 4 });
  await room.send({ type: "play" });
  const frames = await page.evaluate(() => window.watched);
  await room.send({ type: "end" });
  await page.close();
  return frames;
}

/** Describes one stretch of time in all the rounds. */
function describe(rounds, from, seconds) {
  const stretches = rounds.map((frames) =>
    frames.filter(({ at }) => at >= 1000 * from && at < 1000 * (from + seconds)),
  );
  const moved = stretches.map((frames) => frames.filter(({ hasMoved }) => hasMoved));
  const rateOf = (lists) => {
    const rates = lists.map(({ length }) => (length / seconds).toFixed(1)).toSorted((a, b) => a - b);
    return `${rates[rates.length >> 1]} (${rates[0]} to ${rates.at(-1)})`;
  };
  const all = moved.flat();
  const levels = Object.entries(Object.groupBy(all, ({ level }) => level)).map(
    ([level, { length }]) => `${Math.round((100 * length) / all.length)}% at level ${level}`,
  );
  const gaps = moved.flatMap((frames) => frames.slice(1).map(({ at }, k) => at - frames[k].at));
  return `${rateOf(moved)} frames a second move the boundary, of ${rateOf(stretches)}; ${levels.join(", ")}; ${spread(gaps)} apart`;
}

await using server = await new Server().start();
await using browser = await chromium.launch(launchOptions);
for (const [name, network] of Object.entries(NETWORKS)) {
  const rounds = [];
  while (rounds.length < ROUNDS) rounds.push(await round(server, browser, network));
  console.log(`${name}, the first second: ${describe(rounds, 0, 1)}`);
  console.log(`${name}, the next ${SECONDS}: ${describe(rounds, 1, SECONDS)}`);
}
