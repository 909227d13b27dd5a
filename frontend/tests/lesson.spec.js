import { expect, pixelAt, press, readouts, tap, test } from "./support/fixtures.js";
import { VERSION_1_LESSON } from "./support/lessons.js";
import { HOST_KEY } from "./support/server.js";

const home = (server) => `${server.url}/#key=${encodeURIComponent(HOST_KEY)}`;

test("a whole lesson is taught by keyboard to 300 students and a phone, and then replayed", async ({
  server,
  open,
}) => {
  test.setTimeout(300_000);
  const room = await server.room(undefined, VERSION_1_LESSON);
  const [teacher, phone] = [await open("laptop", room.teacherUrl), await open("phone", room.joinUrl)];
  await server.request("PUT", `rooms/${room.code}/rehearsal`, room.teacherToken, { students: 300 });
  await expect(teacher.locator("#heads")).toHaveText("301 students");

  const [next, moves, verdicts] = [teacher.locator("#lesson-next"), [], []];
  const where = async () => `${await next.textContent()} ${await teacher.locator("#page-count").textContent()}`;
  for (;;) {
    await expect(next).toBeEnabled();
    const [move, before] = [await teacher.locator("#lesson-move").textContent(), await where()];
    if (move === "End the class") break;
    const { exploring, watching, question } = await room.state();
    if (move.startsWith("Ask") && !watching) {
      await tap(phone, 0, 0.9);
      await expect(phone.locator("#hint-text")).toContainText("1 left");
      await expect.poll(async () => (await room.state()).total).toBeGreaterThan(200);
    } else if (question?.open) {
      await phone.locator("#options button:enabled").first().tap();
      await expect.poll(async () => (await room.state()).question.voters).toBeGreaterThan(30);
    } else if (exploring) {
      await expect(phone.locator("body")).toHaveAttribute("data-own");
      await teacher.keyboard.press("w");
      await expect(teacher.locator("#tiles button")).toHaveCount(60);
      await press(teacher, "Presenter");
    }
    if (question?.answer !== undefined && move !== "Next page") {
      await expect(phone.locator("#question-state")).toHaveText(question.answer ? "Not this time." : "You had it.");
      verdicts.push(question.answer);
    }
    moves.push(move);
    await teacher.keyboard.press("PageDown");
    await expect.poll(where).not.toBe(before);
  }
  expect(moves).toEqual(expect.arrayContaining(["Second round", "Show the best network", "Step", "Add the lines"]));
  expect(verdicts).toHaveLength(9);
  for (const key of ["PageDown", "Tab", "Enter"]) await teacher.keyboard.press(key);
  await expect(phone.getByText("This class has ended.").last()).toBeVisible();
  const final = await readouts(phone);
  expect(final).toMatchObject({ epoch: "2200", correct: "30 / 30" });

  const viewer = await open(
    "laptop",
    await phone.getByRole("link", { name: "Watch the replay" }).evaluate((a) => a.href),
  );
  await viewer.getByRole("slider", { name: "Position" }).press("End");
  await expect.poll(() => readouts(viewer)).toEqual(final);
  await expect(viewer.locator("#notes")).toContainText("The score is now perfect");
  await viewer.getByText("More", { exact: true }).click();
  await viewer.getByRole("button", { name: "Blue inside, orange around" }).click();
  await viewer.keyboard.press(",");
  await expect(viewer.locator("#spread-summary")).toHaveText(/^\d+ of 301 networks got every point/);
  await expect(viewer.locator("#samples li")).toHaveCount(16);
});

