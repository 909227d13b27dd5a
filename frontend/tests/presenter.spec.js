import { expect, press, test } from "./support/fixtures.js";

const QUESTION = { kind: "choice", text: "Which?", options: ["This", "That"] };
const LESSON = {
  version: 2,
  scenes: [
    { title: "Welcome", slide: "# Hello, hall", speaker: "Smile first." },
    { title: "Vote", scene: "xor", question: QUESTION, notes: "Held back.", speaker: "Let them argue." },
    { title: "Farewell", slide: "# Goodbye" },
  ],
};

/** Presses at one place on an element and moves to another, as shares of its size, and leaves the button down. */
async function drawOn(page, element, from, to) {
  await expect(element).toBeVisible();
  const { x, y, width, height } = await element.boundingBox();
  await page.mouse.move(x + from[0] * width, y + from[1] * height);
  await page.mouse.down();
  await page.mouse.move(x + to[0] * width, y + to[1] * height, { steps: 4 });
}

/** Returns the box round the ink on a slide or a plot, in tenths of its size. */
const inkOn = (element) =>
  element.evaluate((surface) => {
    const { x, y, width, height } = surface.querySelector(".ink g")?.getBBox() ?? {};
    return x === undefined ? [] : [x, y, x + width, y + height].map((each) => Math.round(each / 200));
  });

test("a lecture is given from the presenter's view, with a blank screen, a pen and a lost student", async ({
  server,
  open,
}) => {
  const room = await server.room(undefined, LESSON);
  const [teacher, phone] = [await open("laptop", room.teacherUrl), await open("phone", room.joinUrl)];
  const [projector] = await Promise.all([teacher.context().waitForEvent("page"), press(teacher, "Open projector")]);
  const [hall, place] = [teacher.frameLocator("#hall iframe"), teacher.locator("#lesson-place")];
  const [notes, lost, tally] = ["#speaker-notes", "#lost-count", "#tally"].map((id) => teacher.locator(id));
  await teacher.keyboard.press("PageDown");
  await expect(hall.getByTestId("slide")).toContainText("Hello, hall");
  await expect(notes).toHaveText("Smile first.");
  await expect(teacher.locator("#upcoming figcaption")).toHaveText("Next: 2. Vote");
  await expect(teacher.locator("#upcoming canvas").first()).toBeVisible();
  await expect(teacher.locator("#clock")).toContainText("min in");

  // The forward key ends a blank screen, and does no more.
  await expect(projector.getByTestId("slide")).toBeVisible();
  await projector.keyboard.press("b");
  await expect(projector.locator("#blackout")).toBeVisible();
  await expect(teacher.getByText("The projector is blank.")).toBeVisible();
  await projector.keyboard.press("PageDown");
  await expect(projector.locator("#blackout")).toBeHidden();
  await expect(place).toHaveText("1/3");
  for (const key of ["q", "q"]) {
    const wasShown = await projector.locator("body[data-lobby]").count();
    await teacher.keyboard.press(key);
    await expect(projector.locator("body[data-lobby]")).toHaveCount(1 - wasShown);
  }

  // A line reaches the hall while it is being drawn, and stays with its scene when that changes under it.
  const [sheet, plot] = [projector.locator("#slide .sheet"), projector.locator("#plot")];
  await teacher.keyboard.press("p");
  await drawOn(teacher, hall.locator("#slide .sheet"), [0.2, 0.3], [0.6, 0.5]);
  await expect.poll(() => inkOn(sheet)).toEqual([2, 3, 6, 5]);
  await expect.poll(() => inkOn(phone.locator("#slide .sheet"))).toEqual([2, 3, 6, 5]);
  await teacher.keyboard.press("ArrowRight");
  await expect(place).toHaveText("2/3");
  await teacher.mouse.move(200, 200);
  await teacher.mouse.up();
  await expect(projector.locator(".ink")).toHaveCount(0);

  await teacher.keyboard.press("PageDown");
  await phone.getByRole("button", { name: "That" }).tap();
  await phone.locator("#lost").tap();
  await expect(tally.locator("li")).toHaveText(["This0%", "That100%"]);
  await expect(hall.locator("#question")).not.toContainText("%");
  await expect(notes).toContainText("Held back.");
  await expect(lost).toHaveText("1 is lost");
  expect(await teacher.locator(":is(button, select, input, a):visible").count()).toBeLessThanOrEqual(12);

  await press(teacher, "Present");
  await expect(teacher.locator("#question")).toBeVisible();
  expect(await teacher.locator("body").innerText()).not.toMatch(/argue|Held back|lost|%/);
  // This is all that a page hears of Esc in full screen. It puts the pen down, and shows the class no notes.
  await expect.poll(() => teacher.evaluate(() => document.fullscreenElement !== null)).toBe(true);
  await teacher.evaluate(() => document.exitFullscreen());
  await expect(teacher.locator("#pen")).toHaveAttribute("aria-pressed", "false");
  await expect(notes).toBeHidden();
  await teacher.keyboard.press("Escape");

  await press(teacher, "Workbench");
  await teacher.reload();
  await expect(lost).toBeVisible();
  await phone.locator("#lost").tap();
  await expect(lost).toBeHidden();
  await press(teacher, "Pen");
  await teacher.context().setOffline(true);
  for (const y of [0.1, 0.9]) {
    await drawOn(teacher, teacher.locator("#plot"), [0.4, y], [0.7, y]);
    await teacher.mouse.up();
  }
  await expect(teacher.locator("#plot .ink").first()).toBeVisible();
  await teacher.context().setOffline(false);
  await expect.poll(() => inkOn(plot)).toEqual([4, 1, 7, 9]);
  for (const [key, box] of [
    ["Control+z", [4, 1, 7, 1]],
    ["e", []],
    ["Control+z", [4, 1, 7, 1]],
  ]) {
    await teacher.keyboard.press(key);
    for (const each of [plot, teacher.locator("#plot")]) await expect.poll(() => inkOn(each)).toEqual(box);
  }
  expect((await room.state()).points).toHaveLength(24);

  await press(teacher, "Screen");
  await teacher.locator("#panels").getByLabel("Score").uncheck();
  await expect(projector.getByTestId("correct")).toBeHidden();
  await room.send({ type: "goToScene", scene: 3 });
  await expect(teacher.getByTestId("slide")).toContainText("Goodbye");
  await expect(teacher.locator("#train")).toBeDisabled();
  await teacher.keyboard.press("PageUp");
  await expect(place).toHaveText("2/3");

  await teacher.close();
  await projector.keyboard.press("PageDown");
  await expect(projector.locator("#toast")).toContainText("console is not open in this browser");
});
