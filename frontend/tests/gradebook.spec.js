import { expect, press, test } from "./support/fixtures.js";
import { HOMEWORK } from "./support/lessons.js";
import { blockThirdPartyCookies, keepsCookies, Lms, toolFrame } from "./support/lms.js";

test("homework from an LMS is done in a frame, and its score arrives after an outage and a kill -9", async ({
  server,
  open,
}) => {
  await using lms = await new Lms().start("moodle");
  await lms.register(server);
  const blocked = { beforeLoad: blockThirdPartyCookies };

  // The instructor sets homework in their course, and links it.
  const instructor = await open("laptop", lms.coursePage("Instructor 1"), blocked);
  const signedIn = instructor.waitForRequest("**/api/me");
  await instructor.getByRole("link", { name: "Tool" }).click();
  const key = (await signedIn).headers().authorization.replace("Bearer ", "");
  await server.request("POST", "assignments", key, { lesson: HOMEWORK });
  await instructor.getByRole("link", { name: "Select content" }).click();
  await toolFrame(instructor).getByLabel("Hello").check();
  await press(toolFrame(instructor), "Add");
  await expect(toolFrame(instructor).getByText("Added: Hello")).toBeVisible();

  const learner = await open("laptop", lms.coursePage("Learner 1"), blocked);
  await learner.getByRole("link", { name: "Hello" }).click();
  const homework = toolFrame(learner);
  await expect(homework.locator("#place")).toHaveText("1 / 4");
  expect(await keepsCookies(learner)).toBe(false);

  // The outage does not touch the learner.
  await lms.setState("down");
  await homework.locator("#forward").click();
  await expect(homework.locator("#place")).toHaveText("2 / 4");
  await homework.locator("#forward").click();
  await homework.locator("#options").getByRole("button", { name: "Guess" }).click();
  await press(homework, "Confirm");
  await expect(homework.locator("#question-state")).toContainText("Right.");
  await homework.locator("#forward").click();
  await press(homework, "Play");
  await expect(homework.locator("#score")).toContainText("2 of 3");
  const tries = async () => (await lms.report()).tokenCalls;
  await expect.poll(tries).toBeGreaterThan(0);

  // With no page left to remind it, the server that starts again has only what it stored.
  await Promise.all([instructor.close(), learner.close()]);
  await server.kill();
  const triesBefore = await tries();
  await server.start();
  await expect.poll(tries, { intervals: [100] }).toBeGreaterThan(triesBefore);
  expect((await lms.report()).gradebook.map(({ grades }) => grades)).toEqual([{}]);
  await lms.setState("up");
  await expect
    .poll(() => lms.report(), { intervals: [100] })
    .toMatchObject({
      gradebook: [{ label: "Hello", scoreMaximum: 3, grades: { "Learner 1": { points: 2 } } }],
      refusals: [],
    });
});