test("a student explores with the controls allowed, and the teacher shows their lab", async ({ server, open }) => {
  const room = await server.room("xor-two-neurons");
  const [teacher, student] = [await open("laptop", room.teacherUrl), await open("laptop", room.joinUrl)];
  const [other, projector] = [await open("phone", room.joinUrl), await open("oldProjector", room.projectorUrl)];
  await expect(teacher.locator("#heads")).toHaveText("2 students");
  await teacher.keyboard.press("3");
  await teacher.getByText("What students may use").click();
  await teacher.locator("#wall").getByLabel("Learning rate").uncheck();
  await expect(student.getByLabel("Learning rate η")).toBeHidden();
  await expect(student.getByRole("button", { name: "Step" })).toBeHidden();

  const start = await readouts(student);
  const [{ w, b }] = (await room.state()).weights;
  await student.mouse.move(...(await pixelAt(student, -b[0] / w[0][0], 0)));
  await student.mouse.down();
  await student.mouse.move(...(await pixelAt(student, 0.4, 0)), { steps: 3 });
  await student.mouse.up();
  await expect(student.getByTestId("cost")).not.toHaveText(start.cost);
  await press(student, "Train");
  await student.reload();
  await expect(student.getByTestId("epoch")).toHaveText("200");
  expect(await readouts(other)).toEqual(start);
  await press(teacher, "Show the distribution");
  await expect(projector.locator("#spread-summary")).toHaveText(/ of 1 network got every point$/);

  const result = await readouts(student);
  await teacher.locator("#tiles button", { hasText: result.cost }).click();
  for (const page of [projector, other]) await expect.poll(() => readouts(page)).toEqual(result);
  await expect(other.locator("#watch")).toBeVisible();
  await teacher.keyboard.press("3");
  for (const page of [teacher, other]) await expect.poll(() => readouts(page)).toEqual(start);
  await expect.poll(() => readouts(student)).toEqual(result);
  await teacher.keyboard.press("1");
  await expect.poll(() => readouts(student)).toEqual(start);
});

test("a question leaves the curve, the notes, the readouts and the mode in view", async ({ server, open }) => {
  const room = await server.room(undefined, { scenes: [{ scene: "xor-matrices" }] });
  const [teacher, projector] = [await open("laptop", room.teacherUrl), await open("oldProjector", room.projectorUrl)];
  const phone = await open("phone", room.joinUrl);
  await press(teacher, "Workbench");
  const expectUncovered = async (page, selector) => {
    await expect(page.locator("#question")).toBeInViewport({ ratio: 0.99 });
    await expect(page.locator(selector)).toBeInViewport({ ratio: 0.99 });
    const overlap = async () => {
      const [a, b] = [await page.locator("#question").boundingBox(), await page.locator(selector).boundingBox()];
      return Math.min(a.x + a.width - b.x, b.x + b.width - a.x, a.y + a.height - b.y, b.y + b.height - a.y);
    };
    await expect.poll(overlap).toBeLessThanOrEqual(0);
  };
  await room.send({ type: "next" });
  for (const prepare of [() => {}, () => room.send({ type: "load", scene: "xor" })]) {
    await prepare();
    await room.send({ type: "train", epochs: 20 });
    await expect(projector.getByTestId("epoch")).toHaveText("20");
    await room.send({
      type: "ask",
      kind: "choice",
      text: "What did the cost do?",
      options: ["Fell", "Rose", "Neither of them at all"],
    });
    await expectUncovered(projector, "#curve");
    await expectUncovered(projector, ".room-code");
    await expectUncovered(teacher, "#notes");
    await expectUncovered(phone, "#readouts");
    await expect(phone.locator("#question-mode")).toHaveText("Watch mode");
  }
});

