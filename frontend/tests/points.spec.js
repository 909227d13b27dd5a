import { click, expect, expectPoints, hasMarker, pixelAt, press, swipe, tap, test } from "./support/fixtures.js";

test("a mouse adds, drags, recolours and erases", async ({ server, open }) => {
  const room = await server.room();
  const page = await open("laptop", room.teacherUrl);
  await click(page, 0.5, 0.5);
  await press(page, "Orange");
  await click(page, -0.5, 0);
  await expectPoints(room, [
    [0.5, 0.5, 1],
    [-0.5, 0, 0],
  ]);

  await page.mouse.move(...(await pixelAt(page, 0.5, 0.5)));
  await expect(page.locator("#probe")).toHaveText(/^a = 0\.\d{3}$/);
  await page.mouse.down();
  await page.mouse.move(...(await pixelAt(page, 1.2, -0.3)), { steps: 30 });
  await page.mouse.up();
  await press(page, "Make orange");
  await expectPoints(room, [
    [1, -0.3, 0],
    [-0.5, 0, 0],
  ]);
  await press(page, "Delete");
  await press(page, "Erase");
  await click(page, -0.5, 0);
  await expectPoints(room, []);
});

test("a finger drags its own point, a swipe scrolls, and a long press only reads", async ({ server, open }) => {
  const room = await server.room();
  const page = await open("phone", room.joinUrl);
  await tap(page, 0, -0.5);
  await swipe(page, [0, -0.5], [0.4, 0.5]);
  await expectPoints(room, [[0.4, 0.5, 1]]);
  expect(await page.evaluate(() => scrollY)).toBe(0);

  await swipe(page, [-0.5, 0], [-0.5, 0], () => expect(page.locator("#probe span")).toBeVisible());
  await swipe(page, [-0.5, -0.8], [-0.5, 0.6]);
  await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(50);
  await press(page, "Make orange");
  await expectPoints(room, [[0.4, 0.5, 0]]);
});

test("the keyboard does it all too", async ({ server, open }) => {
  const room = await server.room();
  const page = await open("laptop", room.joinUrl);
  await expect(page.getByTestId("plot")).toBeVisible();
  const type = async (keys) => {
    for (const key of keys.split(" ")) await page.keyboard.press(key);
  };
  await type("Tab Tab Enter o ArrowRight ArrowRight ArrowRight ArrowRight Enter");
  await expectPoints(room, [
    [0, 0, 1],
    [0.2, 0, 0],
  ]);
  await type("n ArrowUp ArrowUp c");
  await expectPoints(room, [
    [0, 0.1, 0],
    [0.2, 0, 0],
  ]);
  await type("n Delete");
  await expectPoints(room, [[0, 0.1, 0]]);
});

test("offline edits reach the room in an order that fits the quota", async ({ server, open }) => {
  const room = await server.room();
  await room.send({ type: "setRules", quota: 1 });
  const page = await open("phone", room.joinUrl);
  await expect(page.getByTestId("plot")).toBeVisible();
  server.process.kill("SIGSTOP");
  for (const [tool, x1] of [
    ["Blue", 0.5],
    ["Erase", 0.5],
    ["Orange", -0.5],
  ]) {
    await press(page, tool);
    await tap(page, x1, 0);
  }
  server.process.kill("SIGCONT");
  await expectPoints(room, [[-0.5, 0, 0]]);
});

test("an edit shows at once, and is taken back with the reason if refused", async ({ server, open }) => {
  const room = await server.room("worked-example");
  await room.send({ type: "setRules", quota: 1 });
  const page = await open("phone", room.joinUrl);
  await press(page, "Erase");
  await tap(page, 0.5, 0.2);
  await expect(page.locator("#toast")).toContainText("someone else's");
  await press(page, "Blue");

  server.process.kill("SIGSTOP");
  await tap(page, -0.5, 0);
  await swipe(page, [-0.5, 0], [-0.5, 0.5]);
  await tap(page, 0, -0.5);
  await expect.poll(() => hasMarker(page, 0, -0.5)).toBe(true);
  server.process.kill("SIGCONT");

  await expect(page.locator("#toast")).toContainText("placed all your points");
  await expect.poll(() => hasMarker(page, 0, -0.5)).toBe(false);
  await expectPoints(room, [
    [0.5, 0.2, 1],
    [-0.5, 0.5, 1],
  ]);
});

test("a teacher's finger slides a line, paints and erases a region, and Undo takes back the line", async ({
  server,
  open,
}) => {
  const weights = [
    { w: [[0, 1]], b: [0] },
    { w: [[1]], b: [0] },
  ];
  const room = await server.room();
  await room.send({ type: "load", scene: { network: { hidden: [1], weights } } });
  const [teacher, student] = await Promise.all([open("phone", room.teacherUrl), open("phone", room.joinUrl)]);
  const bias = () => expect.poll(async () => (await room.state()).weights[0].b[0]);
  await swipe(teacher, [0.1, 0], [0.1, 0.5]);
  await bias().toBeCloseTo(-0.5, 1);
  await expect(async () => {
    await teacher.keyboard.press("Control+z"); // a slow machine may have made two changes of the drag
    await expect.poll(async () => (await room.state()).weights, { timeout: 2000 }).toEqual(weights);
  }).toPass({ timeout: 20_000 });

  await tap(student, 0.5, 0.5);
  await press(teacher, "Brush");
  await swipe(teacher, [-0.5, -0.5], [0.5, -0.5]);
  await expect.poll(async () => (await room.state()).total).toBeGreaterThan(20);
  await press(teacher, "Erase");
  await swipe(teacher, [0.2, 0.2], [0.8, 0.8]);
  await press(teacher, "Erase them");
  await expect.poll(async () => (await room.state()).points.some(({ x2 }) => x2 > 0)).toBe(false);
});
