import { expect, press, test } from "./support/fixtures.js";

const QUESTION = { kind: "choice", text: "Which?", options: ["This", "That"] };
const LESSON = {
  version: 1,
  scenes: [
    { title: "Vote", scene: "blobs", question: QUESTION },
    { title: "Demo", scene: "xor" },
  ],
};

async function teach({ server, open }, scene, lesson) {
  const room = await server.room(scene, lesson);
  const teacher = await open("laptop", room.teacherUrl);
  await expect(teacher.getByTestId("epoch")).toHaveText("0");
  const toast = teacher.locator("#toast");
  const pressAndRead = async (key, text) => {
    await teacher.keyboard.press(key);
    await expect(toast).toContainText(text);
  };
  return { room, teacher, toast, pressAndRead, menu: teacher.getByLabel("Scene", { exact: true }) };
}

/** Goes to the first scene and opens its vote, which starting afresh would lose. */
async function openVote({ room, teacher }) {
  for (let move = 0; move < 2; move++) await room.send({ type: "next" });
  await expect(teacher.locator("#tally")).toBeVisible();
}

test("Undo and Redo each say what they did", async ({ server, open }) => {
  const { room, teacher, pressAndRead } = await teach({ server, open }, "xor");
  for (const [command, undone, redone] of [
    [{ type: "addPoint", x1: 0, x2: 0, y: 1 }, "The plot has 24 points.", "The plot has 25 points."],
    [{ type: "configure", rate: 3 }, "η is 1.", "η is 3."],
    [{ type: "configure", hidden: [2] }, "H is 3.", "H is 2."],
    [{ type: "setNeuron", layer: 0, neuron: 0, b: 2 }, "The weights have changed", "The weights have changed"],
    [{ type: "loadLesson", lesson: LESSON }, "The room has no lesson now.", "The room has another lesson."],
    [{ type: "goToScene", scene: 2 }, "“XOR, three neurons (changed)” is on show", "“2. Demo” is on show, at epoch 0."],
    [{ type: "setRules", mode: "explore" }],
    [{ type: "copyLab" }, "Students have their earlier networks back.", "Students have fresh copies again."],
  ]) {
    const { seq } = await room.send(command);
    await teacher.waitForFunction((wanted) => document.body.dataset.seq >= wanted, seq);
    if (command.lesson) await expect(teacher.locator("#lesson-next")).toBeVisible();
    if (!undone) continue;
    await pressAndRead("Control+z", `Undone. ${undone}`);
    await pressAndRead("Control+Shift+z", `Redone. ${redone}`);
  }
});

test("scenes that read alike are numbered, and Undo works in the dialog that deletes them", async ({
  server,
  open,
}) => {
  const { room, teacher, pressAndRead, menu } = await teach({ server, open }, "xor");
  const mine = { title: "Mine", data: { points: [[0, 0, 1]] } };
  for (const scene of [mine, mine, "blobs"]) await room.send({ type: "load", scene });
  const rows = teacher.locator("#earlier-scenes li span");
  await expect(rows).toHaveText(["Mine (2)", "Mine"]);
  await menu.selectOption({ label: "Delete earlier scenes…" });
  await press(teacher, "Delete: Mine (2)");
  await expect(rows).toHaveText(["Mine"]);
  await pressAndRead("Control+z", "“Mine” is back in the Scene menu.");
  await expect(rows).toHaveCount(2);
});

test("PageUp and the Scene menu return from a detour to the scene as it was left, even if it has been reworded", async ({
  server,
  open,
}) => {
  const { room, teacher, toast, pressAndRead, menu } = await teach({ server, open }, undefined, LESSON);
  const question = teacher.locator("#tally");
  await openVote({ room, teacher });
  await menu.selectOption("circle");
  await expect(question).toBeHidden();
  await pressAndRead("PageUp", "Press again to go back to scene 1.");
  await teacher.keyboard.press("PageUp");
  await expect(question).toBeVisible();

  await menu.selectOption("circle");
  await expect(question).toBeHidden();
  const reworded = [{ ...LESSON.scenes[0], notes: "Take your time." }, LESSON.scenes[1]];
  await room.send({ type: "editLesson", lesson: { ...LESSON, scenes: reworded } });
  await menu.selectOption({ label: "1. Vote" });
  await expect(question).toBeVisible();
  await menu.selectOption({ label: "Start this scene afresh" });
  await expect(toast).toContainText("This scene has started afresh.");
});

test("a PageUp that offered to go back does not count towards starting afresh", async ({ server, open }) => {
  const { room, teacher, pressAndRead } = await teach({ server, open }, undefined, LESSON);
  await openVote({ room, teacher });
  await room.send({ type: "goToScene", scene: 2 });
  await expect(teacher.locator("#lesson-place")).toHaveText("2/2");
  await pressAndRead("PageUp", "Press again to go back to scene 1.");
  await pressAndRead("Control+z", "“1. Vote” is on show");
  await pressAndRead("PageUp", "Press again to start this scene afresh.");
});

test("the offer to skip a move goes once the move is skipped", async ({ server, open }) => {
  const lesson = { version: 1, scenes: [{ scene: {}, action: "train" }, LESSON.scenes[1]] };
  const { room, teacher, toast, pressAndRead } = await teach({ server, open }, undefined, lesson);
  await room.send({ type: "next" });
  await expect(teacher.locator("#lesson-place")).toHaveText("1/2");
  await pressAndRead("PageDown", "press again to skip this");
  await teacher.keyboard.press("PageDown");
  expect(await toast.textContent()).toBe("");
});

test("on a phone, a notice leaves the question in view", async ({ server, open }) => {
  const room = await server.room("xor");
  await room.send({ type: "ask", ...QUESTION });
  const phone = await open("phone", room.joinUrl);
  await expect(phone.locator("#question")).toBeVisible();
  await phone.locator("#toast").evaluate((toast) => toast.append("Please vote again."));
  const [toast, card] = await Promise.all(["#toast", "#question"].map((id) => phone.locator(id).boundingBox()));
  expect(toast.y + toast.height).toBeLessThanOrEqual(card.y);
});
