import assert from "node:assert/strict";
import { test } from "node:test";
import { DroppedFrames } from "../../src/model/dropped-frames.js";

test("dropped frames make a device draw less until the picture rests, but a slow display does not", () => {
  const after = (droppedFrames, gaps) => {
    for (const gap of gaps) droppedFrames.note(gap);
    return droppedFrames.areTooMany;
  };
  assert.equal(after(new DroppedFrames(), Array(100).fill(33.4)), false);
  assert.equal(after(new DroppedFrames(), Array(5).fill(50)), true);
  const busy = new DroppedFrames();
  assert.equal(after(busy, [16.7, ...Array(5).fill(33.4), ...Array(100).fill(16.7)]), true);
  busy.rest();
  assert.equal(after(busy, [...Array(100).fill(16.7), 33.4, 33.4]), false);
});
