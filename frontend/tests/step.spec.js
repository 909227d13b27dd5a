import { readFileSync } from "node:fs";
import { click, coloursAt, expect, pixelAt, press, readouts, tap, test } from "./support/fixtures.js";
import { HOST_KEY } from "./support/server.js";

const title = (page) => page.locator("#board-title");
const results = (page) => page.locator(".equation > span:last-child").allTextContents();
const listedValues = (page) => page.locator(".value-list li").allTextContents();

async function turnTo(teacher, key, screen, name) {
  await teacher.keyboard.press(key);
  await expect(title(screen)).toHaveText(name);
}

test("a student reads the whole worked example off the phone", async ({ server, open }) => {
  const room = await server.room("worked-example");
  const [teacher, phone] = await Promise.all([open("laptop", room.teacherUrl), open("phone", room.joinUrl)]);
  const next = (name) => turnTo(teacher, "PageDown", phone, name);
  await press(teacher, "Step");
  await expect(title(phone)).toHaveText("Forward: neuron 1");
  await expect(title(teacher)).toHaveText("Forward: neuron 1");
  expect(await results(phone)).toEqual(["=0.300", "=0.291"]);
  await expect(phone.locator("#work")).toContainText("=1.000·0.500+(−1.000)·0.200+0");
  await expect(phone.locator("#beside")).toContainText("slope 0.915");
  await expect(phone.locator("#close-up .term")).toHaveText(["w₁₁1.000", "w₁₂−1.000", "b₁0.000"]);
  await next("Forward: the output");
  expect(await results(phone)).toEqual(["=0.083", "=0.521"]);
  await next("The cost of P");
  expect(await results(phone)).toEqual(["=0.653"]);
  await next("The output's error");
  expect(await results(phone)).toEqual(["=−0.479"]);
  await expect(phone.locator(".cancelled")).toHaveText(["a(1−a)", "a(1−a)"]);
  await next("Back to neuron 1");
  await expect(phone.locator("#work")).toContainText("=−0.479·2.000·0.915=−0.877");
  await expect(phone.locator("#diagram .moving-error")).toHaveText("−0.959");
  await expect(phone.locator("#close-up")).toBeInViewport({ ratio: 1 });
  await expect(phone.locator("#close-up .term")).toHaveText(["v₁2.000"]);

  const derivatives = ["w₁₁ −0.439", "w₁₂ −0.175", "b₁ −0.877", "v₁ −0.140", "c −0.479"];
  await next("P's gradient");
  expect(await listedValues(phone)).toEqual(derivatives);
  await next("The average over 1 point");
  expect(await listedValues(phone)).toEqual(derivatives);
  expect(await readouts(phone)).toMatchObject({ epoch: "0", cost: "0.653" });
  await expect(phone.locator("#diagram .value").first()).toHaveText("1.000");

  await next("The update");
  expect(await listedValues(phone)).toEqual([
    "w₁₁ 1.000 → 1.439",
    "w₁₂ −1.000 → −0.825",
    "b₁ 0 → 0.877",
    "v₁ 2.000 → 2.140",
    "c −0.500 → −0.021",
  ]);
  await expect(phone.locator("#diagram .value").first()).toHaveText("1.439");
  await next("Forward again");
  expect(await listedValues(phone)).toEqual([
    "z₁ 0.300 → 1.432",
    "h₁ 0.291 → 0.892",
    "z 0.083 → 1.888",
    "a 0.521 → 0.869",
  ]);
  await expect(phone.locator(".equation")).toHaveText("C=0.653 → 0.141");

  await teacher.keyboard.press("PageDown");
  await turnTo(teacher, "PageUp", phone, "The update");
  await turnTo(teacher, "ArrowLeft", phone, "The average over 1 point");
  await expect(phone.getByTestId("cost")).toHaveText("0.653");
  expect((await room.state()).epoch).toBe(1);
  await press(teacher, "Check the gradient");
  await expect(phone.locator("#caption")).toHaveText(/largest gap is \d\.\de-(9|10)\./);
  await press(teacher, "Done");
  await expect(phone.locator("#board")).toBeHidden();
  expect(await readouts(phone)).toMatchObject({ epoch: "1", cost: "0.141" });
});

