import { readFileSync } from "node:fs";
import { Forward, outputAt, predict } from "../src/model/network.js";
import { apply } from "../src/model/state.js";
import { Strain } from "../src/model/strain.js";
import { figure } from "../src/model/words.js";
import { Collage } from "../src/plot/collage.js";
import { expect, test } from "./support/fixtures.js";

const cases = readFileSync(new URL("../../cmd/chalknet/testdata/cases.jsonl", import.meta.url), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

function costOf({ network, training }, z, p, y) {
  const a = outputAt(network, z, p);
  if (training.loss === "squared") return (a - (network.output === "tanh" ? 2 * y - 1 : y)) ** 2 / 2;
  if (network.output === "softmax") return z[predict(z, p)][p] - z[y][p] - Math.log(a);
  return -Math.log(y === 1 ? a : 1 - a);
}

test("the browser's forward pass gives Go's cost and score for every kind of network", async ({ server }) => {
  for (const { name, scene } of cases) {
    const room = await server.room(scene);
    await room.send({ type: "step" });
    const lines = (await (await fetch(room.recordingUrl)).text()).trim().split("\n");
    const { setup, points } = lines
      .slice(1)
      .map((line) => JSON.parse(line))
      .reduce(apply, undefined);
    const want = await room.state();

    const z = new Forward(setup.network, points).run(want.weights.flatMap(({ w, b = [] }) => [...w.flat(), ...b]));
    const total = points.reduce((sum, { y }, p) => sum + costOf(setup, z, p, y), 0);
    expect(total / (setup.training.reduction === "sum" ? 1 : points.length), name).toBeCloseTo(want.cost, 10);
    if (want.correct !== null) expect(points.filter(({ y }, p) => predict(z, p) === y).length, name).toBe(want.correct);
  }
});

test("a small number never prints as zero", () => {
  expect([0.6527, -0.4793, 0.00042, -3.1e-9, 0, 2.5e7, 0.999953].map((value) => figure(value))).toEqual([
    "0.653",
    "−0.479",
    "0.00042",
    "−3.1e-9",
    "0",
    "2.5e7",
    "0.999953",
  ]);
});

test("repainting only what changed gives the picture that starting again would", () => {
  let seed = 7;
  const below = (limit) => {
    seed = (seed * 48271) % 2147483647;
    return seed % limit;
  };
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
  const kept = new Collage(64);
  let stamps = Array.from({ length: 100 }, anywhere);
  for (let turn = 0; turn < 300; turn++) {
    stamps = edits[below(edits.length)](stamps);
    const fresh = new Collage(64);
    fresh.paint(stamps);
    kept.paint(stamps);
    expect(Buffer.from(kept.pixels.buffer).equals(Buffer.from(fresh.pixels.buffer)), `turn ${turn}`).toBe(true);
  }
  expect(kept.paint(stamps)).toBe(false);
});

test("dropped frames make a device draw less until the picture rests, but a slow display does not", () => {
  const after = (strain, gaps) => {
    for (const gap of gaps) strain.note(gap);
    return strain.isTooMuch;
  };
  expect(after(new Strain(), Array(100).fill(33.4))).toBe(false);
  expect(after(new Strain(), Array(5).fill(50))).toBe(true);
  const busy = new Strain();
  expect(after(busy, [16.7, ...Array(5).fill(33.4), ...Array(100).fill(16.7)])).toBe(true);
  busy.rest();
  expect(after(busy, [...Array(100).fill(16.7), 33.4, 33.4])).toBe(false);
});
