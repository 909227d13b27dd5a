import { randomUUID } from "node:crypto";
import { expect, press, test } from "./support/fixtures.js";
import { Lms } from "./support/lms.js";
import { HOST_KEY } from "./support/server.js";

const QUESTION = { kind: "choice", text: "Which?", options: ["This", "That"], answer: 0 };
const LESSON = { version: 2, title: "Week 1", scenes: [{ slide: "One", question: QUESTION }] };

test("a teacher sees why scores wait, tries again, and chooses which classes count", async ({ server, open }) => {
  await using lms = await new Lms().start("moodle");
  await lms.register(server);
  const page = await open("laptop", "about:blank");
  const launch = (user, link) => page.goto(`${lms.url}/start?${new URLSearchParams({ user, link })}`);
  async function keyOfInstructor(link) {
    const asked = page.waitForRequest("**/scores");
    await launch("Instructor 1", link);
    return (await asked).headers().authorization.replace("Bearer ", "");
  }
  async function passOf(user) {
    await launch(user, 0);
    await page.locator("body[data-ready]").waitFor();
    const pass = await page.evaluate(() => localStorage.getItem("chalknet.learner"));
    await page.goto("about:blank"); // or the course's page might go into one of the classes
    return pass;
  }
  async function vote(path, learner) {
    const { code, token } = await server.request("POST", `${path}/join`, "", { learner });
    const send = (command) => server.request("POST", `rooms/${code}/commands`, token, { ...command, id: randomUUID() });
    if (path.startsWith("assignments")) await send({ type: "next" });
    const { question } = await server.request("GET", `rooms/${code}/state`, token);
    await send({ type: "vote", question: question.id, choice: 0 });
  }
  const points = async () =>
    (await lms.report()).gradebook.map(({ grades }) => Object.values(grades).map((grade) => grade.points));
  const panel = page.getByTestId("scores");

  const key = await keyOfInstructor(0);
  await expect(panel).toContainText("none yet");
  const { id } = await server.request("POST", "assignments", key, { lesson: LESSON });
  const link = await lms.addLink({
    title: "Week 1",
    custom: { chalknet_assignment: id },
    lineItem: { scoreMaximum: 10 },
  });
  const passes = [await passOf("Learner 1"), await passOf("Learner 2")];
  for (const learner of passes) {
    const { code, teacherToken } = await server.request("POST", "rooms", key, {});
    const send = (command) =>
      server.request("POST", `rooms/${code}/commands`, teacherToken, { ...command, id: randomUUID() });
    await send({ type: "ask", ...QUESTION });
    await vote(`rooms/${code}`, learner);
    await send({ type: "end" });
  }
  await expect.poll(points).toEqual([[], [50, 50]]);

  await keyOfInstructor(0);
  await panel.getByText("all 2 sent").click();
  await panel.getByRole("group", { name: "Classes that count" }).getByRole("checkbox").first().uncheck();
  await expect.poll(points).toEqual([[], [100, 0]]);

  await keyOfInstructor(link);
  await lms.setState("down");
  for (const learner of passes) await vote(`assignments/${id}`, learner);
  await expect(panel).toContainText("0 sent, 2 waiting, 0 refused");
  await expect(panel).toContainText(/“The site is down for maintenance.”Next try: \d/);
  const metrics = await fetch(`${server.url}/metrics`, { headers: { Authorization: `Bearer ${HOST_KEY}` } });
  expect(await metrics.text()).toContain('chalknet_scores_outstanding{state="waiting"} 2');
  const retried = page.waitForResponse("**/scores/retries");
  await press(page, "Try again now");
  expect((await retried).ok()).toBe(true);
  await lms.setState("up");
  await expect.poll(points).toEqual([
    [10, 10],
    [100, 0],
  ]);
});
