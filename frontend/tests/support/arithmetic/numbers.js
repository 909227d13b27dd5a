/** Checks that the numbers on a page follow from the weights in its diagram, and from one another. */
import assert from "node:assert/strict";
import { evaluate } from "./formula.js";
import {
  ANYTHING,
  assertAgree,
  assertShows,
  exactly,
  over,
  overlap,
  plus,
  rounded,
  shown,
  times,
  total,
} from "./intervals.js";
import { measure, neuronsOf, symbolsOf } from "./reference.js";

export const weightsOn = (page) => page.weights.map(([, text]) => rounded(text));
export const weightsOf = (lab) =>
  neuronsOf(lab.network)
    .flat()
    .flatMap(({ weights }) => weights)
    .sort((a, b) => a.index - b.index);

/** Which weights a page must draw: those before the update, after it, or at the epoch's end. */
export function stageOf({ title }) {
  if (/^The whole|before and after$/.test(title)) return "end";
  return /^(The update|Forward again|New layer)/.test(title) ? "after" : "before";
}

export function assertChange(text, [before, after], what) {
  const ends = text.split(" → ");
  assert.equal(ends.length, 2, `${what} reads ${text}`);
  assertShows(ends[0], before, `${what}, before,`);
  assertShows(ends[1], after, `${what}, after,`);
}

export function checkReadouts(lab, page) {
  const stage = stageOf(page);
  for (const { index, name } of weightsOf(lab)) {
    assert.equal(page.weights[index][0], name);
    assertAgree(weightsOn(page)[index], lab.weights[stage][index], `the diagram's ${name}`);
  }
  const { cost, trips } = measure(lab, weightsOn(page), lab.points);
  assertShows(page.readouts.cost, cost, "the cost");
  const done = { before: lab.batchNumber - 1, after: lab.batchNumber, end: lab.batches }[stage];
  const part = done > 0 ? ` + ${done}/${lab.batches}` : "";
  assert.equal(page.readouts.epoch, done === lab.batches ? `${lab.epoch + 1}` : lab.epoch + part);
  if (lab.network.output === "linear") return;
  const mayBeRight = trips.filter(({ mayWin }, k) => mayWin[lab.points[k].y]);
  const least = mayBeRight.filter(({ mayWin }) => mayWin.filter(Boolean).length === 1).length;
  const [correct, count] = page.readouts.correct.split(" / ").map(Number);
  assertAgree(exactly(correct), [least, mayBeRight.length], "the number correct");
  assert.equal(count, lab.points.length);
}

/** Returns what the symbols of a page's equations stand for. */
export function symbolsOn(lab) {
  const symbols = symbolsOf(lab, lab.weights.before, lab.p);
  const { gradient, trips } = measure(lab, lab.weights.before, lab.batch);
  for (const { index, name } of weightsOf(lab)) {
    symbols.set(`∂${lab.batches > 1 ? "CB" : "C"}/∂${name}`, gradient[index]);
    symbols.set(`Σ∂CP/∂${name}`, total(trips.map((each) => each.gradient[index])));
    symbols.set(`new${name}`, lab.weights.after[index]);
  }
  const { rate, penaltyRate } = lab.training;
  return symbols.set("N", exactly(lab.batch.length)).set("η", exactly(rate)).set("λ", exactly(penaltyRate));
}

/** Returns the two things that a comparison with this name and label must be of. */
export function compared(lab, name, label) {
  const isOfEpoch = label === `from ${lab.words.epoch} ${lab.epoch} to ${lab.epoch + 1}`;
  const stages = (isOfEpoch ? ["start", "end"] : ["before", "after"]).map((stage) => lab.weights[stage]);
  const labels = { CB: [`batch ${lab.batchNumber} alone`], C: [lab.allPoints, `by batch ${lab.batchNumber}'s update`] };
  if (lab.batches > 1) assert.ok(isOfEpoch || labels[name]?.includes(label), `${name} is compared "${label}"`);
  const points = { C: lab.points, CB: lab.batch }[name];
  return stages.map((weights) =>
    points ? measure(lab, weights, points).cost : symbolsOf(lab, weights, lab.p).get(name),
  );
}

export function checkEquations(lab, page) {
  const symbols = symbolsOn(lab);
  for (const { sides, label } of page.equations) {
    if (sides[1].includes("→")) {
      assertChange(sides[1], compared(lab, sides[0], label), `${sides[0]} ${label}`);
      continue;
    }
    // The optimiser's own symbols mean what their equations say, and the new weight must follow from them.
    if (["g", "m", "s"].includes(sides[0])) {
      assert.ok(!symbols.has(sides[0]), `${sides[0]} has two meanings`);
      symbols.set(sides[0], shown(sides.at(-1)));
    }
    const values = sides.map((side) => {
      // The nudges are checked below.
      if (side.includes("ε")) return ANYTHING;
      const joined = side.replace("Σ exp ( u )", "Σexp(u)").replace(/(Σ|new) /, "$1");
      return evaluate(joined.split(" "), symbols);
    });
    for (const [k, one] of values.entries())
      for (const [i, other] of values.slice(0, k).entries()) assertAgree(one, other, `${sides[k]} = ${sides[i]}`);
  }
  if (/^The (average|sum) over/.test(page.title)) checkTerms(lab, page);
  if (page.title === "Checking the gradient") {
    const [weights, { index }] = [lab.weights.before, lab.chosen];
    const costWith = (nudge) => measure(lab, weights.with(index, plus(weights[index], exactly(nudge))), lab.batch).cost;
    const [up, down, step] = page.equations[0].sides[1].split(" ").filter((token) => /\d/.test(token));
    assertShows(up, costWith(0.0001), "the cost after a nudge up");
    assertShows(down, costWith(-0.0001), "the cost after a nudge down");
    assert.equal(step, "0.0002");
  }
}

