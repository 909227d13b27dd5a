import { writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { PNG } from "pngjs";
import { findViolations } from "./support/axe.js";
import { expect, press, test } from "./support/fixtures.js";
import { HOST_KEY } from "./support/server.js";

const LONG_SUM = Array.from({ length: 12 }, (_, k) => `w_{${k}} x_{${k}}`).join(" + ");
const MARKDOWN = String.raw`# Gradient descent

The rate $\eta$ costs $5 or $10, <b>not</b> $\color{red} x$. ![A cat](http://127.0.0.1:9/cat.png)

$$\frac{${LONG_SUM}}{\sqrt n}$$

| Rate | Cost $|C|$ |
|---|--:|
| 0.1 | 0.02 |`;

/** Whether all of a slide's words and formulas are on its sheet. */
const fitsSheet = (page) =>
  page.locator("#slide .sheet").evaluate((sheet) => {
    const edge = sheet.getBoundingClientRect();
    const boxes = [...sheet.querySelectorAll("li, td, math")].map((part) => part.getBoundingClientRect());
    return (
      boxes.length > 0 &&
      boxes.every((box) => box.left >= edge.left && box.right <= edge.right && box.bottom <= edge.bottom)
    );
  });

test("a slide in Markdown fits the projector, and reflows on a phone", async ({ server, open }) => {
  const scenes = [{ slide: MARKDOWN }, { slide: "- A line\n".repeat(150) }];
  const room = await server.room(undefined, { version: 2, title: "Week 3", scenes });
  await room.send({ type: "goToScene", scene: 1 });
  const [projector, phone] = await Promise.all([open("oldProjector", room.projectorUrl), open("phone", room.joinUrl)]);
  for (const page of [projector, phone]) {
    const slide = page.getByTestId("slide");
    await expect(slide).toContainText(String.raw`costs $5 or $10, <b>not</b> \color{red} x. A cat`);
    await expect(slide.locator("mfrac")).toBeVisible();
    await expect(slide.getByRole("cell", { name: "0.02" })).toHaveCSS("text-align", "end");
    await expect(slide.locator("img, b")).toHaveCount(0);
  }
  await expect.poll(() => fitsSheet(projector)).toBe(true);
  await expect(phone.locator(".tex[data-display]")).toHaveAttribute("tabindex", "0");
  expect(await phone.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  await expect(phone.locator("#slide .sheet")).toBeHidden();

  await room.send({ type: "draw", line: 1, on: "slide", points: [100, 100, 900, 900] });
  await expect(phone.locator("#slide .sheet svg")).toBeVisible();
  await expect.poll(() => fitsSheet(phone)).toBe(true);
  expect(await findViolations(phone, "#slide")).toEqual([]);

  await room.send({ type: "next" });
  await expect(projector.locator("#slide li")).toHaveCount(150);
  await expect.poll(() => fitsSheet(projector)).toBe(true);
});

test("a page shows its text until its picture comes, and is in the saved page", async ({ server, open }, testInfo) => {
  const { id } = await server.request("POST", "lessons", HOST_KEY, { title: "Week 3", scenes: [{ scene: "xor" }] });
  const scenes = [];
  for (const [shade, text] of ["The first page", "The second page"].entries()) {
    const body = PNG.sync.write({ width: 1600, height: 900, data: Buffer.alloc(4 * 1600 * 900, 255 - shade) });
    const headers = { Authorization: `Bearer ${HOST_KEY}` };
    const response = await fetch(`${server.url}/api/lessons/${id}/pictures`, { method: "POST", headers, body });
    const { name: picture, width, height } = await response.json();
    scenes.push({ page: { picture, text, width, height } });
  }
  const room = await server.room(undefined, { version: 2, title: "Week 3", scenes });
  await room.send({ type: "goToScene", scene: 1 });
  const widths = [];
  let isDown = false;
  const beforeLoad = (page) =>
    page.route("**/api/pictures/**", (route) => {
      if (isDown) return route.abort();
      widths.push(Number(new URL(route.request().url()).searchParams.get("width")));
      return route.continue();
    });
  const phone = await open("phone", room.joinUrl, { beforeLoad });
  const shows = (page, alt) =>
    expect(page.locator("#slide [data-loaded] img")).toHaveAttribute("alt", alt, { timeout: 20_000 });
  await shows(phone, "The first page");
  expect(widths).toHaveLength(1);
  expect(widths[0]).toBeGreaterThan(600);
  expect(widths[0]).toBeLessThanOrEqual(720);

  isDown = true;
  const failed = phone.waitForEvent("requestfailed");
  await room.send({ type: "next" });
  await failed;
  await expect(phone.locator("#slide .stand-in")).toHaveText("The second page");
  await expect(phone.locator("#slide [data-loaded]")).toHaveCount(0);
  isDown = false;
  await shows(phone, "The second page");
  await press(phone, "Zoom");
  await expect.poll(() => widths.at(-1)).toBeGreaterThan(1500);
  expect(await phone.evaluate(() => document.documentElement.scrollWidth)).toBe(360);

  const path = testInfo.outputPath("saved.html");
  writeFileSync(path, await (await fetch(`${room.recordingUrl}/html`)).text());
  const saved = await open("laptop", pathToFileURL(path).href, { offline: true });
  await saved.getByText("More", { exact: true }).click();
  await saved.getByRole("button", { name: "The second page" }).click();
  await shows(saved, "The second page");
  await expect(saved.locator("#fork")).toBeDisabled();
});
