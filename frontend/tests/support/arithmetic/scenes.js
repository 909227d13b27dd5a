/** Deals out settings, so that a few cases meet every one and many cases meet most mixtures. */
import { randomFrom } from "../random.js";

const CHOICES = {
  hidden: [[], [1], [2], [3], [2, 2], [3, 3], [8], [2, 1, 2, 2]],
  activation: ["tanh", "sigmoid", "relu", "linear"],
  bias: [true, true, false],
  answer: [
    { output: "sigmoid", loss: "cross-entropy" },
    { output: "sigmoid", loss: "squared" },
    { output: "tanh", loss: "squared" },
    { output: "linear", loss: "squared" },
    { output: "softmax", loss: "cross-entropy", classes: 3 },
    { output: "softmax", loss: "cross-entropy", classes: 4 },
    { output: "softmax", loss: "cross-entropy", classes: 2 },
  ],
  features: [
    ["x1", "x2"],
    ["x1", "x2"],
    ["x1", "x2", "x3"],
    ["x1^2", "x1*x2", "sin(x2)"],
  ],
  init: ["glorot", "glorot", "glorot", "glorot", "uniform", "zero"],
  reduction: ["mean", "sum"],
  optimizer: ["sgd", "momentum", "adam"],
  penalty: [
    ["none", 0],
    ["none", 0],
    ["l1", 0.05],
    ["l2", 0.3],
    ["l2", 0],
  ],
  rate: [0.1, 0.1, 0.5, 3, 40],
  batch: [0, 0, 1, 3, 6],
  heldOut: [0, 3],
  error: ["output-target", "target-output"],
  epochs: [0, 1, 6],
  follow: ["picked", "costliest", "held out", "mine"],
};

/** Each run of cases as long as a list of choices takes them all, in an order of its own. */
function deal(number) {
  const dealt = Object.entries(CHOICES).map(([name, choices], k) => {
    const random = randomFrom(1 + k + 101 * Math.floor(number / choices.length));
    const keyed = choices.map((choice) => ({ choice, key: random(1000) }));
    return [name, keyed.sort((one, other) => one.key - other.key)[number % choices.length].choice];
  });
  return Object.fromEntries(dealt);
}

export function caseNumber(number) {
  const { hidden, activation, bias, answer, init, reduction, optimizer, batch, ...rest } = deal(number);
  const { output, loss, classes = 2 } = answer;
  // Every other regression, from the first, is a curve.
  const isCurve = output === "linear" && Math.floor(number / CHOICES.answer.length) % 2 === 0;
  const features = isCurve ? ["x1"] : rest.features;
  const random = randomFrom(number + 1);
  const coordinate = () => (random(181) - 90) / 100;
  const hasX3 = features.includes("x3");
  const rows = Array.from({ length: 8 + Math.max(rest.heldOut, Number(rest.follow === "held out")) }, (_, k) => {
    // With x₃, the points are rows of a truth table.
    const place = hasX3
      ? [random(2), random(2), rest.error === "target-output" ? 1 : random(2)]
      : [coordinate(), coordinate()];
    return [...place, output === "linear" ? coordinate() : k % classes];
  });
  // With nothing to bound its answer, a network diverges at these rates.
  const isUnbounded = output === "linear" || activation === "linear" || activation === "relu";
  const rate = isUnbounded && rest.rate > 0.1 ? (reduction === "sum" ? 0.05 : 0.3) : rest.rate;
  const [penalty, penaltyRate] = rest.penalty;
  return {
    epochs: rest.epochs,
    follow: rest.follow,
    outputs: output === "softmax" ? classes : 1,
    random,
    scene: {
      show: { error: rest.error },
      data: { points: rows.slice(0, 8), heldOut: rows.slice(8) },
      network: { features, hidden, activation, output, bias, init, seed: number },
      training: { loss, reduction, rate, batch, optimizer, penalty, penaltyRate },
    },
  };
}
