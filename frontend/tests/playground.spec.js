import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { PNG } from "pngjs";
import { coloursAt, expect, hasMarker, pixelAt, press, readouts, test } from "./support/fixtures.js";
import { chalknet } from "./support/server.js";

/** Opens a console with a tab of settings showing, and a student's phone. */
async function classroom({ server, open }, scene, tab, options) {
  const room = await server.room(scene);
  const [teacher, phone] = [await open("laptop", room.teacherUrl, options), await open("phone", room.joinUrl, options)];
  await press(teacher, "More");
  await press(teacher, tab);
  const drawer = teacher.locator("#more");
  const agree = async () => {
    const { seq } = await room.state();
    for (const page of [teacher, phone])
      await expect.poll(() => page.locator("body").getAttribute("data-seq").then(Number)).toBeGreaterThanOrEqual(seq);
    expect(await readouts(phone)).toEqual(await readouts(teacher));
  };
  /** Does something on the console, and waits until the room and both screens have it. */
  const act = async (action) => {
    const { seq } = await room.state();
    await action();
    await expect.poll(async () => (await room.state()).seq).toBeGreaterThan(seq);
    await agree();
  };
  const choose = (label, option) =>
    act(() => drawer.getByLabel(label, { exact: true }).selectOption({ label: option }));
  const enter = (label, text) => {
    const field = drawer.getByLabel(new RegExp(`^${label}`));
    return act(() => field.fill(text).then(() => field.blur()));
  };
  const tick = (label) => act(() => drawer.getByLabel(label, { exact: true }).click());
  await expect(teacher.locator("#heads")).toHaveText("1 student");
  return { room, teacher, phone, drawer, act, choose, enter, tick };
}

async function download(page, name) {
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, name)]);
  return file.path();
}

