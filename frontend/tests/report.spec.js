import { readFileSync } from "node:fs";
import { download } from "./support/classroom.js";
import { expect, press, test } from "./support/fixtures.js";

const choice = (text, answer, explanation) => ({
  kind: "choice",
  text,
  options: ["$w$", "$x$", "1"],
  answer,
  explanation,
});
const LESSON = {
  version: 2,
  title: "Week 3",
  scenes: [
    { title: "Easy", scene: "blobs", question: choice("First?", 0) },
    { title: "Hard", scene: "xor", question: choice("Second?", 1, "It is the input.") },
  ],
};

test("a student gets a code and a recap, and the teacher the hardest question", async ({ server, open }) => {
  const room = await server.room(undefined, LESSON);
  const phone = await open("phone", room.joinUrl);
  await phone.locator("#lost").waitFor();
  for (const scene of [1, 2]) {
    await room.send({ type: "goToScene", scene });
    await room.send({ type: "next" });
    await expect(phone.locator("#question")).toContainText(LESSON.scenes[scene - 1].question.text);
    await phone.locator("#options button").first().click();
    await expect.poll(async () => (await room.state()).question.voters).toBe(1);
    await room.send({ type: "showAnswer" });
  }
  await phone.locator("#lost").click();
  await press(phone, "Your completion code");
  const code = await phone.locator("#code-dialog .room-code").textContent();
  await press(phone, "Close");
  await room.send({ type: "end" });
  await expect(phone.locator("#farewell")).toContainText(code);

  await server.kill();
  await server.start();
  await phone.goto(server.url);
  await phone.getByText("My recaps").click();
  await phone.getByRole("link", { name: room.code }).click();
  await expect(phone.locator("#summary")).toContainText("You got 1 of 2");
  await expect(phone.locator(".reviewed").last()).toContainText(/Scene 2: Hard.*Wrong.*It is the input/);
  const saved = readFileSync(await download(phone, "Save"), "utf8");
  expect(saved).toMatch(/data:image\/png.*It is the input/s);
  expect(saved).not.toContain("<script");

  const teacher = await open("laptop", room.teacherUrl);
  await press(teacher, "Class");
  const opened = teacher.waitForEvent("popup");
  await teacher.getByRole("link", { name: "Report" }).click();
  const report = await opened;
  await expect(report.locator("#hardest")).toContainText(/Second\?.*Scene 2: Hard · 1 student voted.*0%.*100% chose/);
  await expect(report.locator("#hardest .score")).toBeInViewport();
  await expect(report.locator(".lost-moments")).toContainText(/1 of 1 lost.*Scene 2: Hard/);
  // Blank pages, which Chromium prints after some styles, take under 2 KB.
  expect((await report.pdf({ format: "A4" })).length).toBeGreaterThan(20_000);
  expect(report.url()).not.toContain(room.teacherToken);
  await report.locator("#codes textarea").fill(`Ann ${code.toLowerCase()}`);
  await expect(report.locator("#codes tbody")).toContainText("Valid");
  await report.locator("#hardest").getByRole("link").click();
  await expect(report.locator("#question")).toContainText("Second?");
});
