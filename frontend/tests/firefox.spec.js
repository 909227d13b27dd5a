// Playwright cannot drive a stock Firefox, so Puppeteer does.
import { expect, test } from "@playwright/test";
import puppeteer from "puppeteer-core";
import { onPath } from "./support/browser.js";
import { HOST_KEY, Server } from "./support/server.js";

const click = (page, selector, options) => page.bringToFront().then(() => page.locator(selector).click(options));
const read = async (page, selector, property = "textContent") =>
  (await page.waitForSelector(selector)).evaluate((element, name) => element[name], property);
const readout = (page, name) => expect.poll(() => read(page, `[data-testid=${name}]`));

test("in Firefox, a class runs from the home page to its replay", async () => {
  const server = await new Server().start();
  const executablePath = onPath("firefox-esr", "firefox");
  const browser = await puppeteer.launch({ browser: "firefox", executablePath, defaultViewport: null });
  try {
    const errors = [];
    const open = async (url, width) => {
      const page = await (await browser.createBrowserContext()).newPage();
      page.on("pageerror", (error) => errors.push(error.message));
      await page.setViewport({ width, height: 768 });
      await page.goto(url);
      return page;
    };
    const teacher = await open(`${server.url}/#key=${encodeURIComponent(HOST_KEY)}`, 1366);
    await Promise.all([teacher.waitForNavigation(), click(teacher, "#alone")]);
    const student = await open(await read(teacher, "#join-link[href]", "href"), 500);
    await click(teacher, "#train");
    await readout(student, "epoch").toBe("200");
    await readout(student, "cost").toBe("0.021");

    await click(student, "#plot", { offset: { x: 240, y: 20 } });
    await readout(teacher, "correct").toMatch(/ \/ 25$/);
    await click(teacher, "#step");
    await expect.poll(() => read(student, "#work")).toContain("tanh");
    for (const selector of ["[aria-controls=class]", "#end", "#confirm .primary"]) await click(teacher, selector);

    const viewer = await open(await read(student, "[data-link=replay][href]", "href"), 1366);
    await readout(viewer, "epoch").toBe("0");
    await viewer.keyboard.press("End");
    await readout(viewer, "cost").toBe(await read(teacher, "[data-testid=cost]"));
    await readout(viewer, "correct").toMatch(/ \/ 25$/);
    expect(errors).toEqual([]);
  } finally {
    await browser.close();
    await server.remove();
  }
});
