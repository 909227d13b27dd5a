import { expect, press, readouts, test } from "./support/fixtures.js";
import { chalknet, HOST_KEY } from "./support/server.js";

test("each control does what it says", async ({ server, open }) => {
  const room = await server.room();
  const page = await open("laptop", room.teacherUrl);
  const epoch = page.getByTestId("epoch");
  await press(page, "Train");
  await expect(page.locator("#toast")).toContainText("no points");

  await page.getByLabel("Scene", { exact: true }).selectOption("xor");
  await expect(page.getByTestId("correct")).toHaveText("12 / 24");
  const start = await readouts(page);
  await press(page, "Step");
  await expect.poll(async () => (await room.state()).epoch).toBe(1);
  await press(page, "Play");
  await expect.poll(async () => Number(await epoch.textContent())).toBeGreaterThan(5);
  await page.getByLabel("Learning rate η").fill("0,5");
  await page.keyboard.press("Enter");
  await expect(page.getByLabel("Learning rate η")).toHaveValue("0.5");
  await press(page, "Pause");
  await expect.poll(async () => (await room.state()).running).toBe(false);
  await press(page, "Reset");
  await expect.poll(() => readouts(page)).toEqual(start);

  await press(page, "4 hidden neurons");
  await expect(page.locator("#weight-count")).toHaveText("12 weights + 5 biases = 17 numbers");
  await press(page, "More");
  const { weights } = await room.state();
  await press(page, "Network");
  await press(page, "New random start");
  await expect.poll(async () => (await room.state()).weights).not.toEqual(weights);
  await press(page, "Run");
  await page.getByLabel("more epochs").fill("7");
  await press(page, "Go");
  await expect(epoch).toHaveText("7");
});

test("the console's keys mean the same whatever was used last", async ({ server, open }) => {
  const room = await server.room("xor");
  const page = await open("laptop", room.teacherUrl);
  await page.getByLabel("Scene", { exact: true }).selectOption("circle");
  await expect(page.getByTestId("correct")).toHaveText(/ 28$/);
  await page.getByLabel("Scene", { exact: true }).press("t");
  await expect(page.getByTestId("epoch")).not.toHaveText("0");
  await expect(page.getByLabel("Scene", { exact: true })).toHaveValue("circle");
  await press(page, "Reset");
  await expect(page.getByTestId("epoch")).toHaveText("0");
  await page.keyboard.press("Space");
  await expect(page.getByRole("button", { name: "Pause" })).toBeVisible();
});

test("the log axis and a divergence reach the projector", async ({ server, open }) => {
  const room = await server.room({
    data: {
      points: [
        [1, 1, 1],
        [-1, 0.5, 0],
      ],
    },
    network: { activation: "linear", output: "linear" },
    training: { rate: 1000 },
  });
  const [page, projector] = await Promise.all([open("laptop", room.teacherUrl), open("projector", room.projectorUrl)]);
  // The projector shows no curve until it has something on it.
  await room.send({ type: "train", epochs: 1 });
  await press(page, "Log axis");
  await expect(projector.getByText("Log axis")).toBeVisible();
  // The first tick is 0 on a linear axis, and a power of ten on a log axis.
  await expect(projector.locator("#curve .tick.beside").first()).toHaveText(/^(10*|0\.0*1|1e\d+)$/);
  await press(page, "Train");
  await expect(projector.locator("#problem")).toContainText("diverged");
  expect(await projector.locator("main").innerHTML()).not.toMatch(/NaN|Infinity/);
});

test("the projector window passes on the clicker's keys and holds no teacher token", async ({ server, open }) => {
  const room = await server.room("xor");
  const page = await open("laptop", `${server.url}/#key=${encodeURIComponent(HOST_KEY)}`);
  await expect(page.getByRole("button", { name: "Start a class" })).toBeVisible();
  await page.goto(room.teacherUrl);
  await expect(page).toHaveURL(`${server.url}/console#${room.code}`);
  const [projector] = await Promise.all([page.context().waitForEvent("page"), press(page, "Open projector")]);
  await expect(projector.getByTestId("epoch")).toHaveText("0");
  const second = await page.context().newPage();
  await second.goto(room.teacherUrl);
  await expect(second.getByTestId("epoch")).toHaveText("0");
  await projector.keyboard.press("PageDown");
  for (const each of [page, second]) await expect(each.locator("#page-count")).toHaveText("1 of 13");
  await projector.keyboard.press("PageDown");
  await expect(projector.locator("#page-count")).toHaveText("2 of 13");
  expect(await room.state(), "two consoles act on a key once").toMatchObject({ epoch: 1, focus: { page: 1 } });

  const held = await projector.evaluate(() =>
    JSON.stringify([{ ...localStorage }, { ...sessionStorage }, history.state, location.href, document.body.outerHTML]),
  );
  for (const secret of [room.teacherToken, HOST_KEY]) expect(held).not.toContain(secret);
  expect(await projector.evaluate(() => opener)).toBeNull();
});

