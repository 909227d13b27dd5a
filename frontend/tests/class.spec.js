import { click, expect, pixelAt, press, tap, test } from "./support/fixtures.js";

const option = (page, text) => page.locator("#options button", { hasText: text });
const confirm = (page, name) => page.getByRole("dialog").getByRole("button", { name }).click();

test("a demo sets the class watching, and its own points come back", async ({ server, open }) => {
  const room = await server.room();
  const [teacher, phone] = await Promise.all([open("laptop", room.teacherUrl), open("phone", room.joinUrl)]);
  await press(teacher, "Class");
  await teacher.getByLabel("Give each student one colour").check();
  await teacher.getByLabel("Show a pattern").selectOption("ring");
  await teacher.keyboard.press("Escape");
  await expect(phone.locator("#pattern path")).toHaveCount(2);
  await expect(phone.locator("#tools button")).toHaveText(["Blue", "Select", "Erase"]);
  await tap(phone, 0.1, 0.1);
  await expect(teacher.getByTestId("correct")).toHaveText(/ 1$/);
  await expect(teacher.locator("#heads")).toHaveText("1 student");

  const menu = teacher.getByLabel("Scene", { exact: true });
  await menu.selectOption("xor");
  await expect(phone.locator("#watch")).toBeVisible();
  await tap(phone, 0, 0.9);
  await teacher.keyboard.press("2");
  await expect(phone.locator("#hint")).toContainText("5 left");
  await teacher.keyboard.press("1");
  await expect(phone.locator("#watch")).toBeVisible();
  await menu.selectOption({ label: "The class's 1 point" });
  await expect(phone.locator("#hint")).toContainText("4 left");
  await teacher.keyboard.press("Control+z");
  await expect(phone.getByTestId("correct")).toHaveText(/ 24$/);

  await teacher.mouse.move(...(await pixelAt(teacher, 0.9, 0.9)));
  await expect(phone.locator("#laser")).toBeVisible();
  await teacher.locator("#diagram [data-node='0.1'] circle").hover();
  await expect(phone.locator("#diagram .node[data-dim]")).toHaveCount(2);
});

test("the teacher finds a scribbler, removes them and erases a region", async ({ server, open }) => {
  const room = await server.room();
  const [teacher, scribbler, other] = await Promise.all([
    open("laptop", room.teacherUrl),
    open("phone", room.joinUrl),
    open("phone", room.joinUrl),
  ]);
  for (const x of [0.2, 0.6]) await tap(scribbler, x, 0.5);
  for (const x of [-0.6, -0.3, 0.5]) await tap(other, x, -0.5);
  await expect(teacher.getByTestId("correct")).toHaveText(/ 5$/);
  await click(teacher, 0.6, 0.5);
  await press(teacher, `Remove ${await scribbler.locator("#alias").textContent()}`);
  await confirm(teacher, "Remove them");
  await expect(scribbler.getByText("The teacher has removed you")).toBeVisible();
  await expect(other.getByTestId("correct")).toHaveText(/ 3$/);

  await press(teacher, "Erase");
  await teacher.mouse.move(...(await pixelAt(teacher, -0.9, -0.1)));
  await teacher.mouse.down();
  await teacher.mouse.move(...(await pixelAt(teacher, 0, -0.9)), { steps: 4 });
  await teacher.mouse.up();
  await confirm(teacher, "Erase them");
  await expect(other.getByTestId("correct")).toHaveText(/ 1$/);

  await press(teacher, "Class");
  await press(teacher, "Change the code");
  await expect(teacher.locator(".top .room-code")).not.toHaveText(room.code);
  await other.reload();
  await expect(other.locator("#hint")).toContainText("4 left");
  await press(teacher, "Link for an assistant");
  await expect(teacher.getByRole("dialog")).toBeVisible();
  const assistant = await open("phone", await teacher.locator("#assistant input").inputValue());
  await press(assistant, "Train");
  await expect(other.getByTestId("epoch")).not.toHaveText("0");
});

test("the class predicts a step, sees the answer, and a replay's viewer gets a turn", async ({ server, open }) => {
  const room = await server.room("worked-example");
  const screens = [
    open("laptop", room.teacherUrl),
    open("projector", room.projectorUrl),
    open("phone", room.joinUrl),
    open("phone", room.joinUrl),
  ];
  const [teacher, projector, right, wrong] = await Promise.all(screens);
  await press(teacher, "Ask");
  await teacher.getByLabel("The weight to ask about").selectOption("v₁");
  await press(teacher, "Will this weight rise or fall?");
  await expect(right.locator("#question-text")).toHaveText("Will v₁ rise or fall on the next step?");
  for (const phone of [right, wrong]) await option(phone, "Fall").click();
  await expect(option(teacher, "Fall")).toContainText("100%");
  await expect(projector.locator("#question-state")).toHaveText("2 votes");
  await expect(projector.locator("#options")).not.toContainText("%");

  await teacher.keyboard.press("PageDown");
  await press(teacher, "Second round");
  await option(right, "Rise").click();
  await option(wrong, "Fall").click();
  await expect(projector.locator("#question-state")).toHaveText("2 votes in round 2");
  await right.reload();
  await expect(option(right, "Rise")).toHaveAttribute("aria-pressed", "true");
  await press(teacher, "Step");
  for (const screen of [projector, right]) await expect(screen.locator("#question")).toBeHidden();
  await expect(projector.locator("[data-right]")).toHaveCount(0);
  await room.send({ type: "turn", by: 7 });
  await expect(option(projector, "Rise")).toContainText(/Round 1: 0%.*Round 2: 50%/);
  await expect(right.locator("#question-state")).toHaveText("You had it.");
  await expect(wrong.locator("#question-state")).toHaveText("Not this time.");

  const replay = await open("phone", room.replayUrl);
  await replay.getByLabel("Speed").selectOption("16");
  for (const guess of ["Fall", "Rise"]) {
    await press(replay, "Play");
    await expect(replay.getByRole("button", { name: "Play" })).toBeVisible();
    await expect(replay.locator("#options")).toContainText(guess === "Rise" ? "100%" : "Rise");
    await option(replay, guess).click();
  }
  await press(replay, "Play");
  await expect(replay.locator("#question-state")).toHaveText("You had it.");
});

