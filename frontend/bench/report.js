/** Times the report of a 90-minute lecture, and the end of a class in which 300 students have voted twice on 15 questions. */
import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { HOST_KEY, Server } from "../tests/support/server.js";

const [STUDENTS, QUESTIONS, RUNS] = [300, 15, 5];
const QUESTION = { kind: "choice", text: "Which?", options: ["a", "b", "c"], answer: 1 };

await using server = await new Server().start();
/** @type {Record<string, number[]>} */
const timings = {};
async function time(name, work) {
  const began = performance.now();
  await work();
  timings[name] = [...(timings[name] ?? []), performance.now() - began];
}

const lines = execFileSync("go", ["run", "./lecture", "1"], { cwd: import.meta.dirname, maxBuffer: 1 << 28 })
  .toString()
  .split("\n");
for (let id = 1; id <= QUESTIONS; id++) {
  const at = Math.floor((id * lines.length) / (QUESTIONS + 1));
  const question = { ...QUESTION, id, round: 1, totals: [[100, 150, 50]] };
  lines[at] = JSON.stringify({ ...JSON.parse(lines[at]), question });
}
const file = lines.join("\n");
for (let run = 0; run < RUNS; run++) {
  const upload = { method: "POST", headers: { Authorization: `Bearer ${HOST_KEY}` }, body: file };
  const { id } = await (await fetch(`${server.url}/api/recordings`, upload)).json();
  for (const name of ["the lecture's report", "the same again"])
    await time(name, () => server.request("GET", `library/${id}/report`, HOST_KEY));
}

const room = await server.room("xor");
const seats = await Promise.all(
  Array.from({ length: STUDENTS }, () => server.request("POST", `rooms/${room.code}/join`, "", {})),
);
const everyone = (method, what, body) =>
  Promise.all(seats.map(({ token }, k) => server.request(method, `rooms/${room.code}/${what}`, token, body?.(k))));
for (let question = 1; question <= QUESTIONS; question++) {
  for (const opening of [{ type: "ask", ...QUESTION }, { type: "askAgain" }]) {
    await room.send(opening);
    await everyone("POST", "commands", (k) => ({ type: "vote", id: randomUUID(), question, choice: k % 3 }));
    await room.send({ type: "reveal" });
  }
  await room.send({ type: "showAnswer" });
}
for (let run = 0; run < RUNS; run++) {
  await time("End", () => room.send({ type: "end" }));
  await time("every student's code", () => everyone("GET", "participation"));
  await time("every student's recap", () => everyone("GET", "recap"));
  await room.send({ type: "reopen" });
}

console.log(`The lecture has ${lines.length - 2} updates in ${(file.length / 1e6).toFixed(1)} MB. Medians of ${RUNS}:`);
for (const [name, all] of Object.entries(timings))
  console.log(`${name}: ${all.sort((a, b) => a - b)[RUNS >> 1].toFixed(0)} ms`);
