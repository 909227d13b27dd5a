import { checkCaption } from "./support/arithmetic/captions.js";
import { checkEquations, checkFigures, checkListedValues, checkReadouts } from "./support/arithmetic/numbers.js";
import { readScreen } from "./support/arithmetic/read.js";
import { caseNumber } from "./support/arithmetic/scenes.js";
import { checkMatrices, checkMatrixEquation, checkTiles, checkTruthTable } from "./support/arithmetic/tables.js";
import { overhear, visit } from "./support/arithmetic/visit.js";
import { expect, test } from "./support/fixtures.js";

// For a longer search, set STEP_CASES to a few hundred.
const CASES = Number(process.env.STEP_CASES ?? 8);
const CASES_A_TEST = 4;

/** Yields what is false on a page, so that a caller who needs only one fault runs no further checks. */
function* faultsOf(lab, page) {
  const checks = [
    checkReadouts,
    checkEquations,
    checkListedValues,
    checkFigures,
    checkMatrices,
    checkTruthTable,
    checkTiles,
    checkCaption,
  ];
  for (const check of [(_, each) => checkMatrixEquation(each), ...checks]) {
    try {
      check(lab, page);
    } catch (error) {
      yield `${page.title} (${page.place}): ${error.message}`;
    }
  }
}

async function openStage(server, open) {
  const room = await server.room();
  let heard;
  const beforeLoad = (page) => {
    heard = overhear(page);
  };
  const page = await open("laptop", room.joinUrl, { reducedMotion: "reduce", beforeLoad });
  return { server, room, page, heard };
}

for (let first = 0; first < CASES; first += CASES_A_TEST) {
  test(`every page adds up and every caption is true, in cases ${first} to ${first + CASES_A_TEST - 1}`, async ({
    server,
    open,
  }) => {
    const stage = await openStage(server, open);
    for (let number = first; number < first + CASES_A_TEST; number++) {
      const example = caseNumber(number);
      const pages = await visit(stage, example);
      const { scene, epochs, follow } = example;
      const about = `case ${number}: ${JSON.stringify({ ...scene, data: undefined, epochs, follow })}`;
      expect
        .soft(
          pages.flatMap(({ lab, shown }) => [...faultsOf(lab, shown)]),
          about,
        )
        .toEqual([]);
    }
  });
}

const OPPOSITES = [
  ["fell", "rose"],
  ["falls", "rises"],
  ["fall", "rise"],
  ["negative", "positive"],
  ["But P", "And P"],
  ["orange", "blue"],
];

/** Yields each way to spoil one number or one word of a text. */
function* spoilings(text) {
  for (const { 0: number, index } of text.matchAll(/\d+\.\d{3,}/g))
    yield text.slice(0, index) + (1.2 * Number(number) + 0.3).toFixed(3) + text.slice(index + number.length);
  for (const pair of OPPOSITES)
    for (const [word, opposite] of [pair, pair.toReversed()]) {
      const spoiled = text.replace(new RegExp(`\\b${word}\\b`), opposite);
      if (spoiled !== text) yield spoiled;
    }
}

/** Yields copies of what was read, each with one fault planted somewhere in it. */
function* planted(part) {
  if (typeof part === "string") {
    for (const text of spoilings(part)) yield { copy: text, what: `${part} as ${text}` };
    return;
  }
  for (const [key, inner] of Object.entries(part))
    for (const { copy, what } of planted(inner))
      yield { copy: Array.isArray(part) ? part.with(key, copy) : { ...part, [key]: copy }, what };
}

test("a wrong number or word anywhere on any page is caught", async ({ server, open }) => {
  const points = [
    [0.5, 0.2, 1],
    [-0.6, 0.4, 0],
    [0.3, -0.8, 0],
    [-0.4, -0.5, 1],
  ];
  const scene = {
    show: {},
    data: { points },
    network: { seed: 12, features: ["x1", "x2"], hidden: [1], activation: "tanh", output: "sigmoid", bias: true },
    training: {
      loss: "cross-entropy",
      reduction: "mean",
      rate: 0.5,
      batch: 2,
      optimizer: "momentum",
      penalty: "l2",
      penaltyRate: 0.3,
    },
  };
  const example = { scene, epochs: 1, follow: "picked", outputs: 1, random: () => 0 };
  const [missed, caught] = [[], []];
  const pages = await visit(await openStage(server, open), example);
  // With this seed, P's update and its epoch go opposite ways, so a caption about the wrong one is false.
  const captions = pages.map(({ shown }) => shown.caption).join(" ");
  expect(captions).toMatch(/and the whole cost fell\..*Over them all, the cost rose/);
  for (const { lab, shown } of pages) {
    expect([...faultsOf(lab, shown)]).toEqual([]);
    for (const { copy, what } of planted(shown))
      (faultsOf(lab, copy).next().done ? missed : caught).push(`${shown.title}: ${what}`);
  }
  expect(missed).toEqual([]);
  expect(caught.length).toBeGreaterThan(400);
});

test("the function guide's matrices add up", async ({ server, open }) => {
  const { room, page } = await openStage(server, open);
  await room.send({ type: "focus", view: "guide" });
  for (let part = 1; part < 6; part++) {
    const shown = await readScreen(page, (await room.send({ type: "turn" })).seq);
    expect(shown.matrixEquation.length).toBeGreaterThan(2);
    checkMatrixEquation(shown);
  }
});
