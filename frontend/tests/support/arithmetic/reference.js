/** Backpropagation from the textbook, on ranges. It shares no code with the product. */
import { dot, exactly, lifted, minus, over, times, total } from "./intervals.js";

const sigmoid = (z) => 1 / (1 + Math.exp(-z));

export const FUNCTIONS = Object.fromEntries(
  Object.entries({
    tanh: Math.tanh,
    "tanh′": (z) => 1 / Math.cosh(z) ** 2,
    σ: sigmoid,
    "σ′": (z) => sigmoid(z) * sigmoid(-z),
    relu: (z) => Math.max(z, 0),
    "relu′": (z) => Number(z > 0),
    linear: (z) => z,
    "linear′": () => 1,
    exp: Math.exp,
    ln: (x) => Math.log(Math.max(x, 0)),
    "√": (x) => Math.sqrt(Math.max(x, 0)),
    sin: Math.sin,
    sign: Math.sign,
    square: (x) => x * x,
  }).map(([name, f]) => [name, lifted(f)]),
);

const FEATURES = {
  x1: ({ x1 }) => x1,
  x2: ({ x2 }) => x2,
  x3: ({ x3 = 0 }) => x3,
  "x1^2": ({ x1 }) => x1 * x1,
  "x1*x2": ({ x1, x2 }) => x1 * x2,
  "sin(x2)": ({ x2 }) => Math.sin(x2),
};

const ONE = exactly(1);
const curve = (name, suffix = "") => FUNCTIONS[(name === "sigmoid" ? "σ" : name) + suffix];

/** Returns each layer's neurons, with their names and the places of their weights. A bias comes last. */
export function neuronsOf({ features, hidden, outputs, bias }) {
  let [at, inputs] = [0, features.length];
  return [...hidden, outputs].map((count, l) => {
    const isOutput = l === hidden.length;
    const mark = !isOutput && hidden.length > 1 ? `(${l + 1})` : "";
    const [w, b] = isOutput && l > 0 ? "vc" : "wb";
    const layer = Array.from({ length: count }, (_, j) => {
      const own = isOutput && count === 1 ? "" : j + 1;
      const weights = Array.from({ length: inputs }, (_, i) => ({
        index: at + j * inputs + i,
        name: `${w}${own}${i + 1}${mark}`,
      }));
      if (bias) weights.push({ index: at + count * inputs + j, name: b + own + mark, isBias: true });
      return {
        weights,
        z: (isOutput && own ? "u" : "z") + own + mark,
        a: (isOutput ? "a" : "h") + own + mark,
        delta: `δ${own}${isOutput && own && l > 0 ? "(out)" : mark}`,
        target: `y${own}`,
      };
    });
    [at, inputs] = [at + count * (inputs + Number(bias)), count];
    return layer;
  });
}

/** Returns 1 over softmax's share for each sum, in a form that stays narrow. */
const oddsAgainst = (sums) =>
  sums.map((own, j) => total(sums.map((other, k) => (k === j ? ONE : FUNCTIONS.exp(minus(other, own))))));

export const softmax = (sums) => oddsAgainst(sums).map((odds) => [1 / odds[1], 1 / odds[0]]);

