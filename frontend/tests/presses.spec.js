import { expect, press, test } from "./support/fixtures.js";
import { relayTo, through } from "./support/proxies.js";
import { HOST_KEY } from "./support/server.js";

const SLOW = { delay: 300 };
const homeOf = (server) => `${server.url}/#key=${encodeURIComponent(HOST_KEY)}`;
const roomsOn = async (server) => (await server.request("GET", "library", HOST_KEY)).items;

/** Gives two separate presses in one go, so that no answer can come between them, and checks that the first shows. */
async function pressTwice(page, name) {
  const isBusy = await page.getByRole("button", { name, exact: true }).evaluate((button) => {
    button.click();
    button.click();
    return button.getAttribute("aria-disabled") === "true" && button.getAnimations().length > 0;
  });
  expect(isBusy, name).toBe(true);
}

test("on a slow link a second press trains no second epoch, but pages still turn as fast as they are pressed", async ({
  server,
  open,
}) => {
  using network = await relayTo(server, SLOW);
  const room = await server.room("xor");
  const page = await open("laptop", through(network, room.teacherUrl));
  await expect(page.getByTestId("epoch")).toHaveText("0");
  const pageDown = (times) =>
    page.evaluate((count) => {
      for (let k = 0; k < count; k++) dispatchEvent(new KeyboardEvent("keydown", { key: "PageDown" }));
    }, times);
  await page.evaluate(() => {
    for (const key of ["t", "PageDown"]) dispatchEvent(new KeyboardEvent("keydown", { key }));
  });
  await expect(page.getByTestId("epoch")).toHaveText("200");
  await pageDown(2);
  await expect(page.locator("#page-count")).toHaveText("1 of 13");
  await pageDown(3);
  await expect(page.locator("#page-count")).toHaveText("4 of 13");
  await pressTwice(page, "Step");
  await expect(page.locator("#page-count")).toHaveText("1 of 13");
  await pressTwice(page, "Play");
  await expect(page.getByRole("button", { name: "Pause" })).toBeEnabled();
  const updates = (await room.recording()).map((line) => JSON.parse(line));
  expect(updates.flatMap(({ trace }) => trace?.epoch ?? [])).toEqual([200, 201]);
  expect((await room.state()).running).toBe(true);
});

