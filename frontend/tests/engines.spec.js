import { writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { test as base, expect } from "@playwright/test";
import { PNG } from "pngjs";
import { ENGINES } from "./support/engines.js";
import { HOST_KEY, Server } from "./support/server.js";

// As a fixture, it also runs after a test that has timed out.
const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  cleanup: async ({}, use) => {
    await using cleanup = new AsyncDisposableStack();
    await use(cleanup);
  },
});

const LAPTOP = { width: 1366, height: 768 };
const PHONE = { width: 500, height: 900 }; // a desktop browser's window goes no narrower

const read = (device, selector, property = "textContent") =>
  device.evaluate((wanted, name) => document.querySelector(wanted)?.[name] ?? null, selector, property);
const text = (device, selector) => expect.poll(() => read(device, selector), selector);
const readout = (device, name) => text(device, `[data-testid=${name}]`);

async function linkOf(device, selector) {
  await expect.poll(() => read(device, selector, "href"), selector).toMatch(/^http/);
  return read(device, selector, "href");
}

/** Clicks with the real pointer, at a share of an element's size, once the element is there to take it. */
async function click(device, selector, across = 0.5, down = 0.5) {
  const find = (wanted, shares) => {
    const element = document.querySelector(wanted);
    if (!element || element.disabled || document.getAnimations().some((each) => each.playState === "running"))
      return null;
    element.scrollIntoView({ block: "nearest" });
    const { left, top, width, height } = element.getBoundingClientRect();
    const place = [Math.round(left + shares[0] * width), Math.round(top + shares[1] * height)];
    return element.contains(document.elementFromPoint(...place)) ? place : null;
  };
  let place;
  await expect(async () => {
    place = await device.evaluate(find, selector, [across, down]);
    expect(place, selector).not.toBeNull();
  }).toPass({ timeout: 20_000 });
  await device.clickAt(...place);
}

/** Saves a screenshot among the test's results, to be looked at. */
async function photograph(device, name) {
  const picture = await device.screenshot();
  writeFileSync(test.info().outputPath(`${name}.png`), picture);
  return PNG.sync.read(picture);
}

/** Returns the signs of the formulas on the board, and those of them that leave no ink. */
async function signsOnTheBoard(device) {
  const signs = await device.evaluate(() =>
    [...document.querySelectorAll("#work :is(mo, .minus)")].map((sign) => ({
      text: sign.textContent,
      box: sign.getBoundingClientRect().toJSON(),
    })),
  );
  const picture = await photograph(device, "step");
  const isBlank = ({ box }) => {
    const shades = [];
    for (let y = Math.floor(box.top); y < box.bottom; y++)
      for (let x = Math.ceil(box.left); x < Math.floor(box.right); x++)
        shades.push(picture.data[4 * (y * picture.width + x)]);
    return !(Math.max(...shades) - Math.min(...shades) > 40);
  };
  return { all: signs.map((sign) => sign.text), blank: signs.filter(isBlank).map((sign) => sign.text) };
}

for (const engine of ENGINES) {
  test(`in ${engine.name}, a class trains, votes, steps and is replayed, also from disk`, async ({ cleanup }) => {
    test.skip(Boolean(engine.lacks), `${engine.lacks} is not on the PATH`);
    test.slow(); // it starts three browsers
    const server = cleanup.use(await new Server().start());
    const open = (url, size) => engine.open(url, size, cleanup);

    const teacher = await open(`${server.url}/#key=${encodeURIComponent(HOST_KEY)}`, LAPTOP);
    await click(teacher, "#alone");
    await expect(() => linkOf(teacher, "#join-link")).toPass({ timeout: 20_000 }); // the page changes under it
    const student = await open(await linkOf(teacher, "#join-link"), PHONE);
    await click(teacher, "#train");
    await readout(student, "epoch").toBe("200");
    await readout(student, "cost").toBe("0.021");
    await click(student, "#plot", 0.5, 0.05);
    await readout(teacher, "correct").toMatch(/ \/ 25$/);
    await photograph(teacher, "console");
    await photograph(student, "phone");
    expect(await read(student, "html", "scrollWidth")).toBe(await read(student, "html", "clientWidth"));

    await click(teacher, "[aria-controls=ask]");
    await click(teacher, "#ask-score");
    await click(student, "#options button");
    await text(teacher, "#options").toContain("100%");
    expect(await read(student, "#options")).not.toContain("100%");
    await click(teacher, "#reveal");
    await text(student, "#options").toContain("100%");
    await photograph(student, "question");
    await text(teacher, "#question-state").toContain("the network will tell"); // its buttons have then moved
    await click(teacher, "#dismiss");

    await click(teacher, "#step");
    await text(student, "#work").toContain("tanh");
    for (let page = 2; page <= 7; page++) {
      await click(teacher, "#next");
      await text(student, "#board").toContain(`${page} of 13`);
    }
    await text(student, "#board-title").toBe("Back to neuron 1");
    await expect
      .poll(() => signsOnTheBoard(student))
      .toEqual({ all: expect.arrayContaining(["=", "−", "·", "("]), blank: [] });

    await click(teacher, "#done");
    await readout(teacher, "epoch").toBe("201");
    const cost = await read(teacher, "[data-testid=cost]");
    for (const selector of ["[aria-controls=class]", "#end", "#confirm .primary"]) await click(teacher, selector);
    const viewer = await open(await linkOf(student, "[data-link=replay]"), LAPTOP);
    await readout(viewer, "epoch").toBe("0");
    for (const key of ">>>>") await viewer.press(key);
    await click(viewer, "#play");
    await text(viewer, "#question").toContain("Will it get every point?"); // where the player waits
    await readout(viewer, "epoch").toBe("200");
    await viewer.press("End");
    await readout(viewer, "epoch").toBe("201");
    await readout(viewer, "cost").toBe(cost);
    await photograph(viewer, "replay");

    const saved = test.info().outputPath("saved.html");
    writeFileSync(saved, await (await fetch(await linkOf(student, "[data-link=page]"))).text());
    await student.visit(pathToFileURL(saved).href);
    await readout(student, "epoch").toBe("0");
    await student.press("End");
    await readout(student, "cost").toBe(cost);

    for (const device of [teacher, student, viewer]) expect(await device.errors()).toEqual([]);
    // A planted fault shows that the engine reports errors at all.
    await viewer.evaluate(() => void setTimeout(() => document.plantedFault()));
    await expect.poll(viewer.errors).toHaveLength(1);
  });
}
