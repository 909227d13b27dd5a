// Measures a hall in which every student trains a lab of their own, beside the shared one.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "@playwright/test";
import { launchOptions } from "../tests/support/browser.js";
import { BINARY, Server } from "../tests/support/server.js";
import { spread } from "./spread.js";

const SECONDS = 8;

/** Joins as some more students, and returns the frames a second that each gets of its own lab and of the shared one. */
async function countFrames([code, students, seconds]) {
  const listen = async () => {
    const { token } = await (await fetch(`/api/rooms/${code}/join`, { method: "POST" })).json();
    const socket = new WebSocket(`ws://${location.host}/api/rooms/${code}/ws`);
    const frames = { own: 0, shared: 0 };
    socket.onopen = () => socket.send(JSON.stringify({ token }));
    await new Promise((resolve) => setTimeout(resolve, 1000));
    socket.onmessage = ({ data }) => {
      for (const line of data.trim().split("\n").map(JSON.parse)) {
        frames.own += (line.own?.frames ? 1 : 0) / seconds;
        frames.shared += (line.frames?.length ?? 0) / seconds;
      }
    };
    await new Promise((resolve) => setTimeout(resolve, 1000 * seconds));
    socket.close();
    return frames;
  };
  return Promise.all(Array.from({ length: students }, listen));
}

const browser = await chromium.launch(launchOptions);
for (const [students, count] of [
  [500, 24],
  [500, 1000],
  [2000, 24],
]) {
  const server = await new Server().start();
  const points = Array.from({ length: count }, (_, k) => [Math.sin(k), Math.cos(3 * k), k % 2]);
  const room = await server.room({ data: { points }, network: { hidden: [4] } });
  const args = ["rehearse", room.joinUrl, "--students", students - 10, "--points", 0, "--for", "1m"];
  const left = once(spawn(BINARY, args, { stdio: "ignore" }), "exit");
  try {
    while ((await room.state()).heads < students - 10) await sleep(100);
    // These runs are too long to end, so every lab takes all the time that it is given.
    await room.send({ type: "copyLab", epochs: 1_000_000 });
    await room.send({ type: "play" });
    const page = await browser.newPage();
    await page.goto(server.url);
    const counting = page.evaluate(countFrames, [room.code, 10, SECONDS]);
    const [answers, walls] = [[], []];
    const time = async (times, action) => {
      const start = performance.now();
      await action();
      times.push(performance.now() - start);
    };
    await sleep(1000);
    for (const end = performance.now() + 1000 * SECONDS; performance.now() < end; await sleep(10)) {
      await time(answers, () => room.send({ type: "configure", rate: 1 }));
      if (answers.length % 30 === 1)
        await time(walls, () => server.request("GET", `rooms/${room.code}/wall`, room.teacherToken));
    }
    const frames = await counting;
    const range = (kind) =>
      [Math.min, Math.max].map((end) => end(...frames.map((each) => each[kind])).toFixed(1)).join(" to ");
    console.log(
      `${students} labs of ${count} points: ${range("own")} frames a second, and the shared lab ${range("shared")}`,
    );
    console.log(`  teacher's command: ${spread(answers)}; the wall: ${spread(walls)}`);
    await room.send({ type: "end" });
    await left;
  } finally {
    await server.remove();
  }
}
await browser.close();
