import { findViolations } from "./support/axe.js";
import { DEVICES } from "./support/browser.js";
import { expect, press, test } from "./support/fixtures.js";
import { LEGS } from "./support/tour.js";

/** Runs in a page, and names whatever is too small to touch, or makes the page scroll sideways. */
function findMisfits() {
  const controls = [...document.querySelectorAll("button, a.button, summary, select, textarea, input")];
  const tooSmall = (navigator.maxTouchPoints > 0 ? controls : [])
    .filter((control) => control.checkVisibility({ visibilityProperty: true }))
    .map((control) => (control.matches("[type=checkbox], [type=file]") ? control.closest("label") : control))
    .filter(({ offsetWidth, offsetHeight }) => Math.min(offsetWidth, offsetHeight) < 44)
    .map((control) => `${control.offsetWidth} × ${control.offsetHeight}: ${control.outerHTML.slice(0, 90)}`);
  // A phone zooms out to fit a wide page, so its innerWidth grows with the page and only clientWidth stays put.
  const { scrollWidth, clientWidth } = document.documentElement;
  return scrollWidth > clientWidth ? [...tooSmall, "the page is too wide"] : tooSmall;
}

/** Runs in a console, and names the controls that stick out of their bar. */
const findCutOff = () =>
  [...document.querySelectorAll(".workbench > :is(.top, #tools, #controls)")].flatMap((bar) =>
    [...bar.querySelectorAll("button, select, input")]
      .filter((control) => {
        const [inner, outer] = [control.getBoundingClientRect(), bar.getBoundingClientRect()];
        return inner.right > outer.right + 1 || inner.bottom > outer.bottom + 1;
      })
      .map((control) => `on a small laptop, this sticks out: ${control.outerHTML.slice(0, 90)}`),
  );

for (const [name, leg] of Object.entries(LEGS)) {
  test(`axe finds nothing, and every control can be touched: ${name}`, async ({ server, open }) => {
    const faults = new Set();
    const stop = async (screen, ...pages) => {
      for (const [k, page] of pages.entries()) {
        const note = (fault) => faults.add(`${screen} at ${page.viewportSize().width}: ${fault}`);
        // The devices take the themes in turn, which halves the time.
        await page.emulateMedia({ colorScheme: (k + screen.length) % 2 ? "dark" : "light" });
        for (const { id, nodes } of await findViolations(page))
          note(`${id}: ${nodes.map(({ target }) => target).slice(0, 4)} ${nodes[0].any[0]?.message ?? ""}`);
        (await page.evaluate(findMisfits)).forEach(note);
        if (page.viewportSize().width !== DEVICES.laptop.viewport.width) continue;
        await page.setViewportSize({ width: 1024, height: 640 });
        (await page.evaluate(findCutOff)).forEach(note);
        await page.setViewportSize(DEVICES.laptop.viewport);
      }
    };
    await leg({ server, open: (device, url) => open(device, url, { reducedMotion: "reduce" }), stop });
    expect([...faults]).toEqual([]);
  });
}

test("a screen reader hears the plot at a calm rate, and a run's result at once", async ({ server, open }) => {
  const room = await server.room("xor");
  const page = await open("laptop", room.joinUrl);
  const summary = page.locator("#summary");
  await expect(page.getByTestId("plot")).toHaveAccessibleDescription(/^Points: 12 Blue, 12 Orange\. Epoch 0,/);
  await summary.evaluate((element) => {
    window.spoken = [];
    new MutationObserver(() => window.spoken.push(performance.now())).observe(element, {
      childList: true,
      characterData: true,
      subtree: true,
    });
  });
  await room.send({ type: "train" });
  await expect(summary).toContainText(/Epoch 200, cost 0.021, 24 of 24 right. The network says Blue at the top/);
  expect([1, 2, 3]).toContain(await page.evaluate(() => window.spoken.length));

  await page.getByTestId("plot").press("ArrowRight");
  await expect(page.locator("#at-cursor")).toHaveText(/^0.05, 0.00: output 0\.\d+$/);
});

test("? lists the keys, and the letters can be switched off", async ({ server, open }) => {
  const room = await server.room("xor");
  const teacher = await open("laptop", room.teacherUrl);
  await expect(teacher.locator("#summary")).not.toBeEmpty();
  await teacher.keyboard.press("?");
  await expect(teacher.getByRole("dialog", { name: "Keys" })).toContainText("Train 200 epochs");
  await teacher.getByLabel("Letters and digits act as shortcuts").uncheck();
  for (const key of ["Escape", "t", "PageDown"]) await teacher.keyboard.press(key);
  await expect(teacher.locator("#board")).toBeVisible();
  expect(await room.state()).toMatchObject({ epoch: 1, running: false });

  await press(teacher, "Keys");
  await teacher.getByLabel("Letters and digits act as shortcuts").check();
  for (const key of ["Escape", "t"]) await teacher.keyboard.press(key);
  await expect(teacher.getByTestId("epoch")).toHaveText("201");
});

test("with reduced motion, nothing animates by itself", async ({ server, open }) => {
  const room = await server.room("xor");
  const started = async (reducedMotion) => {
    const page = await open("laptop", room.teacherUrl, { reducedMotion });
    await expect(page.locator("#summary")).not.toBeEmpty();
    await page.evaluate(() => {
      window.moved = [];
      const look = () => {
        window.moved.push(...document.getAnimations().map(({ effect }) => effect.target.outerHTML.slice(0, 60)));
        requestAnimationFrame(look);
      };
      look();
    });
    return page;
  };
  const [calm, lively] = [await started("reduce"), await started("no-preference")];
  for (const command of [
    { type: "addPoint", x1: 0, x2: 0, y: 1 },
    { type: "step" },
    ...Array(8).fill({ type: "turn", by: 1 }),
  ]) {
    const { seq } = await room.send(command);
    for (const page of [calm, lively]) await page.waitForFunction((wanted) => document.body.dataset.seq >= wanted, seq);
  }
  expect(await lively.evaluate(() => window.moved)).not.toEqual([]);
  expect(await calm.evaluate(() => window.moved)).toEqual([]);
});
