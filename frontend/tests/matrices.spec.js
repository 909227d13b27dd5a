import { readFileSync } from "node:fs";
import { expect, press, test } from "./support/fixtures.js";

// The figures that "Visualizing Deep Learning" prints for this network, cut to eight characters.
const PUBLISHED = JSON.parse(readFileSync(new URL("support/xor-matrices.json", import.meta.url), "utf8"));

const matricesOn = (page) =>
  page
    .locator(".matrix")
    .evaluateAll((all) =>
      all.map((matrix) => [
        matrix.querySelector("figcaption").textContent,
        [...matrix.querySelectorAll("tr:has(td)")].map((row) =>
          [...row.querySelectorAll("td")].map((cell) => Number(cell.textContent.replace("−", "-"))),
        ),
      ]),
    );

const cellPixels = (page) =>
  page
    .locator(".matrix td")
    .first()
    .evaluate((cell) => Number.parseFloat(getComputedStyle(cell).fontSize));

function published(label) {
  const values = PUBLISHED[label.replace(", transposed", "").replace("Old layer", "Layer")];
  return label.endsWith("transposed") ? values[0].map((_, c) => values.map((row) => row[c])) : values;
}

test("a fresh room's first Step shows every published matrix on a phone", async ({ server, open }) => {
  const room = await server.room("xor-matrices");
  const [teacher, phone] = await Promise.all([open("laptop", room.teacherUrl), open("phone", room.joinUrl)]);
  await press(teacher, "Step");
  await expect(phone.locator("#errors")).toContainText("Error before 0.506702");
  await expect(teacher.locator("#page-count")).toHaveText("1 of 15");
  const seen = new Set();
  for (let page = 1; page <= 14; page++) {
    await expect(phone.locator("#page-count")).toHaveText(`${page} of 15`);
    await expect(phone.locator(".tables")).toHaveCount(1);
    await expect(phone.locator(".tables")).toBeInViewport({ ratio: 1 });
    expect(await cellPixels(phone)).toBeGreaterThanOrEqual(13);
    for (const [label, values] of await matricesOn(phone)) {
      const want = published(label);
      expect(
        values.map((row) => row.length),
        label,
      ).toEqual(want.map((row) => row.length));
      expect(Math.max(...values.flat().map((value, k) => Math.abs(value - want.flat()[k]))), label).toBeLessThanOrEqual(
        2e-5,
      );
      seen.add(label);
    }
    await teacher.keyboard.press("PageDown");
  }
  expect([...seen]).toEqual(expect.arrayContaining(Object.keys(PUBLISHED)));
});

test("the teacher runs 10,000 iterations, slides among them, and finds the input that it gets wrong", async ({
  server,
  open,
}) => {
  const room = await server.room("xor-matrices");
  const [teacher, projector] = await Promise.all([
    open("laptop", room.teacherUrl),
    open("projector", room.projectorUrl),
  ]);
  await expect(projector.locator(".matrix figcaption")).toHaveText(["Layer 1 weights", "Layer 2 weights"]);
  for (const [label, values] of await matricesOn(projector))
    expect(values.flat(), label).toEqual(
      published(label).flatMap((row) => row.map((each) => expect.closeTo(each, 2.9))),
    );
  for (const page of [teacher, projector]) await expect(page.locator("#curve")).toBeHidden();
  await expect(teacher.getByLabel("Iterations", { exact: true })).toHaveValue("10");
  await teacher.getByLabel("Iterations", { exact: true }).fill("10000");
  await press(teacher, "Run");
  await expect(projector.locator("#errors")).toHaveText(
    "Iteration 10000 · Error after 0.004868 · Final error 0.004868",
  );
  await teacher.getByLabel("View", { exact: true }).selectOption("truth");
  await expect(projector.locator(".truth [data-unseen]")).toHaveCount(4);
  await expect(projector.locator(".truth tr:has([data-wrong]) td")).toHaveText([
    "1",
    "0",
    "0",
    "1",
    /^0\.0/,
    "wrong",
    "no",
  ]);

  await press(teacher, "Done");
  await expect(teacher.locator("#page-count")).toHaveText("15 of 15");
  await room.send({ type: "focus", page: 0 });
  await teacher.getByRole("slider", { name: "Iteration" }).fill("1");
  await expect(projector.locator("#errors")).toHaveText("Iteration 1 · Error before 0.506702 · Final error 0.004868");
  await expect(teacher.locator("#errors")).toContainText("Iteration 1 ");
  await teacher.locator("[data-cell='1,2']").hover();
  await expect(projector.locator("#caption")).toHaveText(
    "−1.720650 = 0 × 0.454217 + 1 × (−0.806490) + 1 × (−0.914160)",
  );
  await expect(projector.locator("td[data-lit=true]")).toHaveCount(7);
  expect(await cellPixels(projector)).toBeGreaterThanOrEqual(44);
  await expect(projector.locator(".tables")).toBeInViewport({ ratio: 1 });

  await teacher.getByLabel("View", { exact: true }).selectOption("guide");
  await expect(projector.locator("#page-count")).toHaveText("1 of 6");
  await room.send({ type: "turn", by: 4 });
  await expect(projector.locator("#board-title")).toHaveText("The transpose");
  expect((await matricesOn(projector))[0][1]).toEqual([
    [1, 4],
    [2, -5],
    [3, 6],
  ]);
});

