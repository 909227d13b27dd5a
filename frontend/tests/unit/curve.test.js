import assert from "node:assert/strict";
import { test } from "node:test";
import "../support/catalogue.js";
import { networkAsNumpy, pointsAsCsv } from "../../src/features/files/exports.js";
import { ticksOf } from "../../src/features/plot/fit-ticks.js";
import { handlesOf, lineThrough, movedShare } from "../../src/features/plot/fit-weights.js";
import { cutOf, Forward, predict } from "../../src/model/network.js";
import { sceneOf } from "../../src/model/scene.js";
import { heightsOf, rescale, shortened, sweepOf } from "../../src/ui/plot/heights.js";
import { sharesOf, sumOf } from "../../src/ui/plot/shares.js";

const line = { features: ["x1"], hidden: [], activation: "relu", output: "linear", outputs: 1, bias: true };
const near = (got, want) => assert.ok(Math.abs(got - want) < 1e-6, `${got} is not ${want}`);

test("the y axis is the range unless the points need more, and no tap on it moves it", () => {
  const of = (range, ys, author = 0) =>
    heightsOf(
      range,
      ys.map((y) => ({ y, author })),
    );
  assert.deepEqual(of([0, 6], [0.5, 5.5]), [0, 6]);
  assert.deepEqual(of([-1, 1], [-0.2, 1.3]), [-1, 1.5]);
  assert.deepEqual(of([-1, 1], [1e6], 7), [-1, 4], "one student cannot flatten the class's plot");
  for (const ys of [[], [1], [-1.9, 37], [-800, 0]]) {
    const heights = of([-1, 1], ys);
    const taps = [0.01, 0.99].map((part) => shortened(rescale(part, [0, 1], heights), heights));
    assert.deepEqual(of([-1, 1], [...ys, ...taps]), heights);
  }
});

test("ticks are round in real units", () => {
  const setup = { legend: { x1: { centre: 1990, scale: 25 }, y: { centre: 5, scale: 0 } } };
  const ticks = ticksOf(setup, "x1", [-1, 1], 30);
  assert.deepEqual(
    ticks.map(({ label }) => label),
    ["1970", "1980", "1990", "2000", "2010"],
  );
  near(ticks[0].part, 0.1);
  assert.deepEqual(ticksOf(setup, "y", [-1, 1], 30), []);
});

test("the line passes through its handles", () => {
  for (const bias of [true, false]) {
    const xs = handlesOf({ network: { ...line, bias }, range: [0, 6] });
    const ys = [4, 1].slice(0, xs.length);
    const [slope, intercept = 0] = lineThrough(xs, ys).values();
    assert.equal(xs.length, 1 + bias);
    for (const [k, x] of xs.entries()) near(slope * x + intercept, ys[k]);
  }
});

test("the shares and the bias add up to the curve, and a dragged share follows the finger", () => {
  const network = { ...line, hidden: [2] };
  const weights = Float32Array.of(1, -2, 0.25, 0.5, 0.5, -1, 0.125);
  const sweep = sweepOf(network, [-1, 1], 5);
  const [curve] = sweep.run(weights);
  for (const [p, sum] of sumOf(sharesOf(sweep, weights)).entries()) near(sum + 0.125, curve[p]);

  const shareAt = (x1) => {
    const forward = new Forward(network, [{ x1 }]);
    forward.run(weights);
    return sharesOf(forward, weights)[1][0];
  };
  const before = shareAt(-0.5);
  for (const [index, value] of movedShare(
    { setup: { network }, weights, neuron: 1, x1: -0.5 },
    { across: 0.3, up: 0.4 },
  ))
    weights[index] = value;
  near(shareAt(-0.2), before + 0.4);
});

test("a curve is exported without x₂, unless its points have one of their own", () => {
  const points = [{ x1: 1, x2: 3, y: 2.5 }];
  const frame = { epoch: 0, weights: Float32Array.of(2, 1) };
  const state = { setup: { network: line, range: [0, 6] }, points, frame, focus: { view: "network" } };
  assert.equal(pointsAsCsv(state), "\ufeffx1,label\r\n1,2.5\r\n");
  assert.deepEqual(sceneOf(state).data.points, [[1, 2.5]]);
  assert.match(networkAsNumpy(state), /def predict\(x1\):/);
  points[0].x2 = 4;
  assert.equal(pointsAsCsv(state), "\ufeffx1,x2,label\r\n1,4,2.5\r\n");
  assert.deepEqual(sceneOf(state).data.points, [[1, 4, 2.5]]);
});

test("only a sigmoid's threshold moves its answer, up to and including 0 and 1", () => {
  const z = [Float64Array.of(-50, -1, 0, 1, 50)];
  const classes = (output, threshold) =>
    [0, 1, 2, 3, 4].map((p) => predict(z, p, cutOf({ output, threshold }))).join("");
  assert.deepEqual(
    [undefined, 0, 0.2, 0.8, 1].map((each) => classes("sigmoid", each)),
    ["00011", "11111", "01111", "00001", "00000"],
  );
  assert.equal(classes("tanh", 0.2), "00011");
});
