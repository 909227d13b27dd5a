import { expect, press, test } from "./support/fixtures.js";
import { HOST_KEY, Server } from "./support/server.js";
import { startProvider } from "./support/sign-on-provider.js";

const PEOPLE = {
  named: { name: "Teacher One", email: "One@example.edu", email_verified: true },
  member: { name: "Teacher Two", groups: ["staff"] },
  student: { email: "student@example.edu", email_verified: true, groups: ["students"] },
};

test("teachers sign in through a real provider, and share a lesson", async ({ open }) => {
  await using server = await new Server().start();
  const home = `${server.url}/chalknet/`;
  const client = { client_id: "chalknet", client_secret: "a+b/c", redirect_uris: [`${home}sso/callback`] };
  using provider = await startProvider(client, PEOPLE);
  const restart = async (teachers) => {
    await server.kill();
    const oidc = { issuer: provider.issuer, "client-id": "chalknet", "client-secret": "a+b/c", teachers };
    await server.start("--public-url", home, ...Object.entries(oidc).map(([name, value]) => `--oidc-${name}=${value}`));
  };
  await restart("one@example.edu");
  const page = await open("laptop", home);
  const logIn = async (user) => {
    await page.getByLabel("User").fill(user);
    await press(page, "Continue");
  };

  await press(page, "Sign in");
  await page.getByLabel("User").waitFor();
  await restart("one@example.edu,group:staff");
  const callback = page.waitForRequest(/sso\/callback/);
  await logIn("named");
  await expect(page.locator("#account")).toContainText("Teacher One");
  await expect(page).toHaveURL(home);
  await page.goto((await callback).url());
  await expect(page.getByRole("alert")).toContainText("already been used");
  await page.getByRole("link", { name: "Sign in again" }).click();
  await logIn("named");
  await page.locator("#lessons .card").first().waitFor();

  const token = await page.evaluate(() => localStorage.getItem("chalknet.signIn"));
  await server.request("POST", "lessons", token, { version: 2, title: "Week 1", scenes: [{ slide: "# Hello" }] });
  await page.reload();
  await page.getByLabel("More: Week 1").click();
  await press(page, "Share with the department: Week 1");
  await expect(page.getByRole("dialog")).toContainText("speaker notes");
  await press(page, "Share it");
  await expect(page.locator("#department")).toContainText("Shared by you");

  // The provider still remembers the first teacher.
  await press(page, "Sign out");
  await page.getByRole("dialog").getByRole("button", { name: "Sign out" }).click();
  await page.locator("#sign-on").waitFor();
  await page.goto(`${home}editor#downhill`);
  await press(page, "Sign in");
  await press(page, "Cancel");
  await expect(page.getByRole("alert")).toContainText("cancelled or denied");
  await page.getByRole("link", { name: "Use another account" }).click();
  await logIn("student");
  await expect(page.getByRole("alert")).toContainText("student@example.edu is not named");
  await page.getByRole("link", { name: "Use another account" }).click();
  await logIn("member");
  await expect(page).toHaveURL(`${home}editor#downhill`);
  await page.locator("body[data-ready]").waitFor();

  await page.goto(home);
  await expect(page.locator("#department")).toContainText("Shared by Teacher One");
  await expect(page.locator("#department button")).toHaveText(["Take a copy"]);
  await press(page, "Take a copy: Week 1");
  await expect(page.locator("#lessons h3").first()).toHaveText("Week 1");

  await restart("one@example.edu");
  const signIns = async () => (await server.request("GET", "teachers", HOST_KEY)).teachers.at(-1);
  await expect.poll(signIns).toMatchObject({ name: "Teacher Two", signIns: 0 });
});