/** Takes one point forward and back. */
export function trip({ network, training }, weights, point) {
  const neurons = neuronsOf(network);
  let outputs = network.features.map((name) => exactly(FEATURES[name](point)));
  const layers = neurons.map((layer, l) => {
    const name = l === network.hidden.length ? network.output : network.activation;
    const inputs = network.bias ? [...outputs, ONE] : outputs;
    const z = layer.map((neuron) =>
      dot(
        inputs,
        neuron.weights.map(({ index }) => weights[index]),
      ),
    );
    outputs = name === "softmax" ? softmax(z) : z.map(curve(name));
    return { inputs, z, a: outputs, slope: name === "softmax" ? [] : z.map(curve(name, "′")) };
  });

  const out = layers.at(-1);
  const single = network.output === "tanh" ? 2 * point.y - 1 : point.y;
  const targets = out.z.map((_, j) => exactly(network.outputs > 1 ? Number(j === point.y) : single));
  out.error = out.a.map((a, j) => minus(a, targets[j]));
  const isSquared = training.loss === "squared";
  out.delta = isSquared ? [times(out.error[0], out.slope[0])] : out.error;
  // A lone output decides between two classes, as softmax would with a second sum of 0.
  const sums = network.outputs > 1 ? out.z : [exactly(0), out.z[0]];
  const cost = isSquared
    ? times(exactly(0.5), FUNCTIONS.square(out.error[0]))
    : FUNCTIONS.ln(oddsAgainst(sums)[point.y]).map((end, k) => (k === 0 ? Math.min(end, 700) : end));
  const costSlope = isSquared ? out.error[0] : times(exactly(1 - 2 * point.y), oddsAgainst(sums)[point.y]);

  const gradient = [];
  for (let l = layers.length - 1; l >= 0; l--) {
    const [here, next] = [layers[l], layers[l + 1]];
    if (next) {
      here.error = here.z.map((_, j) =>
        dot(
          next.delta,
          neurons[l + 1].map((to) => weights[to.weights[j].index]),
        ),
      );
      here.delta = here.error.map((error, j) => times(error, here.slope[j]));
    }
    for (const [j, neuron] of neurons[l].entries())
      for (const [i, { index }] of neuron.weights.entries()) gradient[index] = times(here.delta[j], here.inputs[i]);
  }
  const mayWin = sums.map((own) => sums.every((other) => own[1] >= other[0]));
  return { layers, targets, cost, costSlope, gradient, mayWin };
}

/** Returns the cost and the gradient of some points together. */
export function measure(lab, weights, points) {
  const trips = points.map((point) => trip(lab, weights, point));
  const reduce = (parts) => over(total(parts), exactly(lab.training.reduction === "sum" ? 1 : points.length));
  return {
    trips,
    cost: reduce(trips.map(({ cost }) => cost)),
    gradient: weights.map((_, k) => reduce(trips.map(({ gradient }) => gradient[k]))),
  };
}

/** Returns what the penalty adds to a weight's gradient. */
export function penaltyOn({ training }, { isBias }, weight) {
  if (isBias || training.penalty === "none") return exactly(0);
  return times(exactly(training.penaltyRate), training.penalty === "l1" ? FUNCTIONS.sign(weight) : weight);
}

/** Returns what each symbol stands for, when a point goes through a network with these weights. */
export function symbolsOf(lab, weights, point) {
  const { layers, targets, cost, costSlope, gradient } = trip(lab, weights, point);
  const symbols = new Map([["CP", cost], ...["x1", "x2", "x3"].map((x) => [x, exactly(point[x] ?? 0)])]);
  for (const [l, layer] of neuronsOf(lab.network).entries()) {
    const isOutput = l === layers.length - 1;
    for (const [j, neuron] of layer.entries()) {
      for (const part of ["z", "a", "delta"]) symbols.set(neuron[part], layers[l][part][j]);
      symbols.set(`slope ${neuron.a}`, layers[l].slope[j]);
      symbols.set(`∂CP/∂${neuron.z}`, layers[l].delta[j]);
      symbols.set(`∂CP/∂${neuron.a}`, isOutput ? costSlope : layers[l].error[j]);
      if (isOutput) symbols.set(neuron.target, targets[j]);
      for (const [i, { index, name }] of neuron.weights.entries()) {
        symbols.set(name, weights[index]).set(`∂CP/∂${name}`, gradient[index]);
        symbols.set(`∂${neuron.z}/∂${name}`, layers[l].inputs[i]);
        if (i < layers[l - 1]?.a.length)
          symbols.set(`∂${neuron.z}/∂${neuronsOf(lab.network)[l - 1][i].a}`, weights[index]);
      }
      symbols.set(`∂${neuron.a}/∂${neuron.z}`, layers[l].slope[j]);
    }
  }
  return symbols.set("Σexp(u)", total(layers.at(-1).z.map(FUNCTIONS.exp)));
}
