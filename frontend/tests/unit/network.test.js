import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Forward, outputAt, predict } from "../../src/model/network.js";
import { apply } from "../../src/model/state.js";
import { Server } from "../support/server.js";

const cases = readFileSync(new URL("../../../cmd/chalknet/testdata/cases.jsonl", import.meta.url), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

function costOf({ network, training }, z, p, y) {
  const a = outputAt(network, z, p);
  if (training.loss === "squared") return (a - (network.output === "tanh" ? 2 * y - 1 : y)) ** 2 / 2;
  if (network.output === "softmax") return z[predict(z, p)][p] - z[y][p] - Math.log(a);
  return -Math.log(y === 1 ? a : 1 - a);
}

test("the browser's forward pass gives Go's cost and score for every kind of network", async () => {
  await using server = await new Server().start();
  for (const { name, scene } of cases) {
    const room = await server.room(scene);
    await room.send({ type: "step" });
    const { setup, points } = (await room.recording())
      .slice(1)
      .map((line) => JSON.parse(line))
      .reduce(apply, undefined);
    const want = await room.state();

    const z = new Forward(setup.network, points).run(want.weights.flatMap(({ w, b = [] }) => [...w.flat(), ...b]));
    const total = points.reduce((sum, { y }, p) => sum + costOf(setup, z, p, y), 0);
    const cost = total / (setup.training.reduction === "sum" ? 1 : points.length);
    assert.ok(Math.abs(cost - want.cost) < 5e-11, `${name}: the cost is ${cost}, and Go's is ${want.cost}`);
    if (want.correct !== null)
      assert.equal(points.filter(({ y }, p) => predict(z, p) === y).length, want.correct, name);
  }
});

test("a rough pass keeps each activation within 0.0001", () => {
  const places = Array.from({ length: 4001 }, (_, p) => ({ x1: (p - 2000) / 100, x2: 0, x3: 1 }));
  for (const activation of ["tanh", "sigmoid", "relu"]) {
    const forward = new Forward({ features: ["x1"], hidden: [1], outputs: 1, activation }, places);
    const [exact, rough] = [false, true].map((isRough) => forward.run([1, 1], isRough)[0].slice());
    const worst = Math.max(...exact.map((a, p) => Math.abs(a - rough[p])));
    assert.ok(worst < 1e-4, `${activation} is out by ${worst}`);
  }
});
