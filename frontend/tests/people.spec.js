import { randomUUID } from "node:crypto";
import { expect, press, tap, test } from "./support/fixtures.js";

test("the teacher clears a flood of joins with one button", async ({ server, open }) => {
  const room = await server.room("xor");
  const [teacher, phone] = await Promise.all([open("laptop", room.teacherUrl), open("phone", room.joinUrl)]);
  await tap(phone, 0, 0.9);
  await expect(teacher.getByTestId("correct")).toHaveText(/ \/ 25$/);
  await press(teacher, "Class");
  await press(teacher, "Remove newcomers");
  await press(teacher, "Remove them");
  await expect(teacher.getByTestId("correct")).toHaveText(/ \/ 24$/);
  await expect(teacher.locator("#locked")).toBeChecked();
  await expect(phone.locator("#curtain")).toContainText("removed");
});

test("a mistaken removal is taken back without one that was meant", async ({ server, open }) => {
  const room = await server.room();
  const teacher = await open("laptop", room.teacherUrl);
  for (let k = 0; k < 3; k++) await server.request("POST", `rooms/${room.code}/join`);
  await room.send({ type: "removeStudent", author: 3 });
  await room.send({ type: "removeNewcomers", seconds: 600 });
  await press(teacher, "Class");
  await press(teacher, "Students");
  await press(teacher, "Readmit 2: the last removal");
  await expect(teacher.locator("#last-removal")).toBeHidden();
  const { students } = await server.request("GET", `rooms/${room.code}/students`, room.teacherToken);
  expect(students.map(({ removed }) => Boolean(removed))).toEqual([true, false, false]);
});

test("a new code keeps seats as they are, and the removed stay out until they are readmitted", async ({
  server,
  open,
}) => {
  const room = await server.room();
  const [teacher, inside, removed] = await Promise.all([
    open("laptop", room.teacherUrl),
    open("phone", room.joinUrl),
    open("phone", room.joinUrl),
  ]);
  await tap(inside, -0.5, 0);
  for (const x of [0.2, 0.5, 0.8]) await tap(removed, x, x);
  await expect(teacher.getByTestId("correct")).toHaveText(/ 4$/);
  await press(removed, "Erase");
  for (const x of [0.2, 0.5]) await tap(removed, x, x);
  await expect(teacher.getByTestId("correct")).toHaveText(/ 2$/);
  const [seat, scribbler] = await Promise.all([inside, removed].map((page) => page.locator("#alias").textContent()));

  await press(teacher, "Class");
  await press(teacher, "Students");
  await expect(teacher.locator("#erased circle")).toHaveCount(2);
  await teacher
    .locator("#erased")
    .getByRole("button", { name: `Remove: ${scribbler}` })
    .click();
  await press(teacher, "Remove them");
  await expect(removed.locator("#curtain")).toContainText(`removed you from this room. You were ${scribbler}.`);
  const { code, joinUrl } = await server.request("POST", `rooms/${room.code}/code`, room.teacherToken);
  await inside.goto(server.url);
  await inside.getByLabel("Join with a room code").fill(joinUrl);
  await press(inside, "Join");
  await expect(inside.locator("#alias")).toHaveText(seat);
  await expect(inside.locator("#hint")).toContainText("4 left");
  await expect(inside).toHaveURL(new RegExp(`#${code}$`));
  await removed.goto("about:blank");
  await removed.goto(joinUrl);
  await expect(removed.locator("#curtain")).toContainText("removed you");

  await teacher
    .locator("#student-names")
    .getByRole("button", { name: `Readmit: ${scribbler}` })
    .click();
  await expect(removed.locator("#alias")).toHaveText(scribbler);
  await expect(removed.locator("#hint")).toContainText("4 left");
});

test("a removed student whose token came from no device's secret stays out until readmitted", async ({
  server,
  open,
}) => {
  const room = await server.room();
  const { token, alias } = await server.request("POST", `rooms/${room.code}/join`);
  const remember = (page) =>
    page.addInitScript(([name, value]) => localStorage.setItem(name, value), [`chalknet.student.${room.code}`, token]);
  const phone = await open("phone", room.joinUrl, { beforeLoad: remember });
  await expect(phone.locator("#alias")).toHaveText(alias);
  await room.send({ type: "removeStudent", author: 3 });
  await expect(phone.locator("#curtain")).toContainText(`You were ${alias}.`);
  await room.send({ type: "readmit", author: 3 });
  await expect(phone.locator("#hint")).toBeVisible();
  expect((await server.request("GET", `rooms/${room.code}/students`, room.teacherToken)).students).toHaveLength(1);
});

test("the console shows a burst of joins, and removes it alone with its points and votes", async ({ server, open }) => {
  const room = await server.room();
  const [teacher, honest] = await Promise.all([open("laptop", room.teacherUrl), open("phone", room.joinUrl)]);
  await tap(honest, 0, 0);
  await room.send({ type: "ask", kind: "choice", text: "Which?", options: ["One", "Two"] });
  await honest.getByRole("button", { name: "One" }).click();
  await expect(teacher.locator("#question-state")).toHaveText("1 vote");
  const passes = await Promise.all(Array.from({ length: 60 }, () => server.request("POST", `rooms/${room.code}/join`)));
  const flood = (command) =>
    Promise.all(
      passes.map(({ token }) =>
        server.request("POST", `rooms/${room.code}/commands`, token, { ...command, id: randomUUID() }),
      ),
    );
  await flood({ type: "addPoint", x1: 0.5, x2: 0.5, y: 0 });
  await flood({ type: "vote", question: 1, choice: 1 });
  await room.send({ type: "reveal" });

  await press(teacher, "Class");
  await press(teacher, "Students");
  // A slow machine may split the burst, so this goes on until only those who are connected are left.
  const absent = teacher.locator("#waves li", { hasText: " 0 connected" }).getByRole("button", { name: /^Remove/ });
  await expect(teacher.locator("#student-count")).toHaveText("61 students joined");
  while ((await absent.count()) > 0) {
    const left = await absent.count();
    await absent.first().click();
    await press(teacher, "Remove them");
    await expect(absent).toHaveCount(left - 1);
  }
  await expect(honest.getByTestId("correct")).toHaveText(/ 1$/);
  await expect(honest.getByRole("button", { name: "One" })).toContainText("100%");
});

test("a locked room invites nobody, and lets those who wait in when it is unlocked", async ({ server, open }) => {
  const room = await server.room();
  const [teacher, projector] = await Promise.all([
    open("laptop", room.teacherUrl),
    open("projector", room.projectorUrl),
  ]);
  await expect(projector.locator(".qr")).toHaveAttribute("viewBox", /^-4 -4 /);
  await room.send({ type: "addPoint", x1: 0, x2: 0, y: 1 });
  await press(teacher, "Class");
  await teacher.getByText("Lock the room").click();
  await expect(projector.getByText("This room is locked.")).toBeVisible();
  await expect(projector.locator(".qr")).toBeHidden();
  await teacher.keyboard.press("Space");
  await expect.poll(() => room.state()).toMatchObject({ running: true, locked: true });
  await press(teacher, "Add 20 simulated students");
  await expect(teacher.locator("#toast")).toContainText("cannot join a locked room");

  const phone = await open("phone", room.joinUrl);
  await expect(phone.locator("#curtain")).toContainText("locked");
  await room.send({ type: "setRules", locked: false });
  await expect(phone.locator("#hint")).toBeVisible();
});
