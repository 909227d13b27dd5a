import "../support/catalogue.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { Recording } from "../../src/features/replay/recording.js";
import { Server } from "../support/server.js";

test("idle time is skipped, but a page of the board is left up to be read", async () => {
  await using server = await new Server().start();
  const room = await server.room({ data: { points: [[0, 0, 1]] } });
  for (const command of [{ type: "addPoint", x1: 0, x2: 0, y: 0 }, { type: "step" }, { type: "turn" }])
    await room.send(command);
  const recording = new Recording();
  for (const line of (await room.recording()).map((text) => JSON.parse(text)))
    recording.add(JSON.stringify({ ...line, t: 600_000 * line.seq }));
  assert.deepEqual(recording.times, [0, 1000, 2000, 9000]);
});

test("a scene that returns is marked in the chapters, and its open vote is not asked twice", async () => {
  await using server = await new Server().start();
  const room = await server.room("blobs");
  const question = { type: "ask", kind: "choice", text: "Which?", options: ["This", "That"] };
  for (const command of [question, { type: "load", scene: "xor" }, { type: "undo" }]) await room.send(command);
  const recording = new Recording();
  for (const line of await room.recording()) recording.add(line);
  const [first, ...rest] = recording.chapters.map(({ title }) => title);
  assert.deepEqual(rest, ["Which?", "XOR, three neurons", `${first} (again)`]);
  assert.equal(recording.questions.length, 1);
});
