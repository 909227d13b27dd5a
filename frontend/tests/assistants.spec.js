import { expect, press, test } from "./support/fixtures.js";
import { Lms } from "./support/lms.js";
import { HOST_KEY, Server } from "./support/server.js";

const confirm = (page, name) => page.getByRole("dialog").getByRole("button", { name }).click();

test("an assistant runs the room until the teacher revokes them, and their projector goes too", async ({
  server,
  open,
}) => {
  const room = await server.room("xor");
  const teacher = await open("laptop", room.teacherUrl);
  await press(teacher, "Class");
  await expect(teacher.getByLabel("Admit only students")).toBeHidden();
  await teacher.getByLabel("Assistant's name").fill("<Back row>");
  await teacher.keyboard.press("Enter");
  await expect(teacher.getByRole("dialog")).toContainText("<Back row> (assistant 1)");
  const assistant = await open("laptop", await teacher.locator("#assistant input").inputValue());
  await confirm(teacher, "Done");
  await expect(teacher.locator("#assistants li")).toHaveText(/<Back row> \(assistant 1\) connected/i);

  await press(assistant, "Class");
  await expect(assistant.getByRole("button", { name: "Change the code" })).toBeVisible();
  for (const name of ["Lesson", "Link for an assistant", "Add 20 simulated students", "Report"])
    await expect(assistant.getByText(name, { exact: true }).filter({ visible: true })).toHaveCount(0);
  const [projector] = await Promise.all([assistant.context().waitForEvent("page"), press(assistant, "Open projector")]);
  await expect(projector.getByTestId("plot")).toBeVisible();
  await press(assistant, "Students");

  await teacher.locator("#assistants li button").click();
  await confirm(teacher, "Revoke");
  for (const page of [assistant, projector]) await expect(page.getByText("has been revoked")).toBeVisible();
  await expect(assistant.getByRole("dialog")).toBeHidden();
  await expect(teacher.locator("#assistants li")).toHaveCount(0);

  const { teacherToken } = await server.request("POST", `rooms/${room.code}/teachers`, HOST_KEY);
  await press(teacher, "End all other consoles");
  await confirm(teacher, "End them");
  await expect(teacher.getByText("other consoles have been ended")).toBeVisible();
  await expect(server.request("GET", `rooms/${room.code}/state`, teacherToken)).rejects.toThrow("was ended");
});

test("a room shuts out those who are not from the LMS, and one press lets them back", async ({ open }) => {
  // A platform and its course's account stay on a server for good.
  await using server = await new Server().start();
  await using lms = await new Lms().start("moodle");
  await lms.register(server);
  let launched;
  await open("laptop", lms.coursePage("Instructor 1", { link: 0 }), {
    beforeLoad: async (page) => {
      await page.route("**/api/sign-ins", () => {}); // the ticket works once, and this test needs it
      launched = page.waitForResponse((answer) => /#ticket=/.test(answer.headers().location ?? ""));
    },
  });
  const [, ticket] = (await launched).headers().location.split("#ticket=");
  const { token } = await server.request("POST", "sign-ins", ticket);
  const room = await server.request("POST", "rooms", token, {});
  const [teacher, projector, stranger] = await Promise.all([
    open("laptop", room.teacherUrl),
    open("projector", room.projectorUrl),
    open("phone", room.joinUrl),
  ]);
  await expect(teacher.locator("#heads")).toHaveText("1 student");

  await press(teacher, "Class");
  await teacher.getByLabel("Admit only students").click();
  await expect(teacher.getByRole("dialog")).toContainText("1 student did not come from the LMS");
  await confirm(teacher, "Shut them out");
  await expect(stranger.getByText("only for students who come from")).toBeVisible();
  await expect(projector.getByText("Join from your course's site")).toBeVisible();
  await expect(projector.locator("#invite .qr")).toBeHidden();
  await expect(teacher.getByLabel("Admit only students")).toBeChecked();
  await teacher.getByLabel("Admit only students").click();
  await expect(projector.locator("#invite .qr")).toBeVisible();
  await expect(stranger.getByTestId("plot")).toBeVisible();
});
