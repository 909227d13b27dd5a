import { expect, expectPoints, hasMarker, press, tap, test } from "./support/fixtures.js";

const QUESTION = { kind: "choice", text: "Which?", options: ["This", "That"], answer: 0 };
const LESSON = {
  version: 1,
  scenes: [
    { title: "Collect", scene: {}, mode: "contribute", question: QUESTION },
    { title: "Demo", scene: "xor", mode: "watch", question: { kind: "score" } },
  ],
};

async function meet({ server, open }, scene, lesson) {
  const room = await server.room(scene, lesson);
  const [teacher, phone] = await Promise.all([open("laptop", room.teacherUrl), open("phone", room.joinUrl)]);
  for (const page of [teacher, phone]) await expect(page.locator("#heads")).toHaveText("1 student");
  return { room, teacher, phone, menu: teacher.getByLabel("Scene", { exact: true }) };
}

async function setOffline(page, isOffline) {
  await page.context().setOffline(isOffline);
  await expect(page.locator("#banner")).toHaveText(isOffline ? /Reconnecting/ : "");
}

test("Undo of a wrong scene brings back the place, the mode and the vote, and PageUp the class's points", async ({
  server,
  open,
}) => {
  const { room, teacher, phone, menu } = await meet({ server, open }, undefined, LESSON);
  const [place, move] = [teacher.locator("#lesson-place"), teacher.locator("#lesson-move")];
  await teacher.keyboard.press("PageDown");
  await expect(phone.locator("#title")).toHaveText("Collect");
  await tap(phone, 0.5, 0.5);
  await expectPoints(room, [[0.5, 0.5, 1]]);
  await teacher.keyboard.press("PageDown");
  await phone.getByRole("button", { name: "This" }).tap();
  await expect(teacher.locator("#question-state")).toHaveText("1 vote");

  await menu.selectOption({ label: "2. Demo" });
  await expect(place).toHaveText("2/2");
  await teacher.keyboard.press("Control+z");
  await expect(place).toHaveText("1/2");
  await expect(move).toHaveText("Reveal the votes");
  await expect(phone.locator("#question-mode")).toHaveText("Contribute mode");
  await expect(phone.locator("#options [aria-pressed=true]")).toHaveText("This");

  await menu.selectOption({ label: "2. Demo" });
  await expect(place).toHaveText("2/2");
  for (const key of ["PageUp", "PageUp"]) await teacher.keyboard.press(key);
  await expect(phone.locator("#question-text")).toHaveText("Which?");
  await expect.poll(() => hasMarker(phone, 0.5, 0.5)).toBe(true);
  await menu.selectOption({ label: "Start this scene afresh" });
  await expect(phone.locator("#question")).toBeHidden();
  await expectPoints(room, [[0.5, 0.5, 1]]);
});

test("the Scene menu returns to the class's points, and deletes them only until Undo", async ({ server, open }) => {
  const { room, teacher, phone, menu } = await meet({ server, open });
  await tap(phone, 0.5, 0.5);
  await expectPoints(room, [[0.5, 0.5, 1]]);
  await menu.selectOption("xor");
  await menu.selectOption({ label: "Delete earlier scenes…" });
  await press(teacher, "Delete: The class's 1 point");
  await expect(teacher.locator("#earlier-scenes li")).toHaveCount(0);
  for (const key of ["Escape", "Control+z"]) await teacher.keyboard.press(key);
  await menu.selectOption({ label: "The class's 1 point" });
  await expectPoints(room, [[0.5, 0.5, 1]]);
  await expect(phone.locator("body")).toHaveAttribute("data-mode", "contribute");
});

test("students' labs outlast a change to the class's, and the wall says that they are older", async ({
  server,
  open,
}) => {
  const { room, teacher, phone } = await meet({ server, open }, "xor");
  const epoch = phone.getByTestId("epoch");
  await teacher.keyboard.press("3");
  await press(phone, "Train");
  await expect(epoch).toHaveText("200");
  await teacher.keyboard.press("1");
  await expect(epoch).toHaveText("0");
  await room.send({ type: "addPoint", x1: 0, x2: 0, y: 1 });
  await teacher.keyboard.press("3");
  await expect(epoch).toHaveText("200");
  await expect(teacher.locator("#older-copies")).toBeVisible();
  await press(teacher, "Fresh copies");
  await expect(epoch).toHaveText("0");
  await expect(teacher.locator("#older-copies")).toBeHidden();
  await teacher.keyboard.press("Control+z");
  await expect(epoch).toHaveText("200");
  await teacher.locator("#tiles button").click();
  await expect(phone.locator("#title")).toHaveText(`${await phone.locator("#alias").textContent()}'s network`);
});

