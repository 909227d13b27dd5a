import assert from "node:assert/strict";
import { test } from "node:test";
import "../support/catalogue.js";
import { partsOf } from "../../src/model/goal-parts.js";

const frame = { epoch: 200, cost: 0.01, correct: 7, total: 100, heldOut: 0.4, heldOutCorrect: 9, heldOutTotal: 10 };
const curve = [0, 8, 12, 200].map((epoch) => ({ epoch, cost: 1 / (1 + epoch) }));
const state = { frame, curve, setup: { network: { hidden: [2, 1] } } };
const read = (goal) => partsOf(goal, state).map(({ text, now, holds }) => [text, now, holds]);

test("a run that has passed a goal's epochs is shown as it stood within them", () => {
  assert.deepEqual(read({ cost: 0.05, epochs: 10, neurons: 3 }), [
    ["Get the cost under 0.05.", "0.111 at epoch 8", false],
    ["Do it within 10 epochs.", "now 200", false],
    ["Use at most 3 hidden neurons.", "now 3", true],
  ]);
});

test("a share is put as a count of the points that the goal is measured on", () => {
  assert.deepEqual(read({ share: 0.07 }), [["Get at least 7 of the 100 points right.", "now 7", true]]);
  assert.deepEqual(read({ share: 0.95, of: "test" }), [["Get every test point right.", "now 9", false]]);
});
