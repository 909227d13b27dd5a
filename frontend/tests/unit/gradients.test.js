import assert from "node:assert/strict";
import { test } from "node:test";
import "../support/catalogue.js";
import { RATES, rungFrom } from "../../src/features/controls/ladders.js";
import { figureOf, summaryOf, textOf } from "../../src/features/gradients/wording.js";

test("a gradient's figure never reads as zero or infinity unless it is", () => {
  const sizes = [0, 5e-324, 2.14e-7, 0.000999, 0.0123, 0.5, 9.99, 4249, 99_999];
  assert.deepEqual(
    sizes.map((size) => textOf(figureOf({ size }))),
    ["exactly 0", "4.9×10⁻³²⁴", "2.1×10⁻⁷", "0.0010", "0.012", "0.50", "10", "4200", "1.0×10⁵"],
  );
  assert.equal(textOf(figureOf({ size: 0, overflows: true })), "too large");
});

test("the sentence compares the first layer with the last, or says why it cannot", () => {
  for (const [sizes, words] of [
    [[], /no training points/],
    [[0.1], /no hidden layer/],
    [[0, 0], /Every weight/],
    [[0, 1], /No gradient reaches layer 1/],
    [[1, 0], /output layer’s weights is exactly 0/],
    [[0.1, 5, 0.19], /about the same/],
    [[1e-5, 0.042], /is 4200 times smaller/],
    [[7, 0.2], /is 35 times as large/],
  ])
    assert.match(summaryOf(sizes.map((size) => ({ size }))), words);
  assert.match(summaryOf([{ size: 0, overflows: true }, { size: 1 }]), /exploded/);
});

test("the rate steps to the next round value, from any value", () => {
  const steps = [rungFrom(RATES, 1, 1), rungFrom(RATES, 1, -1), rungFrom(RATES, 0.5, -1), rungFrom(RATES, 1000, 1)];
  assert.deepEqual(steps, [3, 0.3, 0.3, undefined]);
});
