import { expect, hasMarker, swipe, tap, test } from "./support/fixtures.js";

test("on a curve a tap places a value, a drag moves it, and the line's handles work by mouse and by key", async ({
  server,
  open,
}) => {
  const room = await server.room({
    data: {
      points: [[-0.5, -0.5]],
      legend: { x1: { name: "Hours", centre: 5, scale: 5 }, y: { name: "Mark", centre: 50, scale: 50 } },
    },
    network: { features: ["x1"], hidden: [], output: "linear", init: "zero" },
  });
  await room.send({ type: "setRules", mode: "contribute" });
  const [phone, teacher] = await Promise.all([open("phone", room.joinUrl), open("laptop", room.teacherUrl)]);
  const tenths = (numbers) => numbers.map((value) => Math.round(10 * value) / 10 + 0);
  const newest = async () => (await room.state()).points.slice(1).flatMap(({ x1, y }) => tenths([x1, y]));

  await expect(phone.locator("#tools button")).toHaveText(["Add", "Select", "Erase"]);
  await expect(phone.locator('.tick[data-axis="y"]')).toHaveText(["20", "40", "60", "80"]);
  await tap(phone, 0.4, 0.7);
  await expect.poll(newest).toEqual([0.4, 0.7]);
  await swipe(phone, [0.4, 0.7], [0.1, -0.6]);
  await expect.poll(newest).toEqual([0.1, -0.6]);
  await expect.poll(() => hasMarker(teacher, 0.1, -0.6)).toBe(true);
  await expect(phone.getByRole("slider", { name: /height at/ })).toHaveCount(0);

  const [left, right] = ["2", "8"].map((x) => teacher.getByRole("slider", { name: `The line's height at ${x}` }));
  const { height } = await teacher.getByTestId("plot").boundingBox();
  const box = await right.boundingBox();
  await right.hover();
  await teacher.mouse.down();
  await teacher.mouse.move(box.x, box.y + box.height / 2 - height / 4, { steps: 3 });
  await teacher.mouse.up();
  await expect.poll(async () => Math.round(await right.getAttribute("aria-valuenow"))).toBe(75);
  await left.press("PageDown");
  await expect(left).toHaveAttribute("aria-valuetext", "40");
  await expect(teacher.locator("#marks li")).toHaveText(["Prediction", "Residual"]);
  await teacher.reload();
  await expect(left).toHaveAttribute("aria-valuetext", "40");
  expect((await room.state()).points).toHaveLength(2);
});
