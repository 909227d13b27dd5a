import { expect, test } from "./support/fixtures.js";

/** Runs in a page, and waits for a frame that is moving or still. Returns how much of it is inked, and its pixels across. */
async function inkOf(plot, isMoving) {
  while (plot.hasAttribute("data-detail") !== isMoving) await new Promise(requestAnimationFrame);
  const canvas = plot.querySelector("#field");
  const { data, width } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  return { ink: data.reduce((sum, value, k) => sum + (k % 4 === 3 ? value / 255 : 0), 0) / width ** 2, width };
}

test("moving lines are as strong as still ones, and the curve is drawn once it is in view", async ({
  server,
  open,
}) => {
  // At so low a rate the picture hardly changes.
  const data = { generate: { shape: "xor", count: 60 } };
  const room = await server.room({ data, network: { hidden: [4] }, training: { rate: 0.0001 } });
  const phone = await open("phone", room.joinUrl);
  await phone.waitForSelector("[data-map]");
  const plot = phone.locator("#plot");
  const still = await plot.evaluate(inkOf, false);
  const [moving] = await Promise.all([plot.evaluate(inkOf, true), room.send({ type: "play" })]);

  expect(moving.ink / still.ink).toBeGreaterThan(0.8);
  expect(moving.ink / still.ink).toBeLessThan(1.2);

  // Both come after the first plot, and the diagram pushes the curve down.
  await expect(phone.getByRole("group", { name: "Every weight and bias" })).toContainText("h₄");
  await expect(phone.locator("#curve")).toBeVisible();
  await phone.locator("#curve").evaluate((curve) => curve.scrollIntoView({ block: "center" }));
  await expect(phone.locator("#curve")).toBeInViewport({ ratio: 0.9 });
  await expect(phone.locator("#curve .cost")).toHaveAttribute("d", /^M.+L/);
  await room.send({ type: "pause" });
  expect((await plot.evaluate(inkOf, false)).width).toBe(still.width);
});
