import assert from "node:assert/strict";
import { test } from "node:test";
import { Collage } from "../../src/ui/plot/collage.js";
import { randomFrom } from "../support/random.js";

test("repainting only what changed, a little at a time, gives the picture that starting again would", () => {
  const below = randomFrom(7);
  const sprites = [2, 3, 3, 6].map((half) => ({
    half,
    pixels: Uint32Array.from({ length: 4 * half * half }, () => below(3) && (below(256) << 24) | below(1 << 24)),
  }));
  const look = () => ({ sprite: sprites[below(4)], layer: below(3) });
  const anywhere = () => ({ ...look(), x: below(80) - 8, y: below(80) - 8 });
  const edits = [
    (stamps) => [...stamps, anywhere()],
    (stamps) => stamps.toSpliced(below(stamps.length), 1),
    (stamps) => stamps.with(below(stamps.length), anywhere()),
    (stamps) => stamps.with(below(stamps.length), undefined),
    (stamps) => stamps.map((stamp) => (!stamp || below(20) ? stamp : { ...stamp, ...look() })),
  ];
  const [kept, shown] = [new Collage(64), new Uint32Array(64 * 64)];
  let stamps = Array.from({ length: 100 }, anywhere);
  for (let turn = 0; turn < 300; turn++) {
    stamps = edits[below(edits.length)](stamps);
    const fresh = new Collage(64);
    fresh.arrange(stamps);
    fresh.paint(() => true);
    kept.arrange(stamps);
    const changed = kept.paint(() => below(8) > 0);
    if (kept.isStale) continue;
    // A screen is sent only the part that is said to have changed.
    const { left, top, right, bottom } = changed ?? {};
    for (let row = top; row < bottom; row++)
      shown.set(kept.pixels.subarray(64 * row + left, 64 * row + right), 64 * row + left);
    assert.deepEqual(shown, fresh.pixels, `turn ${turn}`);
  }
  assert.ok(shown.some(Boolean), "nothing was painted");
  kept.paint(() => true);
  kept.arrange(stamps);
  assert.equal(kept.isStale, false);
});