test("any scene works in matrices, with its own signs, a few points at a time", async ({ server, open }) => {
  const room = await server.room("xor");
  await room.send({ type: "focus", point: 1 });
  await room.send({ type: "focus", view: "matrices" });
  const teacher = await open("laptop", room.teacherUrl);
  await press(teacher, "Step");
  await press(teacher, "Later points");
  await expect(teacher.locator("#caption")).toContainText("points 6 to 10 of 24");
  const [[, sums], [, inputs], [, weights]] = await matricesOn(teacher);
  const { x1, x2 } = (await room.state()).points[5];
  expect(inputs[0]).toEqual([x1, x2, 1]);
  expect(sums[0][0]).toBeCloseTo(x1 * weights[0][0] + x2 * weights[1][0] + weights[2][0], 5);

  await room.send({ type: "focus", page: 11 });
  await expect(teacher.locator("#board-title")).toHaveText("New layer 1 weights");
  await expect(teacher.locator(".tables .sign")).toHaveText(["=", "−"]);
  const [[, fresh], [, old], [, updates]] = await matricesOn(teacher);
  expect(fresh[2][1]).toBeCloseTo(old[2][1] - updates[2][1], 5);
});

test("every page of every kind of network shows finite numbers", async ({ server, open }) => {
  const cases = readFileSync(new URL("../../cmd/chalknet/testdata/cases.jsonl", import.meta.url), "utf8")
    .trim()
    .split("\n");
  const kinds = new Map(
    cases
      .map((line) => JSON.parse(line).scene)
      .map((scene) => [scene.network.output + scene.training.loss + Math.min(scene.network.hidden.length, 1), scene]),
  );
  const room = await server.room();
  const page = await open("phone", room.joinUrl, { reducedMotion: "reduce", deviceScaleFactor: 1 });
  const show = async (command) => {
    const { seq } = await room.send(command);
    await page.waitForFunction(
      (wanted) => Number(document.body.dataset.seq) >= wanted && document.body.dataset.board,
      seq,
    );
    return page.locator("main").innerHTML();
  };
  for (const scene of [...kinds.values(), "single-layer"]) {
    await room.send({ type: "load", scene });
    for (const view of ["network", "matrices", "sum"]) {
      await room.send({ type: "step" });
      let html = await show({ type: "focus", view });
      while (!/>(\d+) of \1</.test(html)) {
        expect(html).not.toMatch(/NaN|undefined|Infinity/);
        html = await show({ type: "turn" });
      }
      expect(html).not.toMatch(/NaN|undefined|Infinity/);
    }
  }
});

test("the widest matrices stay readable on a phone, and scroll within the board", async ({ server, open }) => {
  const room = await server.room("spiral");
  const phone = await open("phone", room.joinUrl);
  for (const command of [{ type: "focus", view: "matrices" }, { type: "step" }]) await room.send(command);
  const sums = phone.locator(".matrix").first();
  await expect(sums.locator("td").first()).toHaveCSS("font-size", "13px");
  await expect(sums.locator("[tabindex]")).toHaveCount(1);
  await sums.locator("td").last().scrollIntoViewIfNeeded();
  await expect(sums.locator("td").last()).toBeInViewport({ ratio: 0.9 });
  expect(await phone.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
});

test("the weights are set out between iterations, and the slider keeps its page through iteration 0", async ({
  server,
  open,
}) => {
  const room = await server.room({
    show: { view: "matrices" },
    data: { points: [[0.5, 0.5, 1]] },
  });
  const teacher = await open("laptop", room.teacherUrl);
  await room.send({ type: "step" });
  await room.send({ type: "focus", page: 4 });
  await expect(teacher.locator("#page-count")).toHaveText("5 of 14");
  const slider = teacher.getByRole("slider", { name: "Iteration" });
  await slider.fill("0");
  await expect(teacher.locator("#board-title")).toHaveText("The weights, as matrices");
  const [, [, outputWeights]] = await matricesOn(teacher);
  const { w, b } = (await room.state()).weights[1];
  expect(outputWeights.flat()).toEqual([...w[0], ...b].map((weight) => expect.closeTo(weight, 2.9)));
  await slider.fill("1");
  await expect(teacher.locator("#page-count")).toHaveText("5 of 14");
});

test("the truth table knows a test point, and answers on its target's scale", async ({ server, open }) => {
  const room = await server.room("xor-matrices");
  await room.send({ type: "configure", heldOutShare: 0.25 });
  await room.send({ type: "focus", view: "truth" });
  const phone = await open("phone", room.joinUrl);
  const rows = (await room.state()).points.map(({ heldOut }) => (heldOut ? "no" : "yes"));
  expect(rows).toContain("no");
  await expect(phone.locator(".truth").first().locator("td:last-child")).toHaveText(rows);
  await expect(phone.locator("#caption")).toContainText("A test point is scored, but not trained on.");

  const load = (output, layer) =>
    room.send({
      type: "load",
      scene: {
        data: {
          points: [
            [0, 0, 1, 0],
            [1, 1, 1, 1],
          ],
        },
        network: { hidden: [], output, weights: [layer] },
      },
    });
  for (const [output, layer, cells] of [
    ["tanh", { w: [[0, 0]], b: [-1] }, ["−1", "−0.762", "right"]],
    [
      "softmax",
      {
        w: [
          [0, 0],
          [0, 0],
        ],
        b: [1, 0],
      },
      ["0", "0.269", "right"],
    ],
  ]) {
    await load(output, layer);
    await room.send({ type: "focus", view: "truth" });
    await expect(phone.locator(".truth tr").nth(1).locator("td")).toHaveText(["0", "0", "1", ...cells, "yes"]);
    await expect(phone.locator("#caption")).not.toContainText("loses its bias");
  }
});