test("a slip of the hand neither asks a question nor gives its answer away", async ({ server, open }) => {
  const room = await server.room("xor");
  const teacher = await open("laptop", room.teacherUrl);
  await press(teacher, "Ask");
  await teacher.locator("#ask-colour").click();
  await expect(teacher.getByText("Tap the spot to ask about.")).toBeVisible();
  await teacher.keyboard.press("Escape");
  await expect(teacher.getByText("Tap the spot to ask about.")).toBeHidden();

  await room.send({ type: "ask", kind: "choice", text: "Which?", options: ["One", "Two"], answer: 1 });
  await teacher.locator("#reveal").hover();
  for (const clickCount of [1, 2]) {
    await teacher.mouse.down({ clickCount });
    await teacher.mouse.up({ clickCount });
    await expect(teacher.locator("#reveal")).toHaveText("Show the answer");
  }
  await press(teacher, "Second round");
  await press(teacher, "Reveal");
  await press(teacher, "Show the answer");
  await expect(teacher.locator("[data-right]")).toContainText("Two");
});

test("students type a number against the clock and tap a spot, and so does a replay's viewer", async ({
  server,
  open,
}) => {
  const room = await server.room("blobs");
  await room.send({ type: "setRules", mode: "contribute" });
  const [teacher, projector] = await Promise.all([
    open("laptop", room.teacherUrl),
    open("oldProjector", room.projectorUrl),
  ]);
  await press(teacher, "Ask");
  await teacher.getByLabel("Countdown, in seconds").fill("600");
  await teacher.locator("#ask summary").click();
  await teacher.getByRole("textbox", { name: "Explanation" }).fill("Halve $-5$.");
  await teacher.getByLabel("Answered with").selectOption("A number");
  await teacher.locator("#ask-text").fill(String.raw`What is $\frac{-5}{2}$?`);
  await teacher.locator("#ask-value").fill("-2,5");
  await press(teacher, "Ask it");
  await expect(projector.locator("#question-text mfrac")).toBeVisible();
  await expect(projector.locator("#countdown")).toHaveText(/^9:5/);

  // This phone is late, and its date is a year out.
  const phone = await open("phone", room.joinUrl, { beforeLoad: (page) => page.clock.setFixedTime(Date.now() + 3e10) });
  const secondsOn = async (page) =>
    (await page.locator("#countdown").textContent()).split(":").reduce((m, s) => 60 * m + Number(s));
  await expect(phone.locator("#countdown")).toBeVisible();
  await expect.poll(async () => Math.abs((await secondsOn(phone)) - (await secondsOn(projector)))).toBeLessThan(2);
  const answer = async (page, text) => {
    await page.getByLabel("Your number").fill(text);
    await page.keyboard.press("Enter");
  };
  const status = phone.locator("#question-state");
  for (const [text, reply] of [
    ["two", "not a number"],
    ["1e12", "too large"],
    ["−2,5", "Yours is −2.5"],
  ]) {
    await answer(phone, text);
    await expect(status).toContainText(reply);
  }
  await expect(teacher.locator("#histogram")).toContainText("Median −2.5");
  await expect(projector.locator("#outcome")).toBeHidden();
  await press(teacher, "Reveal");
  await expect(projector.locator("#histogram")).toContainText("Median −2.5");
  await expect(projector.locator("#conclusion")).toBeHidden();
  await press(teacher, "Show the answer");
  await expect(projector.locator("#conclusion")).toContainText(/100% were right.*Halve/);
  await expect(status).toHaveText("You had it.");

  const { points } = await room.state();
  await room.send({ type: "ask", kind: "spot", target: "colour", class: 1 });
  await expect(status).toHaveText("Tap a spot on the plot.");
  await tap(phone, -0.6, -0.6);
  await expect(status).toContainText("Yours is (−0.");
  await phone.getByTestId("plot").focus();
  for (let k = 0; k < 24; k++) for (const key of ["ArrowRight", "ArrowUp"]) await phone.keyboard.press(key);
  await phone.keyboard.press("Enter");
  await expect(status).toContainText(/Yours is \(0\..*1 vote/);
  await expect(projector.locator("#cloud circle")).toHaveCount(0);
  await room.send({ type: "train", epochs: 30 });
  await expect(projector.locator("#cloud circle.right")).toHaveCount(1);
  await expect(status).toHaveText("You had it.");
  expect((await room.state()).points).toEqual(points);

  const replay = await open("phone", room.replayUrl);
  await replay.getByLabel("Speed").selectOption("16");
  await press(replay, "Play");
  await expect(replay.locator("#countdown")).toHaveText("10:00");
  await answer(replay, "3");
  await press(replay, "Play");
  await expect(replay.locator("#question-state")).toContainText("Tap a spot on the plot");
  await tap(replay, -0.6, -0.6);
  await press(replay, "Play");
  await expect(replay.locator("#question-state")).toHaveText("Not this time.");
});