const paste = (page, text) =>
  page.evaluate((content) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", content);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, text);

test("every setting of the network and its training reaches the phone, and Step shows it", async ({ server, open }) => {
  const { room, teacher, phone, act, choose, enter, tick } = await classroom({ server, open }, "xor", "Network");
  for (const feature of ["x₁²", "x₂²", "x₁x₂", "sin x₁", "sin x₂", "x₂"]) await tick(feature);
  await choose("Hidden layers", "6");
  await choose("Neurons in layer 6", "8");
  await expect(phone.locator("#weight-count")).toHaveText("86 weights + 24 biases = 110 numbers");
  await choose("Hidden layers", "0");
  await expect(phone.locator("#diagram")).toContainText(/sin x₂.*b/);
  await choose("Hidden layers", "1");
  await choose("Starting weights", "All zero");
  await expect(phone.getByTestId("cost")).toHaveText("0.693");
  await choose("Starting weights", "Within ±0.5, as Playground");

  await act(() => room.send({ type: "step" }).then(() => room.send({ type: "endWalk" })));
  const costs = new Set();
  for (const [label, option] of [
    ...["ReLU", "Sigmoid", "Linear", "tanh"].map((name) => ["Activation", name]),
    ...["A number (regression)", "Two classes, sigmoid"].map((name) => ["Output", name]),
  ]) {
    await choose(label, option);
    await expect(phone.getByTestId("epoch")).toHaveText("1");
    costs.add((await room.state()).cost);
  }
  expect(costs.size).toBe(5);
  await choose("Output", "Four classes");
  await expect(phone.locator("#tools button")).toHaveText(["Blue", "Orange", "Green", "Purple", "Select", "Erase"]);
  await choose("Output", "Two classes, sigmoid");

  await press(teacher, "Training");
  await enter("Batch size", "10");
  await choose("Optimiser", "Momentum");
  await choose("Penalty", "L1");
  await enter("Penalty rate", "0,01");
  await choose("Loss", "Squared error");
  await act(() => press(teacher, "Step"));
  await room.send({ type: "turn", by: 13 });
  await expect(phone.locator("#work")).toContainText(/momentum.*gradient.*0\.010.*L1 penalty.*momentum's direction/);
  await room.send({ type: "turn", by: -1 });
  await expect(phone.locator("#caption")).toContainText(/batch \d of 3/);
  await choose("Optimiser", "Plain descent");
  await choose("Penalty", "L2");
  for (const command of [{ type: "focus", view: "matrices" }, { type: "step" }, { type: "turn", by: 12 }])
    await room.send(command);
  await expect(phone.locator("#work")).toContainText(/η × gradient.*η × L2 penalty/);
});

test("datasets, held-out points, the brush and a rule for stopping reach the phone", async ({ server, open }) => {
  const { room, teacher, phone, act, choose, enter, tick } = await classroom({ server, open }, "xor", "Data");
  for (const name of [
    "Circle",
    "XOR",
    "Spiral",
    "Two moons",
    "Plane (regression)",
    "Hills (regression)",
    "Two Gaussians",
  ]) {
    await choose("Dataset", name);
    await expect(phone.getByTestId("correct")).toHaveText(name.includes("regression") ? "–" : / \/ 200$/);
  }
  await enter("Points", "20");
  for (const [label, value] of [
    ["Noise", "10"],
    ["Data seed", "4"],
  ]) {
    const { points } = await room.state();
    await enter(label, value);
    expect((await room.state()).points[0].x1).not.toBe(points[0].x1);
  }
  await enter("Held out", "0.25");
  await expect(phone.locator("#held-out-correct")).toHaveText(/ \/ 5 held out$/);
  const { x1, x2 } = (await room.state()).points.find(({ heldOut }) => heldOut);
  await expect.poll(() => hasMarker(phone, x1, x2)).toBe(true);
  await tick("Hide the held-out points");
  await expect.poll(() => hasMarker(phone, x1, x2)).toBe(false);

  await press(teacher, "Training");
  await choose("Stop early", "When all are right");
  await press(teacher, "Play");
  await expect(phone.locator("#problem")).toHaveText(/^Stopped at epoch \d+, with every point right/);
  await expect(phone.getByTestId("correct")).toHaveText("15 / 15");
  await expect(phone.locator("#curve .held-out")).toHaveAttribute("d", /L/);

  const shades = () =>
    phone.locator("#wash canvas").evaluate((canvas) => {
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      return new Set(data.filter((_, k) => k % 4 === 3)).size;
    });
  expect(await shades()).toBeGreaterThan(5);
  await press(teacher, "Network");
  await tick("Show a hard boundary");
  await expect.poll(shades).toBe(1);

  await press(teacher, "Brush");
  await teacher.mouse.move(...(await pixelAt(teacher, -0.8, 0.8)));
  await teacher.mouse.down();
  await teacher.mouse.move(...(await pixelAt(teacher, 0, 0.8)), { steps: 2 });
  await teacher.mouse.up();
  await expect.poll(async () => (await room.state()).points.length).toBeGreaterThan(32);
  await act(() => teacher.keyboard.press("Control+z"));
  expect((await room.state()).points).toHaveLength(20);
});

test("a neuron is shown large, dead and saturated ones are marked, and the plane bends", async ({ server, open }) => {
  const { room, teacher, phone } = await classroom({ server, open }, "xor-two-neurons", "Run", { colorScheme: "dark" });
  await press(teacher, "Close");
  await room.send({ type: "train" });
  await expect(phone.getByTestId("epoch")).toHaveText("200");
  expect(await phone.locator("html").evaluate((page) => getComputedStyle(page).backgroundColor)).toBe(
    "rgb(20, 23, 28)",
  );

  await teacher.getByLabel("View", { exact: true }).selectOption("bend");
  const sides = () =>
    phone.locator("#bend canvas + canvas").evaluate((canvas) => {
      const { data, width } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      const found = new Set();
      for (let at = 0; at < data.length; at += 4) {
        if (data[at + 3] === 255 && Math.abs(data[at] - data[at + 2]) > 100)
          found.add(
            `${data[at] > data[at + 2] ? "orange" : "blue"} ${(at / 4) % width < width / 2 ? "left" : "right"}`,
          );
      }
      return [...found].sort();
    });
  await expect.poll(sides).toEqual(["blue right", "orange left"]);
  await teacher.keyboard.press("PageDown");
  await expect.poll(sides).toHaveLength(4);
  await teacher.keyboard.press("Escape");
  await expect(phone.locator("#bend")).toBeHidden();

  await room.send({ type: "setNeuron", layer: 0, neuron: 0, w: [0, 40], b: 0 });
  await teacher.locator('[data-node="0.0"] circle').hover();
  await expect(phone.locator("#node-name")).toHaveText("h₁: saturated");
  const corners = [
    [-0.9, 0.9],
    [0.9, 0.9],
    [-0.9, -0.9],
    [0.9, -0.9],
  ];
  await expect.poll(() => coloursAt(phone, "#wash canvas", corners)).toEqual(["blue", "blue", "orange", "orange"]);
  await phone.locator('[data-node="-1.0"] circle').tap();
  await expect.poll(() => coloursAt(phone, "#wash canvas", corners)).toEqual(["orange", "blue", "orange", "blue"]);
  await room.send({ type: "configure", activation: "relu" });
  await room.send({ type: "setNeuron", layer: 0, neuron: 1, w: [0, 0], b: -1 });
  await expect(phone.locator("#diagram .idle")).toHaveText(["dead"]);
});

test("a pasted Playground link opens its experiment, and students lack its hidden controls", async ({
  server,
  open,
}) => {
  const { room, teacher, phone } = await classroom({ server, open }, undefined, "Data");
  const link =
    "https://playground.tensorflow.org/#dataset=gauss&networkShape=2&learningRate=0.1&learningRate_hide=true&noise_hide=true";
  await paste(teacher, link.replace("0.1", "fast"));
  await expect(teacher.locator("#toast")).toContainText("learningRate");
  await paste(teacher, link);
  await expect(phone.locator(".axes .across")).toHaveText("x₁ = 6");
  await room.send({ type: "train", epochs: 5 });
  await expect(phone.getByTestId("epoch")).toHaveText("5");
  expect(await room.state()).toMatchObject(JSON.parse(await chalknet("train", link, "--epochs", "5", "--json")));

  await press(teacher, "Explore");
  await press(phone, "More");
  await expect(phone.getByLabel("Learning rate η")).toBeHidden();
  await press(phone, "Data");
  await expect(phone.getByLabel("Noise")).toBeHidden();
  await phone.getByLabel("Dataset").selectOption("spiral");
  await expect(phone.locator("#title")).toHaveText("A spiral");
  expect((await room.state()).epoch).toBe(5);
});

const kinds = ["<i>Oak</i>", "=Elm", "Ash"];
const rows = Array.from({ length: 60 }, (_, k) => [
  kinds[k % 3],
  k,
  20 + 10 * (k % 3) + ((k * 7) % 13),
  (100 + ((k * 37) % 90)) / 4,
]);
const cells = ["Trees", "kind\tid\theight m\tgirth cm", ...rows.map((row) => row.join("\t")), "Ash\t60\tNA\t30"].join(
  "\r\n",
);

/** Trains on the points in the room, and opens the console's Files. */
async function trainAndOpenFiles(room, teacher) {
  await room.send({ type: "configure", features: ["x1", "x2^2", "sin(x2)"], activation: "relu", hidden: [4, 3] });
  await room.send({ type: "train", epochs: 40 });
  await expect(teacher.getByTestId("epoch")).toHaveText("40");
  await press(teacher, "More");
  await press(teacher, "Files");
  return room.state();
}

test("a table comes in with its names and units, and leaves as CSV, JSON and PNG", async ({ server, open }) => {
  const { room, teacher, phone } = await classroom({ server, open }, undefined, "Data");
  await paste(teacher, cells);
  await expect(teacher.locator("#table-report")).toHaveText(
    "60 points in 3 classes. 1 row lacks a value and is left out: row 63.",
  );
  await teacher.locator("#table select").nth(1).selectOption("height m");
  await expect(teacher.locator("#table-report")).toContainText("three different columns");
  await teacher.locator("#table select").nth(1).selectOption("girth cm");
  await press(teacher, "Use these points");
  await expect(phone.locator("#legend span")).toHaveText(["=Elm", "<i>Oak</i>", "Ash"].sort());
  await expect(phone.locator(".axes .across")).toHaveText("height m = 54");

  const { cost } = await trainAndOpenFiles(room, teacher);
  const csv = readFileSync(await download(teacher, "Points as CSV"), "utf8");
  expect(csv.trim().split("\r\n").slice(0, 3)).toEqual([
    "height m,girth cm,kind",
    "20,25,<i>Oak</i>",
    "37,34.25,'=Elm",
  ]);
  const reread = JSON.parse(
    await chalknet("train", await download(teacher, "Save this scene"), "--epochs", "0", "--json"),
  );
  expect(reread.cost).toBeCloseTo(cost, 5);
  const picture = PNG.sync.read(readFileSync(await download(teacher, "Plot as PNG")));
  expect(
    new Set(new Uint32Array(picture.data.buffer, picture.data.byteOffset, picture.width ** 2)).size,
  ).toBeGreaterThan(200);

  const dataTransfer = await teacher.evaluateHandle(() => {
    const carried = new DataTransfer();
    carried.items.add(new File(["1;2,5;a\n2;1;b\n".repeat(3000)], "long.csv"));
    return carried;
  });
  await teacher.dispatchEvent("#plot", "drop", { dataTransfer });
  await press(teacher, "Take a random sample");
  await expect(teacher.locator("#table-report")).toContainText("a random sample of 6000 rows");
  await press(teacher, "Use these points");
  await expect(phone.getByTestId("correct")).toHaveText(/ \/ 5000$/);
});

test("the NumPy script of a network gives its score and cost, in the table's units", async ({ server, open }) => {
  const python = ["python3", "/usr/bin/python3"].find(
    (program) => spawnSync(program, ["-c", "import numpy"], { timeout: 60_000 }).status === 0,
  );
  test.skip(!python, "Python with NumPy is not installed");
  const { room, teacher, phone } = await classroom({ server, open }, undefined, "Data");
  await paste(teacher, cells);
  await press(teacher, "Use these points");
  await expect(phone.getByTestId("correct")).toHaveText(/ \/ 60$/);
  const { correct, cost } = await trainAndOpenFiles(room, teacher);

  const check = `
rows = ${JSON.stringify(rows)}
x1, x2 = [row[2] for row in rows], [row[3] for row in rows]
y = [CLASSES.index(row[0]) for row in rows]
print((predict(x1, x2) == y).sum(), -np.log(output(x1, x2)[range(60), y]).mean())`;
  const input = readFileSync(await download(teacher, "Network as NumPy"), "utf8") + check;
  const [right, mean] = execFileSync(python, ["-"], { input, timeout: 60_000 })
    .toString()
    .trim()
    .split("\n")[1]
    .split(" ")
    .map(Number);
  expect(right).toBe(correct);
  expect(mean).toBeCloseTo(cost, 5);
});
