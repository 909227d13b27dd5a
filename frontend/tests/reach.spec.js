import { expect, press, test } from "./support/fixtures.js";
import { HOST_KEY } from "./support/server.js";

/** Reports whether a tap in the middle of an element would reach it, with no scrolling. */
const isReachable = (locator) =>
  locator.evaluate((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  });

test("a question leaves a phone's controls and matrices in reach, and can be hidden", async ({ server, open }) => {
  const room = await server.room("xor-matrices");
  await room.send({ type: "focus", view: "network" });
  const phone = await open("phone", room.joinUrl);
  const erase = phone.getByRole("button", { name: "Erase" });
  await room.send({ type: "ask", kind: "choice", text: "Which?", options: ["One", "Two", "Three"], answer: 1 });
  await expect(phone.locator("#options")).toBeVisible();
  await press(phone, "Hide");
  await expect.poll(() => isReachable(erase)).toBe(true);
  await room.send({ type: "showAnswer" });
  await expect(phone.locator("[data-right]")).toBeVisible();
  await expect.poll(() => isReachable(erase)).toBe(true);
  await room.send({ type: "focus", view: "matrices" });
  await room.send({ type: "step" });
  await expect(phone.locator("#options")).toBeHidden();
  await expect.poll(() => isReachable(phone.locator("#work"))).toBe(true);
  await press(phone, "Show the question");
  await expect(phone.locator("[data-right]")).toBeVisible();
});

test("a small or zoomed laptop still has Projector and Present", async ({ server, open }) => {
  const room = await server.room("xor");
  const page = await open("laptop", room.teacherUrl);
  for (const [width, height] of [
    [1093, 500],
    [800, 700],
  ]) {
    await page.setViewportSize({ width, height });
    for (const name of ["Present", "Open projector"])
      await expect(page.getByRole("button", { name, exact: true })).toBeInViewport({ ratio: 1 });
  }
});

test("an error of the list's last row is in view", async ({ server, open }) => {
  for (let k = 0; k < 10; k++) await server.room("xor");
  const page = await open("phone", `${server.url}/#key=${encodeURIComponent(HOST_KEY)}`);
  const last = page.locator("#library li").nth(9);
  await last.locator("summary").click();
  await server.kill();
  await last.getByRole("button", { name: "Download" }).click();
  await expect(page.locator("#library .error")).toContainText("cannot be reached");
  await expect(page.locator("#library .error")).toBeInViewport({ ratio: 1 });
});

test("on a touch screen no field is small enough for iOS to zoom, and a weight's keyboard has a minus", async ({
  server,
  open,
}) => {
  const room = await server.room("xor");
  for (const link of [room.teacherUrl, room.joinUrl, room.replayUrl, server.url]) {
    const page = await open("phone", link);
    const fields = await page
      .locator("input:not([type=checkbox], [type=range], [type=file]), select, textarea")
      .evaluateAll((all) =>
        all.map((field) => ({
          name: field.id || field.name,
          size: Number.parseFloat(getComputedStyle(field).fontSize),
          mode: field.inputMode,
          hasSignButton: field.nextElementSibling?.textContent === "±",
        })),
      );
    expect(fields.length).toBeGreaterThan(0);
    expect(fields.filter(({ size }) => size < 16)).toEqual([]);
    // A rate, a scale or a tolerance is never negative.
    const signed = fields.filter(({ name, hasSignButton }) => !/rate|scale|tolerance/.test(name) && !hasSignButton);
    expect(signed.filter(({ mode }) => mode === "decimal")).toEqual([]);
  }
});

test("with storage blocked, a burst of edits stays within WebKit's limit on replacing history", async ({
  server,
  open,
}) => {
  const room = await server.room();
  const blockStorage = () => {
    Storage.prototype.setItem = () => {
      throw new DOMException("blocked", "SecurityError");
    };
    const replace = history.replaceState.bind(history);
    window.replacements = [];
    history.replaceState = (...details) => replace(...details) ?? window.replacements.push(performance.now());
  };
  const page = await open("laptop", room.teacherUrl, { beforeLoad: (blank) => blank.addInitScript(blockStorage) });
  await page.getByTestId("plot").focus();
  for (const key of ["ArrowUp", "Enter", "n"]) await page.keyboard.press(key);
  await page.evaluate(() => window.replacements.splice(0));
  for (let k = 0; k < 60; k++) await page.keyboard.press(k % 2 ? "ArrowLeft" : "ArrowRight");
  await page.waitForFunction(() => window.replacements.length >= 2);
  const times = await page.evaluate(() => window.replacements);
  expect(Math.min(...times.slice(1).map((time, k) => time - times[k]))).toBeGreaterThan(300);
});

test("a saved page that is shown without scripts says where to open it", async ({ server, open }) => {
  const room = await server.room("xor");
  const saved = await (await fetch(`${room.recordingUrl}/html`)).text();
  const page = await open("phone", "about:blank", { javaScriptEnabled: false });
  await page.setContent(saved);
  expect(await page.locator("#curtain").innerText()).toMatch(
    /^Chalknet\s+This page needs JavaScript.*computer's browser/,
  );
});
