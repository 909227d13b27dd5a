import assert from "node:assert/strict";
import { test } from "node:test";
import "../support/catalogue.js";
import { studyOf } from "../../src/features/explore/study.js";
import { swarm } from "../../src/features/explore/swarm.js";
import { settingsInUse, settingsThatDiffer } from "../../src/ui/setting-names.js";

const setupWith = ({ network, training, ...rest } = {}) => ({
  seed: 1,
  network: { features: ["x1", "x2"], hidden: [3], activation: "tanh", output: "sigmoid", bias: true, ...network },
  training: { loss: "cross-entropy", rate: 1, batch: 0, optimizer: "sgd", penalty: "none", ...training },
  ...rest,
});

test("the settings line names all that is not the plainest", () => {
  const deep = setupWith({
    network: { features: ["x1"], hidden: [8, 8, 8], activation: "relu", threshold: 0.2 },
    training: { optimizer: "adam" },
    init: "he",
    initScale: 0.1,
    stop: "held-out",
  });
  assert.equal(
    settingsInUse(deep).join("; "),
    "One input; 3 layers of 8 neurons; ReLU; He's start; Starting scale ×0.1; η = 1; Adam; Early stopping; Threshold 0.2",
  );
});

test("runs are labelled with just the settings that differ and have an effect", () => {
  const setups = [
    setupWith(),
    setupWith({ training: { optimizer: "momentum", penalty: "l2", penaltyRate: 0 }, init: "glorot", initScale: 1 }),
    setupWith({ network: { hidden: [], activation: "relu" } }),
  ];
  assert.deepEqual(settingsThatDiffer(setups), [
    ["3 hidden neurons", "Gradient descent"],
    ["3 hidden neurons", "Momentum"],
    ["No hidden layer", "Gradient descent"],
  ]);
});

test("300 equal results spread out until none covers another, around their true place", () => {
  const spots = swarm(Array(300).fill({ x: 200, y: 100 }), { size: 8, reach: 90, top: 0, bottom: 200 });
  assert.deepEqual(spots[0], { x: 200, y: 100 });
  for (const [k, { x, y }] of spots.entries()) {
    assert.ok(Math.abs(x - 200) <= 90 && Math.abs(y - 100) < 60);
    assert.ok(spots.slice(0, k).every((other) => Math.hypot(other.x - x, other.y - y) > 7.9));
  }
});

test("runs that blew up go in the band, and a phone that is not in the sample places its own dot", () => {
  // Each is a student, an outcome, two costs and a group. The costs are 0.5, about 10¹⁰, and 0.5 again.
  const dots = [1, ...[1, 0, 0, 0, 0x3f, 0, 0, 0], ...[2, 0, 0, 0x15, 0x50, 0, 0, 1], ...[3, 0, 3, 0, 0x3f, 0, 0, 1]];
  const groups = [0.1, 1].map((value) => ({ value, labs: 500 }));
  const counts = { finished: 999, uneven: 0, training: 0, diverged: 1, untrained: 0 };
  const experiment = {
    ...counts,
    against: "rate",
    axes: [{ setting: "rate", groups }],
    dots: btoa(String.fromCharCode(...dots)),
  };
  const frame = { epoch: 9, cost: 0.25, heldOut: 0 };
  const { marks } = studyOf(
    experiment,
    { classLab: { display: {}, curve: [] }, setup: setupWith(), frame, run: {} },
    7,
  );
  assert.deepEqual(
    marks.map(({ group, isOff, isOwn }) => [group, isOff, isOwn]),
    [
      [0, false, false],
      [1, true, false],
      [1, true, false],
      [1, false, true],
    ],
  );
});
