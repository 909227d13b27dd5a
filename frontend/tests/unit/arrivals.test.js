import assert from "node:assert/strict";
import { test } from "node:test";
import { wavesOf } from "../../src/features/students/arrivals.js";
import { randomFrom } from "../support/random.js";

const joins = (alias, count, first, gap) =>
  Array.from({ length: count }, (_, k) => ({ alias, joinedAgo: first - k * gap }));

test("a script's burst is a wave of its own, in the middle of a hall that is still arriving", () => {
  const students = [
    ...joins("hall", 30, 200_000, 5000),
    ...joins("script", 1000, 149_000, 3),
    ...joins("late", 2, 9000, 4000),
  ];
  const waves = wavesOf(students).map(({ students, isBurst }) => [
    [...new Set(students.map(({ alias }) => alias))],
    students.length,
    isBurst,
  ]);
  assert.deepEqual(waves, [
    [["hall"], 30, false],
    [["script"], 1000, true],
    [["late"], 2, false],
  ]);
});

test("a hall of 300 that joins within half a minute has no burst", () => {
  for (let seed = 1; seed <= 20; seed++) {
    const below = randomFrom(seed);
    const waves = wavesOf(Array.from({ length: 300 }, () => ({ joinedAgo: below(25_000) })));
    assert.deepEqual(
      waves.map(({ isBurst }) => isBurst),
      [false],
    );
  }
});
