import { writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect, press, test } from "./support/fixtures.js";
import { HOST_KEY } from "./support/server.js";
import { addEar, follow, median, SWEEP, sweptRecording } from "./support/sweep.js";

const position = (page) => page.getByRole("slider", { name: "Position" });

/** Plays from one place to another, and expects the sound that belongs with the picture. Its pitch tells the time. */
async function expectInStep(page, { from, until, speed }) {
  await page.getByLabel("Speed").selectOption(String(speed));
  await position(page).fill(String(from));
  await press(page, "Play");
  const frames = await follow(page, { speed, until });
  await press(page, "Pause");
  expect(frames.length).toBeGreaterThan(2);
  expect(median(frames.map(({ lag }) => Math.abs(lag)))).toBeLessThan(200);
}

test("the voice keeps step with the picture, through a fork and from disk", async ({ server, open }) => {
  const [, snapshot] = await (await server.room("xor")).recording();
  const captions = [{ from: 7000, to: 16_000, text: "Weights < 1\nshrink it" }];
  const page = await open("phone", server.url, { beforeLoad: (each) => each.addInitScript(addEar, SWEEP) });
  const body = await sweptRecording(page, {
    snapshot: JSON.parse(snapshot),
    length: 16_000,
    segmentMs: 2000,
    captions,
  });
  const headers = { Authorization: `Bearer ${HOST_KEY}` };
  const links = await (await fetch(`${server.url}/api/recordings`, { method: "POST", headers, body })).json();

  await page.goto(links.replayUrl);
  await expect(page.locator("#time")).toHaveText("0:00 / 0:16");
  await expectInStep(page, { from: 7300, until: 8500, speed: 1 });
  await expect(page.locator("#cues")).toHaveText("Weights < 1 shrink it");
  await page.keyboard.press("c");
  await expect(page.locator("#cues")).toBeHidden();

  // This place is between two updates, which a seq alone could not name.
  await position(page).fill("3015");
  await press(page, "Try it from here");
  await page.route("**/sound/*", (route) => route.abort());
  await page.getByRole("link", { name: "Carry on listening" }).click();
  await expect(page).toHaveURL(/\.76\.3015$/);
  await expect(page.getByText("The sound could not be loaded")).toBeVisible();
  await expect(page.locator("#time")).toHaveText(/^0:0[4-9]/);

  const path = test.info().outputPath("class.html");
  writeFileSync(path, await (await fetch(`${links.recordingUrl}/html`)).text());
  await page.context().setOffline(true);
  await page.goto(`${pathToFileURL(path).href}#.76.3015`);
  await expect(position(page)).toHaveValue("3015");
  await expectInStep(page, { from: 3015, until: 6500, speed: 4 });
});
