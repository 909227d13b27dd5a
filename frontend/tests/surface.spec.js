import { costAt, readHeights, readPath } from "../src/model/surface.js";
import { expect, test } from "./support/fixtures.js";

const POINTS = [
  [0.9, 0.7, 1],
  [-0.8, -0.5, 0],
  [0.3, 0.6, 0],
  [-0.2, -0.6, 1],
  [0.5, 0.1, 1],
  [-0.4, 0.2, 1],
];
const SCENE = {
  data: { points: POINTS },
  network: { hidden: [], bias: false },
  training: { rate: 4 },
  show: { view: "surface", surface: { x: [-5, 5], y: [-5, 5] } },
};

const outputOf = ([a, b], [x1, x2]) => 1 / (1 + Math.exp(-a * x1 - b * x2));
const meanOf = (value) => POINTS.reduce((sum, point) => sum + value(point), 0) / POINTS.length;
const costOf = (weights) => meanOf((point) => -Math.log(Math.abs(1 - point[2] - outputOf(weights, point))));
const stepFrom = (weights) =>
  weights.map((w, k) => w - 4 * meanOf((point) => (outputOf(weights, point) - point[2]) * point[k]));

test("a drag of the dot sets the weights, and the surface and path match a calculation made here", async ({
  server,
  open,
}) => {
  const room = await server.room(SCENE);
  const weights = async () => (await room.state()).weights[0].w[0];
  const teacher = await open("laptop", room.teacherUrl);
  const [area, legend] = [teacher.locator("#surface .area"), teacher.locator("#surface .legend")];
  await expect(area.getByRole("img", { name: /^The cost over w₁, w₂/ })).toBeVisible();

  const box = await area.boundingBox();
  await teacher.mouse.move(box.x + 0.5 * box.width, box.y + 0.5 * box.height);
  await teacher.mouse.down();
  await teacher.mouse.move(box.x + 0.2 * box.width, box.y + 0.1 * box.height);
  await teacher.mouse.up();
  await expect.poll(weights).toEqual([expect.closeTo(-3, 1), expect.closeTo(4, 1)]);
  await area.getByRole("application").press("ArrowDown");
  await expect.poll(weights).toEqual([expect.closeTo(-3, 1), expect.closeTo(3.8, 1)]);

  const path = [await weights()];
  while (path.length <= 5) path.push(stepFrom(path.at(-1)));
  await room.send({ type: "train", epochs: 5 });
  await expect(area.getByRole("img", { name: /At epoch 5 the dot/ })).toBeVisible();
  await expect(legend).toContainText(`w₁ = ${path[5][0].toFixed(2).replace("-", "−")}`);

  const updates = (await room.recording()).map((line) => JSON.parse(line));
  const { track } = updates.findLast((update) => update.track);
  expect(readPath(track.path)).toEqual(path.map((corner) => corner.map((value) => expect.closeTo(value, 1.9))));
  const { surface } = updates.findLast((update) => update.surface);
  const wrong = [...readHeights(surface)].filter((height, k) => {
    const cost = costOf(
      [k % surface.side, Math.floor(k / surface.side)].map((n) => -5 + (10 * n) / (surface.side - 1)),
    );
    return cost < costAt(surface, height - 0.008) || cost > costAt(surface, height + 0.008);
  });
  expect([surface.side, wrong]).toEqual([65, []]);

  await teacher.getByLabel("Weight upwards").selectOption("Cost");
  const step = stepFrom(path[5])[0] - path[5][0];
  await expect(legend).toContainText(`−η × slope = ${step.toFixed(2).replace("-", "−")}`);
  await room.send({ type: "clearPoints" });
  await expect(area).toContainText("There are no training points");
});
