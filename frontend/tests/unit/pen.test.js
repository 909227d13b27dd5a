import assert from "node:assert/strict";
import { test } from "node:test";
import { stillLost } from "../../src/features/lost/fading.js";
import { Outbox } from "../../src/features/pen/outbox.js";
import { simplify } from "../../src/features/pen/simplify.js";
import { LOST_SECONDS, MAX_STROKE_POINTS } from "../../src/model/protocol.js";

test("a simplified line keeps its ends, its corners and the tip of a stroke that doubles back", () => {
  assert.deepEqual(simplify([0, 0, 10, 1, 20, 0, 20, 10, 21, 20], 1.5), [0, 0, 20, 0, 21, 20]);
  assert.deepEqual(simplify([0, 0, 50, 0, 100, 0, 10, 0], 1.5), [0, 0, 100, 0, 10, 0]);
  assert.deepEqual(simplify([5, 5], 1.5), [5, 5]);
});

test("lines drawn offline wait behind one command, and then go in order, in pieces that join up", async () => {
  const [sent, gone, network] = [[], [], Promise.withResolvers()];
  const outbox = new Outbox((command) => sent.push(command) && network.promise, assert.fail);
  const zigzag = Array.from({ length: 250 }, (_, k) => [8 * k, 100 * (k % 2)]).flat();
  const ids = Array.from({ length: 80 }, (_, k) => k + 1);
  const flushes = ids.map((id) => {
    const onGone = () => gone.push(id);
    outbox.lines.push({ id, on: "plot", sceneId: 7, points: zigzag, sent: 0, isFinished: true, onGone });
    return outbox.flush();
  });
  assert.equal(sent.length, 1);
  network.resolve({});
  await Promise.all(flushes);

  assert.deepEqual(gone, ids);
  assert.ok(sent.every(({ points, inScene }) => points.length <= 2 * MAX_STROKE_POINTS && inScene === 7));
  const pieces = sent.filter(({ line }) => line === 80).map(({ points }, k) => (k ? points.slice(2) : points));
  assert.deepEqual(pieces.flat(), zigzag);
});

test("each student stops counting as lost when their own time is up", () => {
  const counts = [2, ...Array(LOST_SECONDS - 11).fill(0), 5];
  const [now, later, last] = [0, 10, LOST_SECONDS].map((seconds) => stillLost(counts, seconds));
  assert.deepEqual([now.count, later.count, last], [7, 2, { count: 0, recency: 0 }]);
  assert.equal(later.recency, 1 - 10 / LOST_SECONDS);
});
