import { click, expect, hasMarker, pixelAt, press, tap, test } from "./support/fixtures.js";

/** Waits for the room's points, to one decimal. */
function expectPoints(room, rows) {
  const rounded = (x) => Math.round(10 * x) / 10 + 0;
  return expect
    .poll(async () => (await room.state()).points.map(({ x1, x2, y }) => [rounded(x1), rounded(x2), y]))
    .toEqual(rows);
}

/** Moves one real finger, which the browser may take for a scroll. */
async function swipe(page, from, to, whileDown) {
  const [[x0, y0], [x1, y1]] = [await pixelAt(page, ...from), await pixelAt(page, ...to)];
  const session = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
  await touch("touchStart", { x: x0, y: y0 });
  for (let k = 1; k <= 8; k++) await touch("touchMove", { x: x0 + ((x1 - x0) * k) / 8, y: y0 + ((y1 - y0) * k) / 8 });
  await whileDown?.();
  await touch("touchEnd");
}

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
