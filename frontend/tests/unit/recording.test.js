import "../support/catalogue.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { Recording } from "../../src/features/replay/recording.js";
import { pictureAddress } from "../../src/link/pictures.js";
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

test("a slide is a chapter and stays to be read, its ink plays as drawn, and a carried picture needs no server", async () => {
  await using server = await new Server().start();
  const scenes = [{ slide: "# The rate $\\eta$\n\nSmall steps" }, { slide: "- Skipped" }, { scene: "xor" }];
  const room = await server.room(undefined, { version: 2, title: "Week 3", scenes });
  const draw = (x) => ({ type: "draw", line: 1, on: "slide", points: [x, x] });
  for (const command of [{ type: "next" }, draw(10), draw(20), { type: "next" }, { type: "next" }])
    await room.send(command);
  const [header, ...updates] = (await room.recording()).map((text) => JSON.parse(text));
  const roomTimes = [0, 0, 60_000, 60_050, 120_000, 120_100];
  const recording = new Recording();
  for (const line of [
    header,
    { picture: "a.jpg", data: "AAAA" },
    ...updates.map((u, k) => ({ ...u, t: roomTimes[k] })),
  ])
    recording.add(JSON.stringify(line));
  assert.deepEqual(
    recording.chapters.map(({ title }) => title),
    ["Week 3", "The rate η", "Skipped", "XOR, three neurons"],
  );
  assert.deepEqual(recording.times, [0, 1, 5501, 5551, 8551, 10_551]);
  assert.equal(recording.roomTimeAt(2751), 30_000);
  assert.equal(pictureAddress("a.jpg", 100), "data:image/jpeg;base64,AAAA");
});
