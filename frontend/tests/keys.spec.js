import { expect, test } from "./support/fixtures.js";

test("the focus stays in the question when its button goes", async ({ server, open }) => {
  const room = await server.room("xor");
  await room.send({ type: "ask", kind: "score" });
  const teacher = await open("laptop", room.teacherUrl);
  await teacher.locator("#reveal").press("Enter");
  await expect(teacher.locator("#reveal")).toBeHidden();
  await expect(teacher.locator("#question")).toBeFocused();
});

test("a clicker steps after a run that ended while the console was not being drawn", async ({ server, open }) => {
  const room = await server.room("xor");
  const teacher = await open("laptop", room.teacherUrl);
  await room.send({ type: "train", epochs: 1_000_000 });
  await expect(teacher.locator("#train")).toHaveAttribute("aria-disabled", "true");
  await teacher.evaluate(() => {
    window.requestAnimationFrame = () => 0;
  });
  await room.send({ type: "pause" });
  await expect(async () => {
    await teacher.keyboard.press("PageDown");
    expect((await room.state()).focus.walking).toBe(true);
  }).toPass();
});

test("in a replay, the menu of speeds keeps its digits", async ({ server, open }) => {
  const room = await server.room("xor");
  await room.send({ type: "step" });
  const viewer = await open("laptop", room.replayUrl);
  await expect(viewer.getByTestId("plot")).toBeVisible();
  await viewer.locator("#speed").press("8");
  await expect(viewer.locator("#speed")).toHaveValue("8");
});
