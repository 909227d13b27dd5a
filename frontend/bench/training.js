// Measures training beside ConvNetJS, in turns on one core: all layers tanh, squared loss, plain descent.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import convnetjs from "convnetjs";
import { BINARY } from "../tests/support/server.js";

const ROUNDS = 5;
const FEATURES = {
  x1: (x1) => x1,
  x2: (_, x2) => x2,
  "x1^2": (x1) => x1 * x1,
  "x2^2": (_, x2) => x2 * x2,
  "x1*x2": (x1, x2) => x1 * x2,
  "sin(x1)": (x1) => Math.sin(x1),
  "sin(x2)": (_, x2) => Math.sin(x2),
};
const ROWS = [
  { name: "2-4-1, 30, all", inputs: 2, hidden: [4], count: 30, batch: 30, epochs: 300_000 },
  { name: "2-4-1, 900, all", inputs: 2, hidden: [4], count: 900, batch: 900, epochs: 15_000 },
  { name: "2-4-2-1, 250, 10", inputs: 2, hidden: [4, 2], count: 250, batch: 10, epochs: 25_000 },
  { name: "7-8×6-1, 250, 10", inputs: 7, hidden: Array(6).fill(8), count: 250, batch: 10, epochs: 10_000 },
];

function seconds(work) {
  const start = performance.now();
  work();
  return (performance.now() - start) / 1000;
}

const median = (values) => values.sort((a, b) => a - b)[values.length >> 1];
const folder = mkdtempSync(join(tmpdir(), "chalknet-"));
for (const { name, inputs, hidden, count, batch, epochs } of ROWS) {
  const points = Array.from({ length: count }, (_, k) => [Math.sin(k), Math.cos(3 * k)]).map(([x1, x2]) => [
    x1,
    x2,
    Number(x1 * x2 > 0),
  ]);
  const features = Object.keys(FEATURES).slice(0, inputs);
  const scene = join(folder, "scene.json");
  writeFileSync(
    scene,
    JSON.stringify({
      data: { points },
      network: { features, hidden, output: "tanh" },
      training: { rate: 0.03, batch },
    }),
  );

  // ConvNetJS has no tanh output, so it gets a two-class softmax.
  const net = new convnetjs.Net();
  net.makeLayers([
    { type: "input", out_sx: 1, out_sy: 1, out_depth: inputs },
    ...hidden.map((neurons) => ({ type: "fc", num_neurons: neurons, activation: "tanh" })),
    { type: "softmax", num_classes: 2 },
  ]);
  const trainer = new convnetjs.SGDTrainer(net, { learning_rate: 0.03, momentum: 0, batch_size: batch, l2_decay: 0 });
  const volumes = points.map(([x1, x2]) => new convnetjs.Vol(features.map((feature) => FEATURES[feature](x1, x2))));
  const theirs = () => {
    for (let epoch = 0; epoch < epochs / 10; epoch++)
      for (let k = 0; k < count; k++) trainer.train(volumes[k], points[k][2]);
  };

  theirs(); // so that its code is compiled
  const rates = Array.from({ length: ROUNDS }, () => [
    epochs / seconds(() => execFileSync(BINARY, ["train", scene, "--epochs", epochs])),
    epochs / 10 / seconds(theirs),
  ]);
  const [ours, peer] = [0, 1].map((k) => median(rates.map((pair) => pair[k])).toFixed(0));
  console.log(
    `${name}: ${ours} epochs a second, ConvNetJS ${peer}, ratio ${median(rates.map(([a, b]) => a / b)).toFixed(1)}`,
  );
}
rmSync(folder, { recursive: true });
