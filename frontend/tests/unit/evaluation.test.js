import assert from "node:assert/strict";
import { test } from "node:test";
import "../support/catalogue.js";
import { arrange, neededParts, wantedParts } from "../../src/features/evaluation/parts.js";
import { percent } from "../../src/features/evaluation/wording.js";

const partsFor = (panels, names = ["Healthy", "Ill"]) => neededParts(wantedParts(panels), names, false);
const namesOf = (needs) => needs.map(({ name }) => name).join(" ");

test("a scene's panels choose the parts of the evaluation, and all of them if they name none", () => {
  assert.equal(namesOf(partsFor(undefined)), "threshold confusion measures roc");
  assert.equal(namesOf(partsFor(["plot"])), "threshold confusion measures roc");
  assert.equal(namesOf(partsFor(["roc", "plot", "accuracy"])), "measures roc");
  assert.equal(namesOf(partsFor(["measures", "roc", "threshold"], ["a", "b", "c"])), "confusion measures");
});

test("the parts are arranged to suit their box", () => {
  const arranged = (panels, width, height) => {
    const { groups, areRows, scale } = arrange(partsFor(panels), { width, height }, 2);
    assert.ok(scale > 0.9, `the type shrinks to ${scale}`);
    return groups.map(namesOf).join(areRows ? " over " : " beside ");
  };
  assert.equal(arranged([], 43, 37), "threshold confusion beside measures roc");
  assert.equal(arranged([], 24, 60), "threshold confusion measures roc");
  assert.equal(arranged(["threshold", "confusion", "measures"], 43, 37), "threshold over confusion measures");
});

test("a share reads as 0% or 100% only if it is", () => {
  assert.deepEqual([0, 1 / 5000, 2 / 3, 0.996, 4999 / 5000, 1].map(percent), [
    "0%",
    "0.02%",
    "67%",
    "99.6%",
    "99.98%",
    "100%",
  ]);
});