test("the projector and Present fit a hall's screen, with large numbers", async ({ server, open }) => {
  const room = await server.room("overfitting");
  await room.send({ type: "train", epochs: 20 });
  const projector = await open("projector", room.projectorUrl);
  const presenter = await open("projector", room.teacherUrl);
  await press(presenter, "Present");
  for (const page of [projector, presenter]) {
    // The plot takes all the height that the title above it leaves.
    await expect.poll(async () => (await page.getByTestId("plot").boundingBox())?.height).toBeGreaterThan(900);
    const smallest = () =>
      page
        .locator("#diagram .value, #curve text, #readouts dd")
        .evaluateAll((all) => Math.min(...all.map((each) => Number.parseFloat(getComputedStyle(each).fontSize))));
    await expect.poll(smallest).toBeGreaterThanOrEqual(24);
  }
  await projector.setViewportSize({ width: 1024, height: 768 });
  for (const part of ["#plot", "#diagram", "#curve", "#invite"])
    await expect(projector.locator(part)).toBeInViewport({ ratio: 1 });
  await presenter.keyboard.press("Escape");
  await expect(presenter.getByRole("button", { name: "Open projector" })).toBeVisible();
});

test("trying it alone offers simulated students and a phone", async ({ server, open }) => {
  const page = await open("laptop", server.url);
  await page.getByText("I am the teacher").click();
  await page.getByLabel("Host key").fill(HOST_KEY);
  await press(page, "Unlock");
  await press(page, "Try it alone");
  await expect(page.getByTestId("correct")).toHaveText("12 / 24");
  await press(page, "Class");
  await press(page, "Add 20 simulated students");
  await expect(page.locator("#heads")).toHaveText("20 students");
  await expect(page.getByTestId("correct")).not.toHaveText(/ \/ 24$/);
  await press(page, "Send the simulated students away");
  await press(page, "Phone preview");
  await expect(page.frameLocator("#preview iframe").locator("#heads")).toHaveText("1 student");

  await page.getByRole("link", { name: "Chalknet" }).click();
  await press(page, "Open the console");
  await expect(page.locator("#title")).toHaveText("XOR, three neurons");
});

test("a teacher's text stays text, and an idle screen draws nothing", async ({ server, open }) => {
  const title = "<img src=x onerror=alert(1)>";
  const room = await server.room({ title, notes: title });
  const page = await open("laptop", room.teacherUrl, { beforeLoad: (blank) => blank.clock.install() });
  await expect(page.locator("#title")).toHaveText(title);
  await expect(page.locator("img")).toHaveCount(0);
  await page.clock.runFor(2000);
  await page.evaluate(() => {
    window.framesAsked = 0;
    window.requestAnimationFrame = () => window.framesAsked++;
  });
  await page.clock.runFor(5000);
  expect(await page.evaluate(() => window.framesAsked)).toBe(0);
});

test("the console shows the command line's figures", async ({ server, open }) => {
  const room = await server.room("circle");
  await room.send({ type: "train", epochs: 30 });
  const { cost, correct } = JSON.parse(await chalknet("train", "circle", "--epochs", "30", "--json"));
  const page = await open("phone", room.teacherUrl);
  await expect.poll(() => readouts(page)).toEqual({ epoch: "30", cost: cost.toFixed(3), correct: `${correct} / 28` });
});

test("three clicks from the home page train a network on a second screen", async ({ server, open }) => {
  const teacher = await open("laptop", `${server.url}/#key=${encodeURIComponent(HOST_KEY)}`);
  await press(teacher, "Try it alone");
  const [projector] = await Promise.all([teacher.context().waitForEvent("page"), press(teacher, "Open projector")]);
  await press(teacher, "Train");
  await expect(projector.getByTestId("correct")).toHaveText("24 / 24");
});

test("a figure that shrinks never lies over a button, even for one frame", async ({ server, open }) => {
  const room = await server.room("xor");
  await room.send({ type: "train", epochs: 8 });
  const page = await open("laptop", room.teacherUrl);
  await expect(page.getByTestId("epoch")).toHaveText("8");
  await room.send({ type: "ask", kind: "score" });
  await expect(page.locator("#question")).toBeVisible();
  const covered = await page.evaluate(() => {
    // This is how the curve lies just after the question has gone, before it is drawn for its new box.
    const [picture, step] = ["#curve svg", "#step"].map((selector) => document.querySelector(selector));
    const [from, to] = [picture, step].map((element) => element.getBoundingClientRect());
    const label = picture.querySelector("text").cloneNode(true);
    label.textContent = "WWWW";
    label.setAttribute("class", "centred");
    label.setAttribute("x", to.x + to.width / 2 - from.x);
    label.setAttribute("y", to.y + to.height / 2 - from.y);
    picture.append(label);
    return document.elementFromPoint(to.x + to.width / 2, to.y + to.height / 2) !== step;
  });
  expect(covered).toBe(false);
});