test("the teacher picks P and a weight, and a latecomer lands on the same page", async ({ server, open }) => {
  const points = [
    [0.5, 0.5, 1],
    [-0.5, 0.5, 0],
    [0.9, -0.9, 0],
  ];
  const weights = [
    {
      w: [
        [1, 1],
        [3, -3],
      ],
      b: [0, 0],
    },
    { w: [[1, 0.5]], b: [0] },
  ];
  const room = await server.room({ data: { points }, network: { hidden: [2], weights } });
  const teacher = await open("laptop", room.teacherUrl);
  await click(teacher, -0.5, 0.5);
  await press(teacher, "Step");
  await expect(teacher.locator("#work")).toContainText("1.000·(−0.500)+1.000·0.500");
  await click(teacher, 0.9, -0.9);
  await turnTo(teacher, "ArrowRight", teacher, "Forward: neuron 2");
  await expect(teacher.locator("#beside .saturated")).toHaveCount(1);
  await expect(teacher.locator("#diagram [data-saturated]")).toHaveAttribute("data-node", "0.1");
  expect((await room.state()).points[2]).toMatchObject({ x1: 0.9, x2: -0.9 });

  await teacher.locator("#diagram .term", { hasText: "w₁₂" }).click();
  await expect(title(teacher)).toHaveText("P's gradient");
  const projector = await open("projector", room.projectorUrl);
  await expect(title(projector)).toHaveText("P's gradient");
  await expect(projector.locator(".side-table tr > :first-child")).toHaveText([
    "Link",
    "w₁₂ → z₁",
    "z₁ → h₁",
    "h₁ → z",
    "z → a",
    "a → Cₚ",
  ]);
  const cells = (await projector.locator(".side-table td").allTextContents()).map((text) =>
    Number(text.replace("−", "-")),
  );
  for (let k = 2; k < cells.length; k += 2) expect(cells[k + 1]).toBeCloseTo(cells[k - 1] * cells[k], 2);
  await expect(projector.locator("#diagram .term[data-lit=true] .name")).toHaveText(["w₁₂", "v₁"]);

  await press(teacher, "Next");
  await expect(projector.locator("#beside-title")).toHaveText("Each point's gradient for w₁₂");
  const [mean] = await results(projector);
  await expect(projector.locator(".gradient-plot")).toHaveAccessibleName(`3 gradients, with mean ${mean.slice(1)}`);
});

test("a student follows their own point or a lent one, and late edits wait faintly", async ({ server, open }) => {
  const room = await server.room("xor");
  const [owner, other] = await Promise.all([open("phone", room.joinUrl), open("phone", room.joinUrl)]);
  await tap(owner, 0, 0.9);
  await expect(other.getByTestId("correct")).toHaveText(/ 25$/);
  const { x2 } = (await room.state()).points[24];
  await room.send({ type: "focus", point: 1 });
  await room.send({ type: "step" });
  for (const phone of [owner, other]) await press(phone, "My point");
  await expect(owner.locator("#caption")).toContainText("P is yours");
  await expect(owner.locator("#work")).toContainText(`·${x2.toFixed(3)}`);
  await expect(other.locator("#caption")).toContainText("lent to you");
  await room.send({ type: "focus", weight: 0 });
  for (const phone of [owner, other]) await expect(title(phone)).toHaveText("My point's gradient");
  expect(await listedValues(owner)).toHaveLength(13);
  expect(await listedValues(owner)).not.toEqual(await listedValues(other));

  await tap(other, 0, -0.9);
  const opacity = () =>
    owner
      .locator("#markers")
      .evaluate((canvas) => canvas.getContext("2d").getImageData(canvas.width / 2, 0.95 * canvas.width, 1, 1).data[3]);
  await expect.poll(opacity).toBeGreaterThan(0);
  expect(await opacity()).toBeLessThan(128);
  await expect(owner.getByTestId("correct")).toHaveText(/ 25$/);
  await room.send({ type: "step" });
  await expect(owner.getByTestId("correct")).toHaveText(/ 26$/);
  await expect.poll(opacity).toBe(255);
});

