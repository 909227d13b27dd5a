// Measures a console while a full hall of simulated students adds points during training.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { chromium } from "@playwright/test";
import { DEVICES, launchOptions } from "../tests/support/browser.js";
import { BINARY, Server } from "../tests/support/server.js";
import { frameGaps, spread } from "./spread.js";

const STUDENTS = Number(process.argv[2] ?? 1000);
const SECONDS = 8;

/** Linux alone tells this, in hundredths of a second. */
function cpuSeconds(pid) {
  if (process.platform !== "linux") return Number.NaN;
  const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(" ");
  return (Number(fields[13]) + Number(fields[14])) / 100;
}

const server = await new Server().start();
const browser = await chromium.launch(launchOptions);
try {
  const room = await server.room("xor");
  const page = await browser.newPage(DEVICES.laptop);
  await page.goto(room.teacherUrl);
  await room.send({ type: "play" });
  const args = ["rehearse", room.joinUrl, "--students", STUDENTS, "--points", 2, "--for", "1m"];
  const rehearsal = spawn(BINARY, args, { stdio: ["ignore", "pipe", "inherit"] });
  const [said, left] = [rehearsal.stdout.toArray(), once(rehearsal, "exit")];
  await page.getByText(`${STUDENTS} students`).waitFor();

  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable");
  const pageSeconds = async () =>
    (await session.send("Performance.getMetrics")).metrics.find(({ name }) => name === "ThreadTime").value;
  const [cpuBefore, pageBefore] = [cpuSeconds(server.process.pid), await pageSeconds()];
  const gaps = await page.evaluate(frameGaps, SECONDS);
  const cpu = (cpuSeconds(server.process.pid) - cpuBefore) / SECONDS;
  const drawing = (1000 * ((await pageSeconds()) - pageBefore)) / gaps.length;
  const answers = [];
  for (let k = 0; k < 200; k++) {
    const start = performance.now();
    await room.send({ type: "configure", rate: 1 });
    answers.push(performance.now() - start);
  }
  await room.send({ type: "end" });
  await left;

  console.log(`console: ${(gaps.length / SECONDS).toFixed(0)} frames a second, ${spread(gaps)} apart`);
  console.log(`console's own work: ${drawing.toFixed(1)} ms of CPU a frame`);
  console.log(`teacher's command, answered from disk: ${spread(answers)}`);
  console.log(`server: ${(100 * cpu).toFixed(0)}% of one core`);
  console.log((await said).join("").trim().split("\n").pop());
} finally {
  await browser.close();
  await server.remove();
}
