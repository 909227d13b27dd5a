import { expect, press, test } from "./support/fixtures.js";
import { HOST_KEY } from "./support/server.js";

test("home's cards show lessons, and make, copy, take and delete them", async ({ server, open }) => {
  const page = await open("laptop", `${server.url}/#key=${encodeURIComponent(HOST_KEY)}`);
  const [cards, titles] = [page.locator(".card"), page.locator(".card .words h3")];
  await expect(cards.first().locator(".cover canvas").first()).toBeVisible();
  const choose = async (name) => {
    await cards.first().locator("summary").click();
    await cards.first().getByRole("button", { name }).click();
  };
  await choose("Duplicate");
  await expect(titles.first()).toHaveText("Copy of Fit a curve");
  await choose("Delete");
  await press(page, "Delete it");
  await expect(cards).toHaveCount(6);

  const drop = (name, text) =>
    page.evaluate(
      (file) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([file.text], file.name));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
      },
      { name, text },
    );
  await drop("talk.pptx", "PK");
  await expect(page.locator("#lessons .error")).toContainText(/talk\.pptx.*PDF/);
  await drop("mine.json", JSON.stringify({ title: "Mine", scenes: [{ slide: "# <b>Hello</b>" }] }));
  await expect(cards.first().locator(".cover")).toHaveText("<b>Hello</b>");
  await expect(page.locator("#lessons .error")).toBeEmpty();

  // The editor's preview is cut off once, and loads again by itself.
  await page.clock.install();
  await page.route("**/projector", (route) => route.abort(), { times: 1 });
  const cutOff = page.waitForEvent("requestfailed");
  await press(page, "New lesson");
  await cutOff;
  await expect(page.locator("#scene-list .label")).toHaveText(["Your title"]);
  await page.clock.fastForward(15_000);
  await expect(page.frameLocator("#preview-screen iframe").getByTestId("slide")).toHaveText("Your title");
});
