import { expect, press, test } from "./support/fixtures.js";
import { HOST_KEY } from "./support/server.js";

const confirm = (page) => page.locator("#confirm .primary").click();

async function tabBeside(page, url) {
  const tab = await page.context().newPage();
  await tab.goto(url);
  return tab;
}

test("an invitation outlasts a scanner and a lost answer, and the host removes its teacher", async ({
  server,
  open,
}) => {
  const host = await open("laptop", `${server.url}/#key=${encodeURIComponent(HOST_KEY)}`);
  await host.getByRole("link", { name: "Manage this server" }).click();
  await host.getByLabel("Name of a teacher to invite").fill("<b>Stats</b> lecturer");
  await press(host, "Invite");
  await expect(host.locator("#secrets code")).toHaveCount(2);
  const [link, key] = await host.locator("#secrets code").allTextContents();
  await press(host, "Done");
  await server.request("POST", "rooms", key);

  const scanner = await open("phone", link);
  await expect(scanner.locator("#invitation h2")).toHaveText("Sign in as <b>Stats</b> lecturer");
  const teacher = await open("laptop", link);
  const loseAnswer = async (route) => route.fetch().then(() => route.abort());
  await teacher.route("**/api/sign-ins", loseAnswer, { times: 1 });
  await press(teacher, "Sign in");
  await expect(teacher.locator("#account b")).toHaveText("<b>Stats</b> lecturer");
  expect(teacher.url()).toBe(`${server.url}/`);
  await press(scanner, "Sign in");
  await expect(scanner.locator("#invitation .error")).toContainText("has been used");
  await expect((await tabBeside(teacher, link)).locator("#library li")).toHaveCount(1);

  await teacher.locator("#account summary").click();
  await press(teacher, "Keep me in this tab only");
  expect(await teacher.evaluate(() => localStorage.getItem("chalknet.signIn"))).toBeNull();
  await teacher.reload();
  await teacher.locator("#account").waitFor();

  await host.reload();
  const row = host.locator("#teachers li", { hasText: "Stats" });
  const choose = (name) =>
    row
      .locator("summary")
      .click()
      .then(() => press(row, name));
  await expect(row).toContainText(/Signed in.*1 room or recording/);
  await choose("Remove");
  await confirm(host);
  await expect(row).toContainText("Removed on");
  await teacher.evaluate(() => dispatchEvent(new Event("focus")));
  await expect(teacher.locator("#unlock .error")).toContainText("signed out");
  await choose("Hand over the work…");
  await host.getByLabel("Give all of it to").selectOption("host");
  await press(host, "Hand over");
  await expect(row).toContainText("No work");
});

test("signing out leaves the next teacher nothing, and unsaved work waits for its author", async ({ server, open }) => {
  const invite = (name) => server.request("POST", "teachers", HOST_KEY, { name });
  const [first, second] = [await invite("First"), await invite("Second")];
  const lesson = { version: 2, title: "Mine", scenes: [{ id: "a", slide: "# Welcome" }] };
  const { id } = await server.request("POST", "lessons", first.key, lesson);
  const home = await open("laptop", `${server.url}/#key=${first.key}`);
  await home.locator("#account").waitFor();
  const [editor, live] = [await tabBeside(home, `${server.url}/editor#${id}`), await tabBeside(home, server.url)];
  await press(live, "Start a class");
  await live.locator("body[data-ready]").waitFor();
  await editor.route("**/api/lessons/*", (route) => route.abort());
  await editor.locator("#lesson-title").fill("Unsaved secret");

  // A sign-in that ends by itself leaves a live class alone.
  const token = await home.evaluate(() => localStorage.getItem("chalknet.signIn"));
  await server.request("DELETE", "sign-ins/current", token);
  await home.reload();
  await expect(editor.locator("#unlock .error")).toContainText("You are signed out");
  await live.reload();
  await live.locator("body[data-ready]").waitFor();

  const enter = (key) =>
    home
      .getByLabel("Host key")
      .fill(key)
      .then(() => press(home, "Unlock"));
  await enter(first.key);
  await expect(editor.locator("#lesson-title")).toHaveValue("Unsaved secret");
  await press(home, "Sign out");
  await confirm(home);
  await live.locator("[data-dead-end]").waitFor();
  await expect(home.locator("#unlock .error")).toHaveText("You are signed out.");
  const stored = (page) => page.evaluate(() => JSON.stringify([{ ...localStorage }, { ...sessionStorage }]));
  for (const page of [home, live]) expect(await stored(page)).not.toMatch(/console\.|[A-Z2-7]{26}/);

  await enter(second.key);
  await expect(editor.locator("#unlock .error")).toContainText("Somebody else has signed in");
  await editor.goto(server.url);
  await editor.goto(`${server.url}/editor#${id}`);
  await editor.locator("[data-dead-end]").waitFor();

  await editor.unroute("**/api/lessons/*");
  await home.goto(first.url);
  await expect(home.locator("#invitation-present")).toContainText("Second is signed in here");
  await press(home, "Sign in");
  await expect(home.locator("#account b")).toHaveText("First");
  await editor.reload();
  await expect
    .poll(async () => (await server.request("GET", "lessons", first.key)).lessons[0].title)
    .toBe("Unsaved secret");
});
