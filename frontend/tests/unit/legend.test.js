import assert from "node:assert/strict";
import { test } from "node:test";
import "../support/catalogue.js";
import { shortNames } from "../../src/model/legend.js";

test("a button has its class's name, or else a word that tells it apart, or else its colour", () => {
  for (const [names, short] of [
    [
      ["north side", "<=50K"],
      ["north side", "<=50K"],
    ],
    [
      ["Iris_setosa", "Iris_versicolor"],
      ["setosa", "versicolor"],
    ],
    [
      ["Less than fifty thousand", "More than fifty thousand"],
      ["Less", "More"],
    ],
    [
      ["did not pass the exam", "did pass the exam"],
      ["Orange", "Blue"],
    ],
    [
      ["Donaudampfschiff", "Ruderboot"],
      ["Orange", "Blue"],
    ],
  ])
    assert.deepEqual(shortNames(names), short);
});
