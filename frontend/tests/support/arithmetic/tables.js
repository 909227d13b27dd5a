/** Checks the matrices, the truth table and the tiles of Add the lines. */
import assert from "node:assert/strict";
import { evaluate } from "./formula.js";
import { assertAgree, assertShows, dot, exactly, minus, NUMBER, rounded, shown, times } from "./intervals.js";
import { stageOf, weightsOn } from "./numbers.js";
import { measure, neuronsOf, penaltyOn, softmax, trip } from "./reference.js";

const transposed = (rows) => rows[0].map((_, c) => rows.map((row) => row[c]));

/** Checks that each cell on the left of the equals sign is what the right makes it. */
export function checkMatrixEquation({ matrixEquation }) {
  if (matrixEquation.length === 0) return;
  const [result, equals, ...parts] = matrixEquation;
  assert.equal(equals, "=");
  const matrices = parts.filter(({ cells }) => cells).map(({ cells }) => cells.map((row) => row.map(shown)));
  const dotAt = parts.findIndex((part, k) => part === "·" && parts[k - 1]?.cells);
  const cellOf = (r, c) => {
    if (parts[0] === "T(") return matrices[0][c][r];
    if (parts[0] === "softmax(") return softmax(matrices[0][r])[c];
    const terms = dotAt < 0 ? parts : parts.toSpliced(dotAt - 1, 3, [dot(matrices[0][r], transposed(matrices[1])[c])]);
    const tokensOf = (part) => {
      if (part.cells) return [shown(part.cells[r][c])];
      return Array.isArray(part) ? part : part.match(/\.\.\.|[\d.]+|\p{L}+|\S/gu);
    };
    return evaluate(terms.flatMap(tokensOf));
  };
  for (const [r, row] of result.cells.entries())
    for (const [c, text] of row.entries()) assertShows(text, cellOf(r, c), `${result.label} at ${r}, ${c}`);
}

/** Returns the matrix that a label names. Some labels leave their layer to the page's title. */
function matrixCalled(lab, label, title) {
  if (label.endsWith(", transposed")) return transposed(matrixCalled(lab, label.replace(", transposed", ""), title));
  const { before, after } = lab.weights;
  const l = Number((label.match(/ayer (\d)/) ?? title.match(/ayer (\d)/))[1]) - 1;
  const sign = exactly(lab.words.cost === "error" ? -1 : 1);
  const trips = lab.rows.map((point) => trip(lab, before, point));
  const byPoint = (part, factor = exactly(1)) =>
    trips.map(({ layers }) => layers[l][part].map((each) => times(factor, each)));
  const byWeight = (of) => transposed(neuronsOf(lab.network)[l].map(({ weights }) => weights.map(of)));
  const factor = exactly((label.includes("negative") ? -1 : 1) * (label.startsWith("η") ? lab.training.rate : 1));
  const kinds = [
    [/^Inputs/, () => trips.map(({ layers }) => layers[0].inputs)],
    [/outputs, and 1/, () => trips.map(({ layers }) => layers[l + 1].inputs)],
    [/^Targets$/, () => trips.map(({ targets }) => targets)],
    [/weighted sums$/, () => byPoint("z")],
    [/outputs$/, () => byPoint("a")],
    [/slopes/, () => byPoint("slope")],
    [/errors$/, () => byPoint("error", sign)],
    [/deltas$/, () => byPoint("delta", sign)],
    [/^New/, () => byWeight(({ index }) => after[index])],
    [/weights$/, () => byWeight(({ index }) => before[index])],
    [/(updates|step)$/, () => byWeight(({ index }) => times(sign, minus(before[index], after[index])))],
    [/gradient$/, () => byWeight(({ index }) => times(factor, measure(lab, before, lab.batch).gradient[index]))],
    [/regularisation$/, () => byWeight((weight) => times(factor, penaltyOn(lab, weight, before[weight.index])))],
  ];
  return kinds.find(([pattern]) => pattern.test(label))[1]();
}

/** Checks that each matrix is what its label says, and that the line above them is true. */
export function checkMatrices(lab, page) {
  for (const { label, cells } of page.matrixEquation.filter((part) => part.cells)) {
    const wanted = matrixCalled(lab, label, page.title);
    assert.equal(cells.length, wanted.length, label);
    for (const [r, row] of cells.entries())
      for (const [c, text] of row.entries()) assertShows(text, wanted[r][c], `${label} at ${r}, ${c}`);
  }
  if (lab.view !== "matrices") return;
  const stage = stageOf(page);
  const batch = lab.batches > 1 && stage !== "end" ? `, batch ${lab.batchNumber} of ${lab.batches}` : "";
  const when = stage === "before" ? "before" : "after";
  const [word, number] = [lab.words.cost, `(${NUMBER.source})`];
  const pattern = `^Iteration ${lab.epoch + 1}${batch} · ${word} ${when} ${number} · Final ${word} ${number}$`;
  const [, now, final] = page.status.match(new RegExp(pattern, "i")) ?? assert.fail(`${page.status} is not ${pattern}`);
  assertShows(now, measure(lab, lab.weights[stage], lab.points).cost, "the cost now");
  assertShows(final, measure(lab, lab.weights.end, lab.points).cost, "the final cost");
}

export function checkTruthTable(lab, page) {
  for (const [x1, x2, x3, target, answer, verdict, trained] of page.truth) {
    const place = { x1: Number(x1), x2: Number(x2), x3: Number(x3) };
    const isHere = (point) => point.x1 === place.x1 && point.x2 === place.x2 && (point.x3 ?? 0) === place.x3;
    assert.equal(trained, lab.points.some(isHere) ? "yes" : "no");
    const y = Number(target === "1");
    const { layers, targets, mayWin } = trip(lab, weightsOn(page), { ...place, y });
    assertShows(answer, layers.at(-1).a.at(-1), "the answer");
    const twins = [...lab.points, ...lab.heldOut].filter((point) =>
      isHere(lab.x3ActsAsBias ? { ...point, x3: place.x3 } : point),
    );
    assert.equal(
      target === "?",
      new Set(twins.map((point) => point.y)).size !== 1,
      `the target at ${x1}, ${x2}, ${x3}`,
    );
    if (target === "?") continue;
    assert.equal(y, twins[0].y);
    assertShows(target, targets.at(-1), "the target");
    assert.ok(mayWin[verdict === "right" ? y : 1 - y], `${answer} for ${target} is called ${verdict}`);
  }
}

export function checkTiles(lab, page) {
  if (page.tiles.length === 0) return;
  const neuron = neuronsOf(lab.network)
    .at(-1)
    .at(lab.network.outputs > 1 ? 1 : 0);
  for (const [i, { index, isBias, name }] of neuron.weights.entries()) {
    const text = isBias ? page.tiles[i].split(`with ${name} = `)[1] : page.tiles[i].split("·")[0];
    if (text) assertAgree(rounded(text), weightsOn(page)[index], `the tile of ${name}`);
  }
  const formulas = { sigmoid: "σ(z)", tanh: "tanh(z)", linear: "z", softmax: "its share" };
  assert.equal(page.tiles.at(-1), `${neuron.a} = ${formulas[lab.network.output]}`);
}
