import { expect, test } from "./support/fixtures.js";

const PARTS = {
  plot: "#plot",
  boundary: "#shading canvas",
  score: "[data-testid=correct]",
  cost: "[data-testid=cost]",
  curve: "#curve",
  network: "#diagram",
  settings: "#settings-line",
  slide: "#slide",
  qr: "#invite .qr",
};

/** Waits until the parts that are on show are just these. */
function expectParts(page, names) {
  const visible = (parts) =>
    Object.keys(parts).filter((name) =>
      document.querySelector(parts[name])?.checkVisibility({ visibilityProperty: true }),
    );
  return expect.poll(() => page.evaluate(visible, PARTS)).toEqual(names);
}

const boxOf = (page, selector) => page.locator(selector).first().boundingBox();
const typeSizeOf = (page, selector) =>
  page
    .locator(selector)
    .first()
    .evaluate((element) => Number.parseFloat(getComputedStyle(element).fontSize));

/** Waits until each element lies wholly on the screen, and below the one before it. */
function expectStacked(page, selectors) {
  return expect(async () => {
    let floor = 0;
    for (const selector of selectors) {
      const { y, height } = await boxOf(page, selector);
      expect(y, selector).toBeGreaterThanOrEqual(floor - 1);
      floor = y + height;
    }
    expect(floor).toBeLessThanOrEqual(page.viewportSize().height + 1);
  }).toPass({ timeout: 20_000 });
}

test("screens show a scene's panels and no others, under a large task or question", async ({ server, open }) => {
  const scenes = [
    { scene: "xor-two-neurons", panels: ["plot"], mode: "contribute", quota: 2 },
    { slide: "# One neuron is one line" },
    { scene: "xor-two-neurons", panels: ["cost"], mode: "explore", controls: ["hand"], notes: "Lower the cost." },
    { scene: "xor-two-neurons" },
  ];
  const room = await server.room(undefined, { version: 2, title: "Lines", scenes });
  const [projector, phone] = await Promise.all([
    open("projector", room.projectorUrl, { reducedMotion: "reduce" }),
    open("phone", room.joinUrl),
  ]);
  const expectOnBoth = (names) => Promise.all([projector, phone].map((page) => expectParts(page, names)));
  const goTo = (scene) => room.send({ type: "goToScene", scene });
  const marks = projector.locator("#marks li");

  await expectParts(projector, ["qr"]);
  expect((await boxOf(projector, PARTS.qr)).width).toBeGreaterThan(700);
  await expect(phone.getByRole("heading", { name: "Lines" })).toBeInViewport();
  await expectParts(phone, []);

  await goTo(1);
  await expectOnBoth(["plot"]);
  await expect(marks).toHaveText(["Blue", "Orange"]);
  await expect(phone.locator("#summary")).toHaveText("Points: 12 Blue, 12 Orange.");
  await expect(projector.locator("#invite .room-code")).toBeVisible();
  for (const page of [projector, phone]) await expectStacked(page, ["#task", "#plot"]);
  expect(await typeSizeOf(projector, "#task")).toBeGreaterThanOrEqual(48);
  const markers = () => projector.locator("#markers").evaluate((canvas) => canvas.toDataURL());
  const plainMarkers = await markers();
  await room.send({ type: "show", panels: ["plot", "mistakes"] });
  await expect(marks).toHaveText(["Blue", "Orange", "Wrong"]);
  expect(await markers()).not.toBe(plainMarkers);

  // The curve is empty so far, and a student who may add points keeps the plot.
  await room.send({ type: "show", panels: ["curve", "boundary"] });
  await expectParts(projector, []);
  await expectParts(phone, ["plot", "boundary"]);
  await room.send({ type: "train", epochs: 5 });
  await expectParts(projector, ["curve"]);
  expect((await boxOf(projector, "#curve")).width).toBeGreaterThan(1800);
  // Asking pauses the run, which must have drawn something by then.
  await expect.poll(async () => (await room.state()).epoch).toBe(5);
  await room.send({ type: "ask", kind: "colour", spot: [0, 0] });
  await expectParts(projector, ["plot", "boundary", "curve"]);
  await expectStacked(projector, ["#question-text", "#options", "#plot"]);
  await expectStacked(phone, ["#question-text", "#plot", "#options"]);
  expect(await typeSizeOf(projector, "#question-text")).toBeGreaterThanOrEqual(48);
  expect(await typeSizeOf(projector, "#options button")).toBeGreaterThanOrEqual(40);

  await goTo(2);
  await expectOnBoth(["slide"]);
  expect((await boxOf(projector, "#slide .sheet")).height).toBeGreaterThan(1030);
  await room.send({ type: "ask", kind: "choice", text: "Clear?", options: ["Yes", "No"] });
  // The empty foot of the sheet is cut off, so it is the words that must be in view.
  await expectStacked(projector, ["#question", "#slide h2"]);
  await room.send({ type: "show", lobby: true });
  await expectParts(projector, ["qr"]);
  await expect(projector.locator("#question")).toBeHidden();

  // The panels hold in a student's own lab, but for the lines that they may drag.
  await goTo(3);
  await expectParts(projector, ["cost"]);
  await expectParts(phone, ["plot", "cost"]);
  await expect(phone.locator("#marks li")).toHaveText(["Blue", "Orange", "Neuron line"]);
  await expectStacked(phone, ["#notes", "#plot", "#own"]);
  expect(await typeSizeOf(projector, "#notes p")).toBeGreaterThanOrEqual(48);

  await goTo(4);
  await expectOnBoth(["plot", "boundary", "score", "cost", "network", "settings"]);
  await expect(marks.last()).toHaveText("Neuron line");
  await room.send({ type: "configure", hidden: [5] });
  await expect(projector.locator("#settings-line li")).toHaveText(["5 hidden neurons", "tanh", "η = 1"]);
  await expect(marks.last()).toHaveText("Boundary");
});

test("an analysis takes the diagram's place, and a student's runs in an experiment start afresh", async ({
  server,
  open,
}) => {
  const scenes = [
    { scene: "xor-two-neurons", view: "gradients" },
    { slide: "# Rates", view: "gradients", mode: "explore", controls: ["train", "reset", "rate"], against: "rate" },
  ];
  const room = await server.room(undefined, { version: 2, title: "Rates", scenes });
  await room.send({ type: "goToScene", scene: 1 });
  const [projector, phone] = [await open("projector", room.projectorUrl), await open("phone", room.joinUrl)];
  await expectParts(projector, ["plot", "boundary", "score", "cost", "settings"]);
  await expect(projector.locator("#gradients li")).toHaveCount(2);
  expect(await typeSizeOf(projector, "#gradients .bar b")).toBeGreaterThanOrEqual(24);
  await expectStacked(phone, ["#analysis", "#plot"]);

  await room.send({ type: "goToScene", scene: 2 });
  await expect(phone.locator("#task")).toHaveText("Choose your settings, then press Train.");
  await expect(phone.locator("#play")).toBeHidden();
  await phone.locator("#train").tap();
  await expect(phone.getByTestId("epoch")).not.toHaveText("0");
  await expect(phone.locator("#gradients")).toBeInViewport();
  await phone.getByLabel("Lower the learning rate").tap();
  await expect(phone.getByTestId("epoch")).toHaveText("0");
  await expect(phone.locator("#rate")).toHaveValue("0.3");
  await phone.getByLabel("View").selectOption("network");
  await expect(phone.locator("#diagram")).toBeVisible();
  await phone.keyboard.press("Escape");
  await expect(phone.locator("#gradients")).toBeVisible();
  await expect(projector.locator("#gradients")).toBeVisible();
});
