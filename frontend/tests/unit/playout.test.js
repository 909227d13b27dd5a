import assert from "node:assert/strict";
import { test } from "node:test";
import { Playout } from "../../src/link/playout.js";

/** Plays a second of a run that arrives in bunches of so many frames, and then a message with an edit. */
function play(context, bunch) {
  context.mock.timers.enable({ apis: ["setTimeout", "Date"] });
  context.mock.method(performance, "now", () => Date.now());
  const shown = [];
  const playout = new Playout((line) => shown.push({ ...line, at: Date.now() }));
  const wait = (ms) => Array.from({ length: ms }, () => context.mock.timers.tick(1));
  playout.push([{ t: 0, run: { running: true } }]);
  for (let sent = 0; sent < 30; sent += bunch) {
    wait(33 * bunch);
    playout.push(Array.from({ length: bunch }, (_, k) => ({ t: 33 * (sent + k + 1), frames: [] })));
  }
  wait(10);
  const edited = Date.now();
  playout.push([{ t: edited, put: [] }]);
  wait(300);
  const frames = shown.filter((line) => line.frames);
  assert.deepEqual(shown, [shown[0], ...frames.toSorted((a, b) => a.t - b.t), shown.at(-1)]);
  return { gaps: frames.slice(1).map(({ at }, k) => at - frames[k].at), editWait: shown.at(-1).at - edited };
}

test("a hall's frames are spaced out again, with an edit in its place among them", (context) => {
  const { gaps, editWait } = play(context, 3);
  assert.ok(gaps.every((gap) => gap >= 31 && gap <= 35) && editWait < 70, `${gaps}, then ${editWait}`);
});

test("an edit does not wait behind all of a crowded server's bunch", (context) => {
  const { gaps, editWait } = play(context, 6);
  assert.ok(gaps.slice(0, -3).every((gap) => gap >= 31 && gap <= 35) && editWait <= 101, `${gaps}, then ${editWait}`);
});