test("a vote or a Next that arrives after its moment does not count", async ({ server, open }) => {
  const { room, teacher, phone } = await meet({ server, open }, undefined, {
    version: 1,
    scenes: [{ ...LESSON.scenes[1], question: QUESTION, rounds: 2 }],
  });
  for (let move = 0; move < 2; move++) await room.send({ type: "next" });
  await expect(teacher.locator("#tally")).toBeVisible();
  await expect(phone.locator("#question")).toBeVisible();
  for (const page of [teacher, phone]) await setOffline(page, true);
  await phone.getByRole("button", { name: "This" }).tap();
  await teacher.keyboard.press("PageDown");
  for (let move = 0; move < 2; move++) await room.send({ type: "next" });

  await setOffline(phone, false);
  await expect(phone.locator("#toast")).not.toBeEmpty();
  await expect(phone.locator("#question-state")).toHaveText(/^Vote again/);
  await setOffline(teacher, false);
  await expect(teacher.locator("#lesson-next")).toBeEnabled();
  await expect(teacher.locator("#toast")).toBeEmpty();
  const { question } = await room.state();
  expect([question.round, question.open, question.voters ?? 0]).toEqual([2, true, 0]);
});

test("a point made offline stays out of the next scene, and its student is told", async ({ server, open }) => {
  const { room, teacher, phone, menu } = await meet({ server, open });
  await setOffline(phone, true);
  await tap(phone, 0.5, 0.5);
  await expect.poll(() => hasMarker(phone, 0.5, 0.5)).toBe(true);
  await room.send({ type: "addPoint", x1: 0, x2: 0, y: 0 });
  await room.send({ type: "load", scene: { title: "Another" }, mode: "contribute" });
  await setOffline(phone, false);
  await expect(phone.locator("#toast")).toHaveText(/^Your points came too late/);
  await expect.poll(() => hasMarker(phone, 0.5, 0.5)).toBe(false);
  await expectPoints(room, []);

  await menu.selectOption("xor");
  await expect(teacher.locator("#title")).toHaveText(/^XOR/);
  const loaded = (await room.recording()).map((line) => JSON.parse(line)).findLast(({ setup }) => setup);
  expect(loaded.class.watching).toBe(true);
});

test("an exploring student sees a weight's answer when the class's walk reaches it, and not with the next Step", async ({
  server,
  open,
}) => {
  const { room, teacher, phone } = await meet({ server, open }, "worked-example");
  await room.send({ type: "setRules", mode: "explore" });
  await room.send({ type: "ask", kind: "weight", weight: 0 });
  await phone.getByRole("button", { name: "Rise" }).tap();
  await expect(teacher.locator("#question-state")).toHaveText("1 vote");
  const shows = async (command) => {
    const { seq } = await room.send(command);
    await phone.waitForFunction((wanted) => document.body.dataset.seq >= wanted, seq);
    return phone.locator("#options [data-right]").isVisible();
  };
  await room.send({ type: "reveal" });
  expect(await shows({ type: "step" })).toBe(false);
  expect(await shows({ type: "turn", by: 99 })).toBe(true);
  await expect(phone.locator("#question-state")).toHaveText("You had it.");
  await room.send({ type: "step" });
  expect(await shows({ type: "turn", by: 99 })).toBe(false);
});

test("a question says which points it is about, and two starred options both count", async ({ server, open }) => {
  const { room, teacher, phone } = await meet({ server, open }, "held-out");
  await room.send({ type: "ask", kind: "score" });
  await expect(phone.locator("#question-text")).toHaveText("Will it get every training point?");

  await press(teacher, "Ask");
  await teacher.getByLabel("Question", { exact: true }).fill("Which?");
  await teacher.getByLabel("Options", { exact: true }).fill("*This\nThat\n*The other");
  await press(teacher, "Ask it");
  await phone.getByRole("button", { name: "The other" }).tap();
  await expect(teacher.locator("#question-state")).toHaveText("1 vote");
  await press(teacher, "Reveal");
  await press(teacher, "Show the answer");
  await expect(phone.locator("#question-state")).toHaveText("You had it.");
  await phone.goto(`${room.replayUrl}.${(await room.state()).seq}`);
  await expect(phone.locator("#options [data-right] > span")).toHaveText(["This", "The other"]);
});
