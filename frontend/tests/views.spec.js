import { DEVICES } from "./support/browser.js";
import { expect, test } from "./support/fixtures.js";

test("a view that throws, as it mounts or as it draws, is reported and leaves the others running", async ({
  server,
  browser,
}) => {
  const room = await server.room("xor");
  await using page = await browser.newPage(DEVICES.laptop);
  const errors = [];
  page.on("pageerror", ({ message }) => errors.push(message));
  // Without these elements, the Scene menu cannot mount and the curve cannot draw.
  await page.addInitScript(() =>
    new MutationObserver(() => {
      for (const element of document.querySelectorAll("#scene, #rate-shown")) element.remove();
    }).observe(document, { subtree: true, childList: true }),
  );
  await page.goto(room.teacherUrl);
  await expect(page.getByTestId("epoch")).toHaveText("0");
  await page.keyboard.press("s");
  await expect(page.locator("#page-count")).toHaveText(/^1 of/);
  await page.keyboard.press("ArrowRight");
  await expect(page.locator("#page-count")).toHaveText(/^2 of/);
  await page.keyboard.press("t");
  await expect(page.getByTestId("epoch")).toHaveText("201");
  expect(new Set(errors)).toEqual(new Set(["The page has no #scene", "The page has no #rate-shown"]));
});