test("every page fits a projector, large, and a phone, whatever the panels say", async ({ server, open }) => {
  const room = await server.room("overfitting");
  const [projector, phone] = await Promise.all([open("projector", room.projectorUrl), open("phone", room.joinUrl)]);
  const pixels = (selector) =>
    projector
      .locator(selector)
      .last()
      .evaluate((each) => Number.parseFloat(getComputedStyle(each).fontSize));
  const overflow = () =>
    projector.locator("#work").evaluate((work) => work.firstChild.offsetHeight - work.clientHeight);
  const expectLarge = async (place) => {
    for (const screen of [projector, phone]) await expect(screen.locator("#page-count")).toHaveText(place);
    await expect.poll(() => pixels(".equation"), place).toBeGreaterThanOrEqual(64);
    await expect.poll(overflow, place).toBeLessThanOrEqual(1);
    expect(await pixels("#caption")).toBeGreaterThanOrEqual(34);
    await expect(projector.locator("#board")).toBeInViewport({ ratio: 1 });
    expect(await phone.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  };

  await room.send({ type: "show", panels: ["network"] });
  await expect(projector.locator("#diagram .number")).toHaveText(["x₁", "x₂", "h₁", "h₂", "h₃", "h₄", "a"]);
  await expect(projector.locator("#diagram")).not.toContainText(/\d/);
  const looks = await projector
    .locator("#diagram .edge")
    .evaluateAll((edges) => edges.map((edge) => getComputedStyle(edge)).map((s) => s.strokeWidth + s.strokeDasharray));
  expect(new Set(looks).size, "the edges are even").toBe(1);

  await room.send({ type: "step" });
  const widths = new Set();
  for (let page = 1; page <= 15; page++) {
    await expectLarge(`${page} of 15`);
    await expect.poll(() => pixels("#diagram .value"), "the diagram's weights").toBeGreaterThanOrEqual(24);
    const { x, width } = await projector.locator("#diagram .canvas").boundingBox();
    widths.add(`${x} ${width}`);
    await room.send({ type: "turn" });
  }
  expect(widths.size, "the diagram keeps its place").toBe(1);
  await expect(projector.locator("#plot")).toBeHidden();

  // The longest pages there are: a sum of nine terms, and Adam's update, which then goes under a question.
  await room.send({ type: "load", scene: "spiral" });
  await room.send({ type: "step" });
  await room.send({ type: "turn" });
  await expectLarge("2 of 14");
  await expect(projector.locator(".ellipsis")).toHaveCount(2);
  await expect(phone.locator(".ellipsis")).toHaveCount(0);
  await room.send({ type: "focus", page: 11 });
  await expectLarge("12 of 14");
  await expect(projector.locator("#caption")).toContainText("Adam's update");
  await room.send({ type: "ask", kind: "choice", text: "Which way?", options: ["Up", "Down"] });
  await expect(projector.locator("#question")).toBeInViewport({ ratio: 1 });
  expect(await pixels("#question-text")).toBeGreaterThanOrEqual(48);
  await expectLarge("12 of 14");
});

test("the lines add up, one at a time, to the plot's own field", async ({ server, open }) => {
  const room = await server.room("circle");
  await room.send({ type: "train" });
  const [teacher, phone] = await Promise.all([open("laptop", room.teacherUrl), open("phone", room.joinUrl)]);
  await expect(teacher.getByTestId("epoch")).toHaveText("200");
  await teacher.getByLabel("View", { exact: true }).selectOption("sum");
  const ring = [
    [0.8, 0],
    [-0.8, 0],
    [0, 0.8],
    [0, -0.8],
  ];
  const total = () => coloursAt(phone, ".tiles > :nth-last-child(2) canvas", [[0, 0], ...ring]);
  await expect(phone.locator(".tile:not([data-later])")).toHaveCount(2);
  expect((await total()).filter((colour) => colour === "blue").length, "one line fences nothing in").toBeGreaterThan(1);
  await expect(teacher.locator("#page-count")).toHaveText("1 of 5");
  for (let k = 0; k < 4; k++) await teacher.keyboard.press("PageDown");
  await expect(phone.locator(".tile:not([data-later])")).toHaveCount(5);
  await expect.poll(total).toEqual(["blue", ...ring.map(() => "orange")]);
});

test("the teacher reads the curve, rewinds on it, and moves the lines by hand", async ({ server, open }) => {
  const room = await server.room("blobs");
  await room.send({ type: "train", epochs: 20 });
  const sent = [];
  const beforeLoad = (page) =>
    page.on("websocket", (socket) => socket.on("framesent", ({ payload }) => sent.push(JSON.parse(payload))));
  const [teacher, phone] = await Promise.all([
    open("laptop", room.teacherUrl, { beforeLoad }),
    open("phone", room.joinUrl),
  ]);
  await expect(teacher.getByTestId("epoch")).toHaveText("20");
  const { x, y, width, height } = await teacher.getByRole("slider", { name: "Rewind to epoch" }).boundingBox();
  await teacher.mouse.move(x + width - 1, y + height / 2);
  await expect(teacher.locator(".reading")).toHaveText(`epoch 20, cost ${(await readouts(teacher)).cost}`);

  server.process.kill("SIGSTOP");
  await teacher.mouse.down();
  await teacher.mouse.move(x + width / 4, y + height / 2, { steps: 15 });
  await teacher.mouse.up();
  server.process.kill("SIGCONT");
  await expect(phone.getByTestId("epoch")).toHaveText("5");
  expect(new Set(sent.filter(({ type }) => type === "rewind").map(({ id }) => id)).size).toBe(2);

  const neuron = async () => (await room.state()).weights[0];
  await teacher.locator("#diagram .term", { hasText: "w₁₁" }).click();
  for (const [name, value] of [
    ["w₁₁", "2"],
    ["w₁₂", "0"],
    ["b₁", "−1,0"],
  ]) {
    await teacher.getByLabel("Weight", { exact: true }).selectOption(name);
    await teacher.getByLabel("Value", { exact: true }).fill(value);
    await teacher.keyboard.press("Tab");
  }
  await teacher.getByRole("dialog").getByRole("button", { name: "Done" }).click();
  await expect.poll(neuron).toEqual({ w: [[2, 0]], b: [-1] });
  await expect(teacher.locator("#diagram .value").nth(2)).toHaveText("−1.00");

  await teacher.mouse.move(...(await pixelAt(teacher, 0.5, -0.2)));
  await teacher.mouse.down();
  await teacher.mouse.move(...(await pixelAt(teacher, -0.25, -0.2)), { steps: 8 });
  await teacher.mouse.up();
  await expect.poll(async () => (await neuron()).b[0]).toBeCloseTo(0.5, 1);
  await expect(phone.locator("#diagram .value").nth(2)).toHaveText(/^0\.(49|50|51)$/);
  expect(await room.state()).toMatchObject({ epoch: 5, total: 20 });
  await expect(room.send({ type: "rewind", epoch: 6 })).rejects.toThrow("from 0 to 5");
});

test("with mini-batches, the pages tell one update from its epoch, and a question waits for the epoch", async ({
  server,
  open,
}) => {
  const room = await server.room("spiral");
  const phone = await open("phone", room.joinUrl);
  await expect(phone.getByTestId("cost")).toHaveText("0.737");
  await room.send({ type: "ask", kind: "weight", weight: 2 });
  await room.send({ type: "step" });
  await expect(phone.locator("#caption")).toContainText(
    "This is batch 12 of 18, after 11 updates in this epoch (cost 0.737 → 0.663).",
  );
  await expect(phone.locator("#readouts dl")).toContainText("0+ 11/18");

  await room.send({ type: "focus", page: 12 });
  await expect(phone.locator(".equation")).toHaveText([
    "CB=0.776 → 0.778batch 12 alone",
    "C=0.663 → 0.662all 350 training points",
  ]);
  await expect(phone.locator("#caption")).toContainText("the batch's cost rose, and the whole cost fell");
  await expect(phone.getByTestId("cost")).toHaveText("0.662");
  await expect(phone.locator("#question")).toBeHidden();

  await room.send({ type: "turn" });
  await expect(phone.locator(".equation").first()).toHaveText("C=0.737 → 0.656from epoch 0 to 1");
  const [, way] = (await phone.locator("#caption").textContent()).match(/w₂₁⁽¹⁾ (rose|fell) by/);
  await expect(phone.locator("#options [data-right]")).toContainText(way === "rose" ? "Rise" : "Fall");
  expect(await readouts(phone)).toMatchObject({ epoch: "1", cost: "0.656" });
});

test("a student whose point is a test point is told why another is followed", async ({ server, open }) => {
  const room = await server.room({ data: { points: [[0.5, 0.5, 1]], heldOut: [[-0.5, 0, 0]], heldOutShare: 0.9 } });
  const phone = await open("phone", room.joinUrl);
  await tap(phone, 0, 0.9);
  await expect.poll(async () => (await room.state()).points[2]?.heldOut).toBe(true);
  await room.send({ type: "step" });
  await press(phone, "My point");
  await expect(phone.locator("#caption")).toContainText(
    "Your point is a test point and never trains, so P is lent to you.",
  );
});

test("captions call the classes of a table by their names", async ({ server, open }) => {
  const axis = (name) => ({ name, centre: 0, scale: 1 });
  const legend = { x1: axis("Width"), x2: axis("Height"), y: axis("Fruit"), classes: ["Apple", "Pear"] };
  const network = { hidden: [], weights: [{ w: [[1, 0]], b: [0] }] };
  const room = await server.room({ data: { points: [[-0.5, 0.5, 1]], legend }, network });
  const caption = (await open("phone", room.joinUrl)).locator("#caption");
  await room.send({ type: "step" });
  await expect(caption).toContainText("It says Apple. But P is Pear.");
  await room.send({ type: "focus", view: "sum" });
  await expect(caption).toContainText("pushes the answer towards Pear, and where it is below, towards Apple.");
});

test("a mini-batch walk that the first release recorded claims only what its numbers show", async ({
  server,
  open,
}) => {
  const path = "../../cmd/chalknet/testdata/released/efb3d16/sqlite/recordings/adam.jsonl";
  const lines = readFileSync(new URL(path, import.meta.url), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  // That class stopped early in its walk, so the turns to the last two pages are added.
  const [last, { focus, trace }] = [lines.at(-1), lines.findLast((line) => line.trace)];
  for (const k of [1, 2])
    lines.push({ seq: last.seq + k, t: last.t, focus: { ...focus, page: trace.pages.length - 3 + k } });
  lines[0].lastSeq += 2;
  const upload = await fetch(`${server.url}/api/recordings`, {
    method: "POST",
    headers: { Authorization: `Bearer ${HOST_KEY}` },
    body: lines.map((line) => `${JSON.stringify(line)}\n`).join(""),
  });
  const page = await open("laptop", (await upload.json()).replayUrl);
  await expect(page.locator("body")).toHaveAttribute("data-seq", "1");
  await page.keyboard.press("End");
  await expect(title(page)).toHaveText("Forward again");
  await expect(page.locator(".equation")).toContainText("C=2.699 → 2.679");
  await expect(page.locator("#caption")).toContainText("With this one update the whole cost fell.");
  await expect(page.getByTestId("cost")).toHaveText("2.679");
  await page.keyboard.press(",");
  await expect(page.locator("#caption")).toContainText("Adam turns g into a direction");
});

test("the keyboard reaches each weight and each phase", async ({ server, open }) => {
  const room = await server.room("worked-example");
  const teacher = await open("laptop", room.teacherUrl);
  const tabTo = async (selector) => {
    await expect(teacher.locator(selector).first()).toBeAttached();
    for (let presses = 0; (await teacher.locator(`${selector}:focus`).count()) === 0; presses++) {
      expect(presses, `Tab reaches ${selector}`).toBeLessThan(80);
      await teacher.keyboard.press("Tab");
    }
  };
  await tabTo("#diagram [tabindex]");
  await teacher.keyboard.press("ArrowDown");
  await teacher.keyboard.press("Enter");
  await expect(teacher.locator("#by-hand-value")).toHaveValue("−1");
  await teacher.getByRole("dialog").getByRole("button", { name: "Done" }).click();

  // A network too large for labels has no row for a bias.
  await room.send({ type: "load", scene: "spiral" });
  await room.send({ type: "step" });
  await expect(title(teacher)).toContainText("Forward");
  await tabTo("#diagram [tabindex]");
  for (const key of ["End", "Space"]) await teacher.keyboard.press(key);
  await expect.poll(async () => (await room.state()).focus.weight).toBe(176);
  await expect(teacher.locator(":focus")).toHaveAccessibleName(/^c = /);

  await tabTo("#phases button");
  for (const key of ["Tab", "Enter"]) await teacher.keyboard.press(key);
  await expect(title(teacher)).toHaveText("The cost of P");
  await expect(teacher.locator("#phases [aria-current]")).toBeFocused();
  expect((await room.state()).running).toBe(false);
});
