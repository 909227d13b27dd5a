import { test as base, expect } from "@playwright/test";
import { DEVICES } from "./browser.js";
import { Server } from "./server.js";

export { expect };

export const test = base.extend({
  needsChromium: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      base.skip(Boolean(process.env.CHROMIUM_FAULT), process.env.CHROMIUM_FAULT);
      await use();
    },
    { auto: true },
  ],

  /** Holds a server that the last test has left empty. A new one takes a second or two to bundle its pages. */
  spare: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const spare = {};
      await use(spare);
      await spare.server?.remove();
    },
    { scope: "worker" },
  ],

  server: async ({ spare }, use) => {
    const server = spare.server ?? (await new Server().start());
    const { process: started } = server;
    spare.server = undefined;
    await use(server);
    if (server.process === started && !started.killed && (await server.empty())) spare.server = server;
    else await server.remove();
  },

  /** Opens a link on a fresh device. Any script error or blocked resource fails the test. */
  open: async ({ browser }, use) => {
    const [contexts, errors] = [[], []];
    await use(async (device, url, { beforeLoad, ...options } = {}) => {
      const context = await browser.newContext({ ...DEVICES[device], ...options });
      contexts.push(context);
      context.on("weberror", (failure) => errors.push(failure.error().stack));
      context.on(
        "console",
        (message) => /Content Security Policy(?!.*frame-ancestors)/.test(message.text()) && errors.push(message.text()),
      );
      const page = await context.newPage();
      await beforeLoad?.(page);
      await page.goto(url);
      return page;
    });
    await Promise.all(contexts.map((context) => context.close()));
    expect(errors).toEqual([]);
  },
});

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

export async function readouts(page) {
  const [epoch, cost, correct] = await Promise.all(
    ["epoch", "cost", "correct"].map((id) => page.getByTestId(id).textContent()),
  );
  return { epoch, cost, correct };
}

/** Returns the pixel at a place on a plot that spans −1 to 1. */
export async function pixelAt(page, x1, x2) {
  await expect(page.getByTestId("plot")).toBeVisible();
  const box = await page.getByTestId("plot").boundingBox();
  return [box.x + ((x1 + 1) / 2) * box.width, box.y + ((1 - x2) / 2) * box.height];
}

export async function tap(page, x1, x2) {
  await page.touchscreen.tap(...(await pixelAt(page, x1, x2)));
}

export async function click(page, x1, x2) {
  await page.mouse.click(...(await pixelAt(page, x1, x2)));
}

/** Returns "blue", "orange" or "none" for each place, from the pixels of one of the plot's canvases. */
export function coloursAt(page, canvas, places) {
  return page.locator(canvas).evaluate((element, list) => {
    const { width, data } = element.getContext("2d").getImageData(0, 0, element.width, element.height);
    return list.map(([x1, x2]) => {
      const at = 4 * (Math.floor(((1 - x2) / 2) * width) * width + Math.floor(((x1 + 1) / 2) * width));
      if (data[at + 3] === 0) return "none";
      return data[at + 2] > data[at] ? "blue" : "orange";
    });
  }, places);
}

export const hasMarker = async (page, x1, x2) => (await coloursAt(page, "#markers", [[x1, x2]]))[0] !== "none";

/** Shows each update of a replay in turn. It goes to the end first, since a step cannot pass what has loaded. */
export async function stepThroughReplay(page, lastSeq, look = () => {}) {
  const reaches = (seq) => expect(page.locator("body")).toHaveAttribute("data-seq", String(seq));
  await reaches(1);
  await page.keyboard.press("End");
  await reaches(lastSeq);
  await page.keyboard.press("Home");
  for (let seq = 1; seq <= lastSeq; seq++) {
    await reaches(seq);
    await look();
    await page.keyboard.press(".");
  }
}

/** Waits for the room's points, to one decimal. */
export function expectPoints(room, rows) {
  const rounded = (x) => Math.round(10 * x) / 10 + 0;
  return expect
    .poll(async () => (await room.state()).points.map(({ x1, x2, y }) => [rounded(x1), rounded(x2), y]))
    .toEqual(rows);
}

/** Moves one real finger, which the browser may take for a scroll. */
export async function swipe(page, from, to, whileDown) {
  const [[x0, y0], [x1, y1]] = [await pixelAt(page, ...from), await pixelAt(page, ...to)];
  const session = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
  await touch("touchStart", { x: x0, y: y0 });
  for (let k = 1; k <= 8; k++) await touch("touchMove", { x: x0 + ((x1 - x0) * k) / 8, y: y0 + ((y1 - y0) * k) / 8 });
  await whileDown?.();
  await touch("touchEnd");
}
