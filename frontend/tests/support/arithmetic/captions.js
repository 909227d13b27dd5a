/**
 * Every sentence that a caption may hold, with when it is true. One that is not listed here fails the test.
 * They are matched by their English and not by their keys, so that a false word in the catalogue fails too.
 */
import assert from "node:assert/strict";
import { dot, exactly, minus, NUMBER, negated, overlap, shown } from "./intervals.js";
import { compared, steepestOf, symbolsOn, weightsOf } from "./numbers.js";
import { measure, neuronsOf, trip } from "./reference.js";

const COLOURS = ["orange", "blue", "green", "purple"];

const reads = (text, range) => overlap(shown(text), range);
const mayBe = (sign, [low, high]) => (sign > 0 ? high > 0 : low < 0);
const signOf = (word) => (/^(positive|above|rises?|rose)$/.test(word) ? 1 : -1);
const movedBy = (word, text, change) => reads(text, signOf(word) > 0 ? change : negated(change));

/** Reports whether the comparison of a name, as the page shows it, went that way. */
function went(word, page, name, label = "") {
  const { sides } = page.equations.find((each) => each.sides[0] === name && each.label.startsWith(label));
  const [before, after] = sides[1].split(" → ").map((text) => Number(text.replace("−", "-")));
  return word === ["fell", "shows no change", "rose"][1 + Math.sign(after - before)];
}

