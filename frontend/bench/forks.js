// Fills a server with forks of one recording, each with its socket open, and times what their students do.
import { randomUUID } from "node:crypto";
import { Server } from "../tests/support/server.js";
import { peakMemory } from "./memory.js";
import { spread } from "./spread.js";
import { listen } from "./students.js";

const FORKS = 1000;
const AT_ONCE = 50;
const TRAINING = 300;

async function timed(action) {
  const start = performance.now();
  await action();
  return performance.now() - start;
}

await using server = await new Server().start();
const room = await server.room("xor");
const forksPath = `recordings/${room.recordingUrl.split("/").pop()}/forks`;
console.log(`Before: peak memory ${peakMemory(server.process)}`);

const forks = [];
async function fork() {
  const { code, token } = await server.request("POST", forksPath, "", { scene: "xor" });
  const next = await listen(server, { code }, token);
  const send = (command) => server.request("POST", `rooms/${code}/commands`, token, { ...command, id: randomUUID() });
  forks.push({ next, send });
}
const opening = [];
while (forks.length < FORKS) opening.push(...(await Promise.all(Array.from({ length: AT_ONCE }, () => timed(fork)))));
console.log(`${FORKS} forks, opened ${AT_ONCE} at once: ${spread(opening)}; peak memory ${peakMemory(server.process)}`);

const train = ({ next, send }) =>
  Promise.all([next(/"run":\{(?![^}]*"running":true)/), send({ type: "train", epochs: 200 })]);
console.log(`200 epochs in one alone: ${(await timed(() => train(forks[0]))).toFixed(0)} ms`);
const runs = Promise.all(forks.slice(1, TRAINING + 1).map((each) => timed(() => train(each))));
const taps = [];
for (const { send } of forks.slice(-30)) taps.push(await timed(() => send({ type: "addPoint", x1: 0, x2: 0, y: 1 })));
console.log(`200 epochs in ${TRAINING} at once: ${spread(await runs)}; a tap in another meanwhile: ${spread(taps)}`);

// A command in a fork that has been closed for want of memory would fail here.
for (const { send } of forks) await send({ type: "step" });
console.log(`All are still open after a Step in each; peak memory ${peakMemory(server.process)}`);
