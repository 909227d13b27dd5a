import { expect, press, tap, test } from "./support/fixtures.js";

// The output is σ(4·x1), so the points' outputs rise from left to right.
const SCENE = {
  show: { view: "evaluation" },
  network: { hidden: [], weights: [{ w: [[4, 0]], b: [0] }] },
  data: {
    points: [
      [-0.75, 0, 0],
      [-0.25, 0, 1],
      [-0.25, 0.5, 0],
      [0.25, 0, 0],
      [0.75, 0, 1],
    ],
  },
};

test("the threshold, a lit cell and a student's test point reach every screen's evaluation", async ({
  server,
  open,
}) => {
  const room = await server.room(SCENE);
  const [teacher, student] = await Promise.all([open("laptop", room.teacherUrl), open("phone", room.joinUrl)]);
  const expectShown = async (counts, measures) => {
    await expect(student.locator("#evaluation .cell b")).toHaveText(counts.map(String));
    await expect(student.locator("#evaluation .measure > b")).toHaveText(measures);
  };
  await expectShown([2, 1, 1, 1], ["60%", "50%", "50%"]);
  await expect(student.getByTestId("auc")).toHaveText("0.75");
  await expect(student.locator("#evaluation").locator("button:visible, input:visible")).toHaveCount(0);

  const chart = await teacher.locator("#evaluation .distribution").boundingBox();
  const at = (threshold) => [chart.x + threshold * chart.width, chart.y + chart.height / 2];
  await teacher.mouse.move(...at(0.5));
  await teacher.mouse.down();
  await teacher.mouse.move(...at(0.2), { steps: 10 });
  await teacher.mouse.up();
  await expect(student.getByTestId("threshold")).toHaveText("0.20");
  await expectShown([1, 2, 0, 2], ["60%", "50%", "100%"]);
  await teacher.getByRole("button", { name: "2 false positives" }).click();
  await expect(student.locator("#evaluation [data-lit]")).toContainText("false positives");

  await teacher.getByRole("slider", { name: "Threshold" }).press("End");
  await expect(student.locator("[data-measure=precision]")).toContainText("Undefined");

  await room.send({ type: "setRules", mode: "contribute", task: "test-points" });
  await expect(student.locator("#task")).toContainText("test");
  await student.locator("#plot").scrollIntoViewIfNeeded();
  await tap(student, 0.5, -0.5);
  await expect(teacher.getByTestId("evaluated")).toHaveText("1 test point");
  await expect(teacher.locator("#evaluation .absence")).toContainText("needs both classes");
  await press(teacher, "Training");
  await expect(student.getByTestId("evaluated")).toHaveText("5 training points");
});
