import assert from "node:assert/strict";
import { test } from "node:test";
import { figure } from "../../src/model/notation.js";

test("a small number never prints as zero", () => {
  assert.deepEqual(
    [0.6527, -0.4793, 0.00042, -3.1e-9, 0, 2.5e7, 0.999953].map((value) => figure(value)),
    ["0.653", "−0.479", "0.00042", "−3.1e-9", "0", "2.5e7", "0.999953"],
  );
});