test("a lesson is begun in the console, opens in the editor, comes from a file and starts a clean class", async ({
  server,
  open,
}) => {
  const room = await server.room("blobs");
  const teacher = await open("laptop", home(server));
  await expect(teacher.locator("#lessons")).toBeVisible();
  await teacher.goto(room.teacherUrl);
  const opened = async (name) => (await Promise.all([teacher.context().waitForEvent("page"), press(teacher, name)]))[0];
  const [projector, toast] = [await opened("Open projector"), teacher.locator("#toast")];
  const ownLesson = () => server.request("GET", `rooms/${room.code}/lesson`, room.teacherToken);
  await press(teacher, "Lesson");
  await press(teacher, "Add this network to the lesson");
  await expect(toast).toHaveText("Added to the lesson as scene 1.");
  await room.send({ type: "load", scene: "circle" });
  await expect(teacher.locator("#title")).toHaveText(/^Circle/);
  await press(teacher, "Add this network to the lesson");
  await expect(toast).toHaveText("Added to the lesson as scene 2.");
  await expect(teacher.getByTestId("plot")).toBeVisible();
  const [blobs, circle] = (await ownLesson()).scenes;

  // A built-in lesson is edited as the room's own copy, and the new tab needs no host key typed.
  await press(teacher, "A tiny network learns");
  await expect(teacher.locator("#lesson-summary")).toContainText("29 scenes");
  const editor = await opened("Edit lesson");
  await editor.waitForURL(/editor#./);
  const key = await editor.evaluate(() => sessionStorage.getItem("chalknet.hostKey"));
  const draft = await server.request("GET", `lessons/${editor.url().split("#")[1]}/draft`, key);
  expect([Boolean(draft.builtIn), draft.lesson.title]).toEqual([false, "A tiny network learns"]);
  await editor.close();

  const question = { kind: "choice", text: "<b>Which?</b>", options: ["This", "That"], answer: 1 };
  const scenes = [{ ...circle, mode: "watch", question, notes: "**Bold** <img src=x onerror=alert(1)>" }, blobs];
  const text = JSON.stringify({ version: 1, title: "Ours", scenes });
  const choose = (content, encoding) =>
    teacher
      .locator("#open-lesson")
      .setInputFiles({ name: "l.json", mimeType: "", buffer: Buffer.from(content, encoding) });
  await choose(text.replace('"watch"', '"wach"'));
  await expect(toast).toContainText(/scene 1 .*mode cannot be "wach"/);
  await choose(`\ufeff${text}`, "utf16le");
  await expect(teacher.locator("#lesson-summary")).toContainText("2 scenes");

  await press(teacher, "Start class");
  await press(teacher, "Open the clean room");
  await expect(teacher.locator(".top .room-code")).toHaveText(new RegExp(`^(?!${room.code}).{6}$`));
  await expect(teacher.locator("#lesson-next")).toHaveText("BeginCircle, three neurons");
  const code = await teacher.locator(".top .room-code").textContent();
  await expect(projector.locator(".room-code")).toHaveText(code);
  const phone = await open("phone", `${server.url}/join#${code}`);
  for (const move of ["Ask: <b>Which?</b>", "Reveal the votes", "Show the answer", "Two blobs, one neuron"]) {
    await expect(phone.locator("#notes")).toBeEmpty();
    await projector.keyboard.press("PageDown");
    await expect(teacher.locator("#lesson-move")).toHaveText(move);
  }
  await expect(phone.locator("#notes strong")).toHaveText("Bold");
  await expect(phone.locator("#notes")).toHaveText("Bold <img src=x onerror=alert(1)>");
});

test("a lesson waits for points, tells the class its task, and goes back on two presses", async ({ server, open }) => {
  const room = await server.room(undefined, VERSION_1_LESSON);
  const [teacher, projector] = [await open("laptop", room.teacherUrl), await open("projector", room.projectorUrl)];
  await open("phone", room.joinUrl);
  await expect(projector.locator("#title")).toHaveText("A tiny network learns");
  await teacher.locator("#lesson-next").click();
  await expect(projector.getByText("On your phone, add 2 points where the pattern shows.")).toBeVisible();
  await teacher.getByRole("button", { name: "Ask: Will it get every point?" }).click();
  await expect(teacher.locator("#toast")).toContainText("There are no points yet");

  await room.send({ type: "goToScene", scene: 4 });
  await room.send({ type: "next" });
  await expect(teacher.locator("#tally")).toBeVisible();
  await teacher.keyboard.press("PageUp");
  await expect(teacher.locator("#toast")).toHaveText("Press again to start this scene afresh.");
  await teacher.keyboard.press("PageUp");
  await expect(teacher.locator("#lesson-next")).toHaveText("4/14Ask: Will it get every point?");
  for (const key of ["PageUp", "PageUp"]) await teacher.keyboard.press(key);
  await expect(projector.getByText("Get the cost as low as you can")).toBeVisible();
});

test("the Scene menu jumps within a lesson, and no stray key chooses from it", async ({ server, open }) => {
  const room = await server.room(undefined, VERSION_1_LESSON);
  const teacher = await open("laptop", room.teacherUrl);
  const menu = teacher.getByLabel("Scene", { exact: true });
  await menu.selectOption({ label: "4. XOR, one neuron" });
  await expect(teacher.locator("#lesson-place")).toHaveText("4/14");
  await menu.focus();
  for (const key of ["a", "ArrowDown", "Escape", "PageDown"]) await teacher.keyboard.press(key);
  await expect(teacher.locator("#question")).toContainText("Will it get every point?");
  await menu.selectOption("spiral");
  await expect(teacher.locator("#lesson-move")).toHaveText("Back to XOR, one neuron");
});
