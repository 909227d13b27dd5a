// Times the grid of results with a full assignment. The students are made up, so that only the page is measured.
import { chromium } from "@playwright/test";
import { DEVICES, launchOptions } from "../tests/support/browser.js";
import { HOST_KEY, Server } from "../tests/support/server.js";
import { spread } from "./spread.js";

const STUDENTS = 2000;

function resultsOf(sceneCount) {
  const scenes = Array.from({ length: sceneCount }, (_, k) => ({ title: `Scene ${k}`, question: "?", graded: true }));
  const students = Array.from({ length: STUDENTS }, (_, k) => ({
    ...{ seat: k + 1, alias: `Student ${k}`, completionCode: "", scene: 1, score: k % 17, outOf: sceneCount },
    ...{ seen: "y".repeat(sceneCount), hinted: "-".repeat(sceneCount), goals: "-".repeat(sceneCount) },
    questions: scenes.map((_, scene) => "rrw"[(k * scene) % 3]).join(""),
  }));
  return { assignment: { id: "full", title: "Full" }, scenes, students };
}

/** Runs in the page. It returns the gaps between frames while scrolling, and how long each sort takes to lay out. */
async function exercise() {
  const [grid, gaps, sorts] = [document.querySelector("#grid"), [], []];
  for (let k = 0, last = await new Promise(requestAnimationFrame); k < 120; k++) {
    grid.scrollBy(4, 30);
    const now = await new Promise(requestAnimationFrame);
    gaps.push(now - last);
    last = now;
  }
  for (let k = 0; k < 9; k++) {
    const start = performance.now();
    document.querySelector("#cell-0-1").click();
    grid.getBoundingClientRect();
    sorts.push(performance.now() - start);
    await new Promise(requestAnimationFrame);
  }
  return { gaps, sorts, cells: grid.querySelectorAll("[aria-colindex]").length };
}

await using server = await new Server().start();
await using browser = await chromium.launch(launchOptions);
for (const sceneCount of [30, 300]) {
  const [page, json] = [await browser.newPage(DEVICES.laptop), resultsOf(sceneCount)];
  await page.addInitScript((key) => sessionStorage.setItem("chalknet.hostKey", key), HOST_KEY);
  await page.route("**/api/**", (route) =>
    route.fulfill(route.request().headers()["if-none-match"] ? { status: 304 } : { json, headers: { ETag: "1" } }),
  );
  await page.goto(`${server.url}/results#full`);
  await page.locator("#cell-2-0").waitFor();
  const { gaps, sorts, cells } = await page.evaluate(exercise);
  console.log(`${STUDENTS} × ${sceneCount}, ${cells} cells. Frames: ${spread(gaps)}. Sorting: ${spread(sorts)}.`);
  await page.close();
}
