import assert from "node:assert/strict";
import { test } from "node:test";
import { rasterise } from "../../src/ui/plot/raster.js";
import { randomFrom } from "../support/random.js";

const SIDE = 32;

function opacitiesOf(points, { width, alpha = 1, dashes = [] }) {
  const pixels = new Int32Array(SIDE * SIDE);
  rasterise(pixels, points, 2, { colour: 0x123456, alpha, width, dashes });
  assert.ok(pixels.every((pixel) => pixel === 0 || (pixel & 0xffffff) === 0x123456));
  return Array.from(pixels, (pixel) => pixel >>> 24);
}

test("each pixel is as opaque as its distance from the nearest line says, on and off the image", () => {
  const below = randomFrom(3);
  for (let turn = 0; turn < 200; turn++) {
    const [points, width] = [Array.from({ length: 6 }, () => below(2400) / 100 - 4), 1 + below(50) / 10];
    const distance = (x, y, k) => {
      const [x0, y0, x1, y1] = points.slice(k, k + 4).map((value) => 2 * value);
      const along = ((x - x0) * (x1 - x0) + (y - y0) * (y1 - y0)) / Math.hypot(x1 - x0, y1 - y0) ** 2;
      const part = Math.min(Math.max(along, 0), 1);
      return Math.hypot(x - x0 - part * (x1 - x0), y - y0 - part * (y1 - y0));
    };
    for (const [p, opacity] of opacitiesOf(points, { width }).entries()) {
      const nearest = Math.min(...[0, 2].map((k) => distance((p % SIDE) + 0.5, Math.floor(p / SIDE) + 0.5, k)));
      const want = 255 * Math.min(Math.max((width + 1) / 2 - nearest, 0), 1);
      assert.ok(Math.abs(opacity - want) < 1.01, `turn ${turn}, pixel ${p}: ${opacity}, and not ${want}`);
    }
  }
});

test("dashes carry on across a joint, a lifted pen draws nothing, and nor does a line that has blown up", () => {
  const firstRow = (points, dashes) =>
    opacitiesOf(points, { width: 1, dashes })
      .slice(0, 16)
      .map((opacity) => (opacity > 128 ? "#" : "."))
      .join("");
  assert.equal(firstRow([0, 0.25, 2, 0.25, 9, 0.25], [3, 2]), "###..###..###..#");
  assert.equal(firstRow([0.25, 0.25, 1.25, 0.25, NaN, NaN, 5.25, 0.25, 1e30, 0.25]), "###.......######");
  assert.equal(firstRow([0, 0, Infinity, 5, -Infinity, NaN]), "................");
});

test("faint hairlines add up where they overlap, but not where they join", () => {
  const thereAndBack = [0, 0.25, 1, 0.25, 2, 0.25, 1, 0.25];
  assert.deepEqual(opacitiesOf(thereAndBack, { width: 0.999, alpha: 0.5 }).slice(0, 5), [127, 127, 190, 190, 0]);
});