test("on a slow link a second press makes no second room, fork or link", async ({ server, open }) => {
  using network = await relayTo(server, SLOW);
  const room = await server.room("xor");
  const page = await open("laptop", through(network, homeOf(server)));
  await press(page, "Renew the link");
  await press(page, "Renew it");
  await expect(page.locator("#library li")).toHaveAttribute("inert");
  await expect(page.locator("#library li")).not.toContainText(room.replayKey);
  const [{ replayUrl }] = await roomsOn(server);
  await expect(page.locator("#library li")).toContainText(replayUrl);
  await pressTwice(page, "Start a class");
  await expect(page.getByTestId("epoch")).toHaveText("0");
  expect(await roomsOn(server)).toHaveLength(2);
  await page.goBack();
  await expect(page.getByRole("button", { name: "Start a class" })).toBeEnabled();

  let forks = 0;
  page.on("request", (request) => request.url().endsWith("/forks") && forks++);
  await page.goto(through(network, replayUrl));
  await expect(page.getByTestId("epoch")).toHaveText("0");
  await pressTwice(page, "Try it from here");
  await press(page, "Keep");
  await pressTwice(page, "Start a class from here");
  await expect(page).toHaveURL(/console#/);
  expect([forks, (await roomsOn(server)).length]).toEqual([1, 3]);
});

test("on a quick link a double click's second half does nothing, whatever it lands on", async ({ server, open }) => {
  const room = await server.room("xor");
  const [page, phone] = await Promise.all([open("laptop", room.teacherUrl), open("phone", room.joinUrl)]);
  // The page's clock is set by hand, since a slow machine would make two single clicks of these.
  const session = await page.context().newCDPSession(page);
  const doubleClick = async (target, between) => {
    const { x, y, width, height } = await target.boundingBox();
    const where = { x: x + width / 2, y: y + height / 2, button: "left" };
    const start = Date.now() / 1000;
    for (const clickCount of [1, 2]) {
      for (const type of ["mousePressed", "mouseReleased"])
        await session.send("Input.dispatchMouseEvent", {
          type,
          ...where,
          clickCount,
          timestamp: start + 0.1 * clickCount,
        });
      if (clickCount === 1) await between();
    }
  };
  await expect(page.getByTestId("epoch")).toHaveText("0");
  await doubleClick(page.locator("#step"), () => expect(page.locator("#page-count")).toHaveText("1 of 13"));
  await page.keyboard.press("Escape");
  await expect(page.getByTestId("epoch")).toHaveText("1");

  await press(page, "Explore");
  await press(phone, "Reset");
  await doubleClick(page.locator("#tiles button[data-author]"), () => expect(page.locator("#wall")).toBeHidden());
  await page.keyboard.press("s");
  await expect(page.locator("#page-count")).toHaveText("1 of 13");
  expect((await room.state()).total).toBe(24);
});

test("the projector's keys reach a hidden console that was reopened under a new code, Undo among them", async ({
  server,
  open,
}) => {
  const room = await server.room("xor");
  const page = await open("laptop", room.teacherUrl);
  await expect(page.getByTestId("epoch")).toHaveText("0");
  const [projector] = await Promise.all([page.context().waitForEvent("page"), press(page, "Open projector")]);
  await server.request("POST", `rooms/${room.code}/code`, room.teacherToken);
  await page.goto(homeOf(server));
  await press(page, "Open the console");
  await expect(page.getByTestId("correct")).toHaveText(/ 24$/);
  await room.send({ type: "addPoint", x1: 0, x2: 0, y: 1 });
  await expect(projector.getByTestId("correct")).toHaveText(/ 25$/);
  await projector.keyboard.press("Control+z");
  await expect(projector.getByTestId("correct")).toHaveText(/ 24$/);

  await page.evaluate(() => {
    window.requestAnimationFrame = () => 1; // as in a window that the projector's has covered
  });
  await projector.keyboard.press("PageDown");
  await expect(projector.locator("#page-count")).toHaveText("1 of 13");
  await expect(page.locator("#step")).toBeEnabled();
  await projector.keyboard.press("PageDown");
  await expect(projector.locator("#page-count")).toHaveText("2 of 13");
});

test("Esc takes back what was typed or slid, and a wrong number is refused in its field's words", async ({
  server,
  open,
}) => {
  const room = await server.room("xor");
  const page = await open("laptop", room.teacherUrl);
  const [start] = (await room.state()).weights[0].w[0];
  const typeInto = (label, text, key) =>
    page
      .getByLabel(label, { exact: true })
      .selectText()
      .then(async () => {
        await page.keyboard.type(text);
        await page.keyboard.press(key);
      });
  await page.locator("#diagram .term").first().click();
  await typeInto("Value", "7", "Escape");
  await expect(page.getByRole("dialog")).toBeHidden();
  await typeInto("Learning rate η", "9", "Escape");
  await expect(page.getByLabel("Learning rate η", { exact: true })).toHaveValue("1");
  await page.locator("#diagram .term").first().click();
  await page.getByLabel("Slide the value").fill("3");
  await expect.poll(async () => (await room.state()).weights[0].w[0][0]).toBe(3);
  await page.keyboard.press("Escape");
  await expect.poll(async () => (await room.state()).weights[0].w[0][0]).toBe(start);
  await expect(room.send({ type: "undo" })).rejects.toThrow("nothing to undo");
  expect((await room.recording()).join()).not.toContain('"rate":9');

  await press(page, "Class");
  await typeInto("Each student may add points", "2.5", "Tab");
  await expect(page.locator("#toast")).toHaveText("Each student's points must be a whole number from 0 to 100.");
  await room.send({ type: "generate", shape: "circle" });
  await page.keyboard.press("Escape");
  await press(page, "More");
  await press(page, "Data");
  await typeInto("Points", "1", "Tab");
  await expect(page.locator("#toast")).toHaveText("The number of points must be a whole number from 2 to 5000.");
});

test("Space plays after the mouse has closed a drawer or a dialog, and Undo says how far it went", async ({
  server,
  open,
}) => {
  const room = await server.room("circle");
  await room.send({ type: "load", scene: "xor" });
  const page = await open("laptop", room.teacherUrl);
  for (const [names, label] of [
    [["Class", "Close"], "Pause"],
    [["More", "Set a weight by hand", "Done"], "Play"],
  ]) {
    for (const name of names) await press(page, name);
    await expect(page.locator("button:focus")).toHaveCount(0);
    await page.keyboard.press("Space");
    await expect(page.getByRole("button", { name: label, exact: true })).toBeEnabled();
  }
  await page.keyboard.press("Control+z");
  await expect(page.locator("#toast")).toContainText("Undone. “Circle");
});
