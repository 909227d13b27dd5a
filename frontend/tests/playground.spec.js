import { classroom, paste } from "./support/classroom.js";
import { coloursAt, expect, hasMarker, pixelAt, press, test } from "./support/fixtures.js";
import { chalknet } from "./support/server.js";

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
  await choose("Regularisation", "L1");
  await enter("Regularisation rate", "0,01");
  await choose("Cost (loss)", "Squared error");
  await act(() => press(teacher, "Step"));
  await room.send({ type: "turn", by: 13 });
  await expect(phone.locator("#work")).toContainText(/λ·sign\(w11\).*0\.01·sign.*last m\+g/);
  await room.send({ type: "turn", by: -1 });
  await expect(phone.locator("#caption")).toContainText(/batch \d of 3/);
  await choose("Optimiser", "Gradient descent");
  await choose("Regularisation", "L2");
  for (const command of [{ type: "focus", view: "matrices" }, { type: "step" }, { type: "turn", by: 12 }])
    await room.send(command);
  await expect(phone.locator("#work")).toContainText(/η × gradient.*η × L2 regularisation/);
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
    await expect(phone.getByTestId("correct")).toHaveText(name.includes("regression") ? /^\d\.\d+$/ : / \/ 200$/);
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
  await enter("Test points", "0.25");
  await expect(phone.locator("#held-out-correct")).toHaveText(/ \/ 5 on test points$/);
  const { x1, x2 } = (await room.state()).points.find(({ heldOut }) => heldOut);
  await expect.poll(() => hasMarker(phone, x1, x2)).toBe(true);
  await tick("Hide the test points");
  await expect.poll(() => hasMarker(phone, x1, x2)).toBe(false);

  await press(teacher, "Training");
  await choose("Stop early", "When all are right");
  await press(teacher, "Play");
  await expect(phone.locator("#problem")).toHaveText(/^Stopped at epoch \d+, with every point right/);
  await expect(phone.getByTestId("correct")).toHaveText("15 / 15");
  await expect(phone.locator("#curve .held-out")).toHaveAttribute("d", /L/);

  const shades = () =>
    phone.locator("#shading canvas").evaluate((canvas) => {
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
  await expect.poll(() => coloursAt(phone, "#shading canvas", corners)).toEqual(["blue", "blue", "orange", "orange"]);
  await phone.locator('[data-node="-1.0"] circle').tap();
  await expect.poll(() => coloursAt(phone, "#shading canvas", corners)).toEqual(["orange", "blue", "orange", "blue"]);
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
  await paste(teacher, `Try this one (${link}), and tell me.`);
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
