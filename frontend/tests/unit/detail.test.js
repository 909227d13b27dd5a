import assert from "node:assert/strict";
import { test } from "node:test";
import { Governor } from "../../src/model/detail.js";

/** Returns the level of each frame, on a device whose frames take these times at each level. Half of that is the views'. */
function levelsOf(governor, times, { frames, displayGap = 1000 / 60 }) {
  return Array.from({ length: frames }, () => {
    const { level } = governor.detail;
    governor.note(Math.ceil(times[level] / displayGap) * displayGap, Math.min(times[level] / 2, times[0]));
    return level;
  });
}

test("a device gets the most detail that it can draw, and seldom tries more", () => {
  const fast = [1, 1, 2, 2, 4];
  assert.equal(levelsOf(new Governor(), fast, { frames: 30 }).at(-1), 4);
  assert.equal(levelsOf(new Governor(), fast, { frames: 30, displayGap: 1000 / 30 }).at(-1), 4, "a slow display");
  assert.deepEqual(new Set(levelsOf(new Governor(), [30, 40, 50, 60, 70], { frames: 600 })), new Set([0]));

  // This one seems to have time to spare, but drops frames at the top.
  const levels = levelsOf(new Governor(), [2, 2, 2, 2, 40], { frames: 3600 });
  const tries = levels.filter((level, k) => level === 4 && levels[k - 1] === 3).length;
  assert.ok(tries >= 2 && tries <= 5, `${tries} tries in a minute`);
  assert.equal(Math.min(...levels.slice(60)), 3);
});

test("detail comes back when a device is no longer busy", () => {
  const governor = new Governor();
  const [idle, busy] = [Array(5).fill(2), Array(5).fill(50)];
  const after = (times, frames) => levelsOf(governor, times, { frames }).at(-1);
  assert.deepEqual([after(idle, 60), after(busy, 15), after(idle, 300)], [4, 0, 4]);
});
