import { expect, press, test } from "./support/fixtures.js";
import { HOST_KEY } from "./support/server.js";
import { blockStorage } from "./support/storage.js";

test("a course's link takes a waiting student into the class, and later to its replay", async ({ server, open }) => {
  const home = await open("laptop", `${server.url}/#key=${encodeURIComponent(HOST_KEY)}`);
  await press(home, "New course");
  await home.locator("#course-form").getByLabel("Title").fill("<b>Term</b>");
  await press(home, "Make the course");
  await press(home, "Link and QR code");
  const url = await home.getByTestId("assignment-url").textContent();
  await press(home, "Done");
  const beforeLoad = (page) => Promise.all([blockStorage(page), page.clock.install()]);
  const phone = await open("phone", url, { beforeLoad });
  await expect(phone.locator("main h1")).toHaveText("<b>Term</b>");
  // The page's time stands still, so that the pause before the class cannot run out unseen.
  await phone.clock.pauseAt(Date.now() + 600_000);
  const lookAgain = () => phone.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));

  await press(home, "New practice link");
  await press(home, "Make the link");
  await press(home, "Done");
  await press(home, "Start a class");
  await home.locator("#course-choice").getByText("<b>Term</b>").click();
  await home.waitForURL(/console/);
  await home.goBack();
  await lookAgain();
  await expect(phone.locator("#entering")).toBeVisible();
  await phone.clock.fastForward(2900);
  await phone.clock.resume();
  await expect(phone.getByTestId("plot")).toBeVisible();
  await phone.goBack();
  await expect(phone.getByRole("link", { name: "Practice lab" })).toBeVisible();
  await expect(phone.locator("#entering")).toBeHidden();

  await press(home, "End the class");
  await home.locator("#confirm .primary").click();
  await expect(async () => {
    await phone.clock.fastForward(15_000);
    await expect(phone.locator("#replays a")).toHaveCount(1, { timeout: 300 });
  }).toPass();

  await home.locator("#course summary").click();
  await home.locator("#course").getByRole("button", { name: "Delete" }).click();
  await expect(home.locator("#confirm")).toContainText(/recordings: 1\s+Assignments: 1/);
  await press(home, "Delete for good");
  await expect(home.locator("#courses")).toBeHidden();
  await expect(home.locator("#library li, #assignments li")).toHaveCount(0);
  await lookAgain();
  await expect(phone.getByText("No course at this link")).toBeVisible();
});