/** In a sentence, # stands for a number and @ for a word or a symbol. */
function claimsAbout(lab, page) {
  const { network, training, weights, chosen, batches, batchNumber, p } = lab;
  const symbols = symbolsOn(lab);
  const neurons = neuronsOf(network);
  const result = page.equations.at(-1)?.sides[0];
  const subject = neurons.flat().find(({ a, delta }) => [a, delta].includes(result));
  const isSaturated = () => symbols.get(`slope ${subject.a}`)[0] < steepestOf(network.activation) / 10;
  const isSteep = () => symbols.get(`slope ${subject.a}`)[1] >= steepestOf(network.activation) / 10;
  const isRelu = network.activation === "relu";
  const [isSquared, isSoftmax, isLinear] = [
    training.loss === "squared",
    network.output === "softmax",
    network.output === "linear",
  ];
  const isCurve = isLinear && network.features.join() === "x1";
  const squeezes = !isSoftmax && !isLinear;
  const { gradient } = measure(lab, weights.before, lab.batch);
  const costAt = (stage) => measure(lab, weights[stage], lab.points).cost;
  const change = (from, to, index = chosen.index) => minus(weights[to][index], weights[from][index]);
  const slopeOfStep = dot(
    gradient,
    gradient.map((_, k) => change("before", "after", k)),
  );
  const updates = lab.epoch * batches + batchNumber;
  const penalty = training.penaltyRate > 0 ? training.penalty.toUpperCase() : undefined;
  const reduces = (word) => /^(mean|averages|averaged)$/.test(word) === (training.reduction === "mean");
  const isBatch = (number, count) => batches > 1 && Number(number) === batchNumber && Number(count) === batches;
  const layer = Number(page.title.match(/ayer (\d)/)?.[1]) - 1;
  const activation = layer === network.hidden.length ? network.output : network.activation;
  const isAdded = lab.words.cost === "error";
  const shownOutput = neurons.at(-1).at(isSoftmax ? 1 : 0);
  const mayWin = () => trip(lab, weights.before, p).mayWin;
  const always = () => true;

  return {
    // Whose point, and which batch
    "The picked point is a test point and never trains, so P is another.": () => lab.follow === "held out",
    "P is yours.": () => lab.follow === "mine",
    "Your point is in another batch.": () => !lab.batch.includes(p),
    "(?:This|B) is batch # of #.": isBatch,
    "This is batch # of #, after # updates? in this @ \\(@ # → #\\).": (number, count, done, epoch, cost, start, now) =>
      isBatch(number, count) &&
      Number(done) === batchNumber - 1 &&
      epoch === lab.words.epoch &&
      cost === lab.words.cost &&
      reads(start, costAt("start")) &&
      reads(now, costAt("before")),

    // Forward
    "P lies on the @ side of line #, so @ is @ 0, and more so the further P is from it.": (side, line, z, way) =>
      z === neurons[0][line - 1]?.z &&
      signOf(side) === signOf(way) &&
      mayBe(signOf(way), shown(page.equations[0].sides.at(-1))) &&
      network.features[0] === "x1" &&
      !isCurve &&
      (p.x3 === 1 || !network.features.includes("x3")),
    "P lies on line #, so @ is 0.": (line, z) => z === neurons[0][line - 1]?.z && reads("0", symbols.get(z)),
    "The neuron weighs its inputs and adds them up.": always,
    "The neuron multiplies its one input by a weight.": () => network.features.length === 1,
    "It passes its sum on as it is.": () => network.activation === "linear",
    "The activation turns @ into @.": (z, a) => z === subject.z && a === subject.a && isSteep(),
    "(?:Here the activation is flat: the neuron is off|The neuron is off, so none gets through).": () =>
      isRelu && isSaturated(),
    "(?:Here the activation is nearly flat: the neuron is saturated|The neuron is saturated, so little gets through).":
      () => !isRelu && isSaturated(),
    "The network answers #, and the true value is #.": (a, y) =>
      isLinear && reads(a, symbols.get("a")) && reads(y, exactly(p.y)),
    "The answer is the dot on the curve, at P's x.": () => isCurve,
    "Here the error a − y is #: P's residual, the stick from P to the curve.": (residual) =>
      isCurve && reads(residual, minus(symbols.get("a"), exactly(p.y))),
    "The output adds its inputs up and squeezes the sum.": () => squeezes,
    "Each class has a sum, and softmax shares 1 out among them.": () =>
      isSoftmax && neurons.at(-1).every(({ z }) => page.listedValues.some(([name]) => name === z)),
    "Here @ is the share of P's class.": (a) => a === `a${p.y + 1}`,
    "It says @.": (colour) => mayWin()[COLOURS.indexOf(colour)],
    "It is a tie, which counts as @.": (colour) =>
      mayWin()[COLOURS.indexOf(colour)] && mayWin().filter(Boolean).length > 1,
    "(And|But) P is @.": (link, colour) =>
      colour === COLOURS[p.y] && (link === "And") === page.caption.includes(` ${colour}. ${link} P`),
    "The cost, or loss, is half the squared error.": () => isSquared,
    "The cost, or loss, is 0 for a sure right answer, and huge for a sure wrong one.": () => !isSquared,
    "Chance \\(ln #\\) lies between.": (classes) => !isSquared && Number(classes) === Math.max(network.outputs, 2),
    "The (mean|sum) over (all .*points) is #.": (word, which, cost) =>
      reduces(word) && which === lab.allPoints && reads(cost, costAt("before")),

    // Backward
    "With softmax and cross-entropy, each output's error is its answer less its target.": () => isSoftmax,
    "With squared error the output's slope stays in, so a sure and wrong answer learns slowly.": () =>
      isSquared && squeezes,
    "With a linear output, the error is the answer less the target.": () => isLinear,
    "The factor a\\(1 − a\\) cancels, leaving the answer less the target.": () =>
      network.output === "sigmoid" && !isSquared,
    "It is @, so @ should @.": (sign, z, way) =>
      z === subject.z && signOf(sign) === -signOf(way) && mayBe(signOf(sign), shown(page.equations[0].sides.at(-1))),
    "The error flies back, scaled by (?:the|each) weight on its way, and arrives as #.": (error) =>
      reads(error, symbols.get(`∂CP/∂${subject.a}`)),
    "The activation's slope says how much gets through.": isSteep,
    "A weight's derivative is its neuron's δ times the input that it carries.": () => !chosen.isBias,
    "A bias's derivative is its neuron's δ.": () => chosen.isBias,
    "P wants @ to @.": (name, way) =>
      name === chosen.name && mayBe(-signOf(way), shown(page.equations[0].sides.at(-1))),
    "P asks for no change to @.": (name) => name === chosen.name && page.equations[0].sides.at(-1) === "0",
    "With one point, the gradient is that point's own.": () => lab.batch.length === 1,
    "Each of (?:its|the) points makes the same trip, and the gradient is the (mean|sum) of theirs.": reduces,
    "Nudging a weight and watching the cost(?: of B, batch #,)? needs no backpropagation.": (number) =>
      batches > 1 ? isBatch(number, batches) : !number,
    "Over all # weights( and biases)?, the largest gap is (\\S+).": (count, biases, gap) => {
      const [nudged, exact] = page.equations.map(({ sides }) => shown(sides.at(-1)));
      const isLargest = overlap(minus(nudged, exact), [-1.05 * gap, 1.05 * gap]);
      return Number(count) === weightsOf(lab).length && Boolean(biases) === network.bias && isLargest;
    },
    "A nudge that crosses ReLU's corner sees another slope.": () => isRelu && network.hidden.length > 0,

    // The update
    "The gradient points uphill, so gradient descent takes η times it from each weight.": () =>
      training.optimizer === "sgd" && !penalty,
    "Gradient descent takes η times g from each weight.": () => training.optimizer === "sgd",
    "@ regularisation draws weights, but no bias, towards 0.": (name) => name === penalty,
    "This is momentum's first update, so m is just g.": () => training.optimizer === "momentum" && updates === 1,
    "Momentum steps against m, which blends g with the earlier gradients.": () =>
      training.optimizer === "momentum" && updates > 1,
    "This is Adam's first update, so m and s hold only this gradient.": () =>
      training.optimizer === "adam" && updates === 1,
    "This is Adam's update #, and m and s blend g and g2 with the earlier gradients.": (count) =>
      training.optimizer === "adam" && updates > 1 && Number(count) === updates,
    "Here @ stays the same.": (name) => name === chosen.name && reads("0", change("before", "after")),
    "Here @ @ by #(?:, although its gradient is @)?.": (name, way, amount, sign) =>
      name === chosen.name &&
      movedBy(way, amount, change("before", "after")) &&
      (!sign || signOf(sign) === signOf(way)) &&
      overlap(gradient[chosen.index], (sign ? signOf(sign) : -signOf(way)) > 0 ? [0, Infinity] : [-Infinity, 0]),

    // Before and after
    "The cost (fell|rose|shows no change).": (way) => batches === 1 && went(way, page, "C"),
    "With this one update the batch's cost (.*), and the whole cost (.*).": (own, whole) =>
      went(own, page, "CB") && went(whole, page, "C"),
    "The step set off downhill, and overshot.": () =>
      went("rose", page, batches > 1 ? "CB" : "C") && mayBe(-1, slopeOfStep),
    "The step was led uphill by (regularisation)?(?: or )?(the earlier gradients)?.": (byPenalty, byMemory) =>
      mayBe(1, slopeOfStep) &&
      Boolean(byPenalty) === Boolean(penalty) &&
      Boolean(byMemory) === (training.optimizer !== "sgd" && updates > 1),
    "P's own: # → #.": (...costs) =>
      compared({ ...lab, batches: 1 }, "CP", "").every((cost, k) => reads(costs[k], cost)),
    "Each of the # batches has now had its update.": (count) => Number(count) === batches,
    "Over them all, the @ (fell|rose|shows no change).": (cost, way) =>
      cost === lab.words.cost && went(way, page, "C", "from"),
    "Meanwhile @ (?:stayed the same|@ by #).": (name, way = "rose", amount = "0") =>
      name === chosen.name && movedBy(way, amount, change("start", "end")),
    "The @ C (averages|adds up) (half of each point's squared (?:error|miss)|each point's cross-entropy).": (
      cost,
      word,
      rule,
    ) => cost === lab.words.cost && reduces(word) && rule.startsWith("half") === isSquared,
    "Each equation of this iteration lies on the pages before.": () => batches === 1,

    // Matrices
    "Each row is a point, and each column a neuron.": always,
    "x3 is always 1, so its weights act as biases.": () => lab.x3ActsAsBias,
    "Showing points # to # of (?:the batch's )?#.": (first, last, count) =>
      first === String(lab.firstRow + 1) && last - first + 1 === lab.rows.length && Number(count) === lab.batch.length,
    "Softmax shares 1 out among each row's sums.": () => activation === "softmax",
    "Each sum goes through @.": (name) => name === activation.replace("sigmoid", "σ"),
    "This layer passes its sums on as they are.": () => activation === "linear",
    "How far each answer is above its target.": () => !isAdded,
    "Here the error is target − output.": () => isAdded,
    "That is the opposite of a − y in δ = a − y, so the updates will be added.": () => isAdded,
    "The deltas go back along the weights that the outputs came by.": () => layer < network.hidden.length,
    "How steep each neuron's activation is at its sum.": always,
    "Some texts call these slopes gradients.": always,
    "With cross-entropy the output's slope cancels, so the deltas are the errors.": () =>
      !isSquared && layer === network.hidden.length,
    "Each error times its own slope: ⊙ multiplies cell by cell.": () => page.matrixEquation.includes("⊙"),
    "Each weight's input times its neuron's delta, @ over # points?(, times η)?.": (word, count, scaled) =>
      reduces(word) && Number(count) === lab.batch.length && Boolean(scaled) === page.title.endsWith("updates"),
    "The updates are (added to|taken from) the old weights.": (way) => (way === "added to") === isAdded,
    "@ makes them from this gradient(?: and @ regularisation)?, (with no earlier ones yet|blended with earlier ones).":
      (name, which, memory) =>
        name.toLowerCase() === training.optimizer && which === penalty && memory.startsWith("blended") === updates > 1,

    // The truth table
    "Training says nothing about inputs that it never saw.": always,
    "A test point is scored, but not trained on.": () => lab.heldOut.length > 0,
    "With x3 = 0 the network loses its bias, and may well be wrong.": () => lab.x3ActsAsBias,

    // Add the lines
    "The first tile is (.*) times its weight @.": (input, name) =>
      page.tiles[0].endsWith(`·${input}`) && name === shownOutput.weights[0].name,
    "Where it is above 0 it pushes the answer towards blue, and where it is below, towards orange.": () => squeezes,
    "Where it is above 0 it counts for blue, and where it is below, in grey, against.": () => isSoftmax,
    "Where it is above 0, in blue, it raises the answer, and where it is below, in orange, it lowers it.": () =>
      isLinear && !isCurve,
    "(?:Where it is above 0 it raises the curve, and where it is below, it lowers it|At each x, the heights add up).":
      () => isCurve,
    "Add (.*) times @.": (input, name) =>
      page.tiles[shownOutput.weights.findIndex((each) => each.name === name)]?.endsWith(`·${input}`),
    "Where the tiles agree the colour deepens, and where they differ it fades.": () => !isCurve,
    "The bias @ is added everywhere alike, which gives the whole sum.": (name) =>
      network.bias && name === shownOutput.weights.at(-1).name,
    "There is no bias to add, so this is the whole sum.": () => !network.bias,
    "(?:Squeezing the sum gives the answer|The boundary stays where the sum is 0).": () => squeezes,
    "With a linear output, the sum is the answer.": () => isLinear,
    "(?:Softmax weighs the sum for blue against the other sums, and gives its share|The line is where that is a half).":
      () => isSoftmax,
  };
}

const patternOf = (claim) =>
  new RegExp(`^${claim.replaceAll("#", `(${NUMBER.source})`).replaceAll("@", "([^ ,]+)").replace(/\.$/, "\\.")}$`);

export function checkCaption(lab, page) {
  const claims = Object.entries(claimsAbout(lab, page));
  for (const sentence of page.caption.split(/(?<=[^.]\.) /)) {
    const [claim, isTrue] =
      claims.find(([each]) => patternOf(each).test(sentence)) ?? assert.fail(`"${sentence}" is not a known claim`);
    assert.ok(isTrue(...sentence.match(patternOf(claim)).slice(1)), `"${sentence}" is false`);
  }
  if (!page.place.startsWith("1 of") || page.tiles.length > 0 || page.title === "Checking the gradient") return;
  assert.equal(page.caption.includes("This is batch"), lab.batches > 1, "the first page names the batch");
  assert.equal(
    page.caption.includes("test point"),
    lab.follow === "held out",
    "the first page says why P is another point",
  );
}