function checkTerms(lab, page) {
  const isMean = lab.training.reduction === "mean";
  assert.match(page.title, new RegExp(`^The ${isMean ? "average" : "sum"} over ${lab.batch.length} points?$`));
  const gradients = measure(lab, lab.weights.before, lab.batch).trips.map(({ gradient }) => gradient[lab.chosen.index]);
  const terms = page.equations[0].sides[2].split(" ").filter((token) => /\d/.test(token));
  if (isMean) assert.equal(terms.pop(), String(lab.batch.length));
  for (const term of terms)
    assert.ok(
      gradients.some((each) => overlap(each, shown(term))),
      `no point's gradient is ${term}`,
    );
}

export function checkListedValues(lab, page) {
  const symbols = symbolsOn(lab);
  const at = (stage, name) => symbolsOf(lab, lab.weights[stage], lab.p).get(name);
  const stages = stageOf(page) === "end" ? ["start", "end"] : ["before", "after"];
  const isOfBatch = /^The (average|sum)/.test(page.title);
  const prefix = isOfBatch ? `∂${lab.batches > 1 ? "CB" : "C"}/∂` : page.title.endsWith("gradient") ? "∂CP/∂" : "";
  for (const [name, text] of page.listedValues) {
    if (stageOf(page) === "before") assertShows(text, symbols.get(prefix + name), prefix + name);
    else
      assertChange(
        text,
        stages.map((stage) => at(stage, name)),
        name,
      );
  }
}

export const steepestOf = (activation) => (activation === "sigmoid" ? 0.25 : 1);

/** Checks the diagram's values, P's label, and the figure beside the diagram. */
export function checkFigures(lab, page) {
  const symbols = symbolsOf(lab, weightsOn(page), lab.p);
  const neurons = neuronsOf(lab.network);
  for (const [key, text] of page.values) {
    const [l, j] = key.split(".").map(Number);
    assertShows(text, symbols.get(l < 0 ? lab.network.features[j] : neurons[l][j].a), `the diagram's node ${key}`);
  }
  for (const key of page.saturated) {
    const [l, j] = key.split(".").map(Number);
    assertAgree(
      symbols.get(`slope ${neurons[l][j].a}`),
      [0, steepestOf(lab.network.activation) / 10],
      `saturated ${key}`,
    );
  }
  const [, name, value] = page.pointLabel.match(/^P: (\S+) (?:= )?(.*)$/) ?? [];
  if (name) assertShows(value, symbols.get(name === "cost" ? "CP" : name), `P's ${name}`);
  for (const [output, slope] of page.curves)
    assertShows(slope.replace("slope ", ""), symbols.get(`slope ${output}`), output);
  if (page.gradientLabels.length > 0) {
    const old = symbolsOn(lab);
    const [mean, own] = page.gradientLabels.map((text) => text.split(" ")[1]);
    assertShows(mean, over(old.get(`Σ∂CP/∂${lab.chosen.name}`), old.get("N")), "the gradients' mean");
    assertShows(own, old.get(`∂CP/∂${lab.chosen.name}`), "P's gradient");
  }
  checkTable(lab, page, symbols);
}

function checkTable(lab, page, symbols) {
  if (stageOf(page) === "end") {
    const moments = ["At the start", `Before batch ${lab.batchNumber}`, `After batch ${lab.batchNumber}`, "At the end"];
    for (const [when, cost] of page.table) {
      const stage = ["start", "before", "after", "end"][moments.indexOf(when)];
      assertShows(cost, measure(lab, lab.weights[stage], lab.points).cost, when);
    }
  } else if (page.table[0]?.[0].includes("→")) {
    let soFar = exactly(1);
    for (const [link, slope, product] of page.table) {
      const [from, to] = link.replace("Cp", "CP").split(" → ");
      assertShows(slope, symbols.get(`∂${to}/∂${from}`), link);
      assertShows(product, times(soFar, shown(slope)), `the product at ${link}`);
      soFar = shown(product);
    }
    assertAgree(soFar, symbols.get(`∂CP/∂${lab.chosen.name}`), "the chain's product");
  } else {
    for (const [j, [, sum, share]] of page.table.entries()) {
      assertShows(sum, symbols.get(`u${j + 1}`), "a class's sum");
      assertShows(share, symbols.get(`a${j + 1}`), "a class's share");
    }
  }
}
