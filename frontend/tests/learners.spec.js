import { expect, press, test } from "./support/fixtures.js";
import { blockThirdPartyCookies, Lms, toolFrame } from "./support/lms.js";
import { HOST_KEY } from "./support/server.js";

/** Blocks what a browser blocks in another site's frame when it is at its strictest. */
async function blockInFrames(page) {
  await blockThirdPartyCookies(page);
  await page.addInitScript(() => {
    const deny = () => {
      throw new DOMException("denied", "SecurityError");
    };
    if (top !== self)
      for (const area of ["localStorage", "sessionStorage"]) Object.defineProperty(window, area, { get: deny });
  });
}

async function reloadFrame(page) {
  const frame = await (await page.locator("#tool").elementHandle()).contentFrame();
  await Promise.all([
    page.waitForEvent("framenavigated", (each) => each === frame),
    frame.evaluate("location.reload()"),
  ]);
}

test("an instructor starts a class from the LMS's frame, and each learner has one seat in it", async ({
  server,
  open,
}) => {
  await using lms = await new Lms().start("canvas");
  await lms.register(server);
  const teacher = await open("laptop", lms.coursePage("Instructor 1", { link: 0 }), { beforeLoad: blockInFrames });
  await expect(toolFrame(teacher).getByText("Instructor 1")).toBeVisible();
  await reloadFrame(teacher);
  const [desk] = await Promise.all([teacher.waitForEvent("popup"), press(toolFrame(teacher), "Start a class")]);
  await desk.waitForURL(/console#\w+$/);
  const code = new URL(desk.url()).hash.slice(1);
  const token = await desk.evaluate((name) => sessionStorage.getItem(name), `chalknet.console.${code}`);
  const send = (command) => server.request("POST", `rooms/${code}/commands`, token, command);
  await send({ id: "ask", type: "ask", kind: "choice", text: "Which?", options: ["This", "That"] });

  // The phone has a seat from before its launch, and comes back by the room's own link, as from the QR code.
  const phone = await open("phone", `${server.url}/join#${code}`);
  const aliasOn = (page) => page.locator("#alias:not(:empty)").textContent();
  const launchAndScan = async (user) => {
    await phone.goto(`${lms.url}/start?user=${user}&link=0`);
    await phone.waitForURL(/course#[\w-]+$/, { waitUntil: "commit" });
    await phone.goto(`${server.url}/join#${code}`);
    return aliasOn(phone);
  };
  const [guest, own] = [await aliasOn(phone), await launchAndScan("Learner 1")];
  await phone.getByRole("button", { name: "That" }).click();

  const laptop = await open("laptop", lms.coursePage("Learner 1", { link: 0 }), { beforeLoad: blockInFrames });
  // The course's page goes in by itself after a pause, which a slow machine may not beat.
  await Promise.race([toolFrame(laptop).locator("#live li a").click(), aliasOn(toolFrame(laptop))]);
  expect(await aliasOn(toolFrame(laptop))).toBe(own);
  await reloadFrame(laptop);
  await expect(toolFrame(laptop).getByRole("button", { name: "That" })).toHaveAttribute("aria-pressed", "true");
  expect(await toolFrame(laptop).locator("html").evaluate("location.hash")).toBe(`#${code}`);

  const next = await launchAndScan("Learner 2");
  expect(new Set([guest, own, next]).size).toBe(3);

  // A frame never uses the key that its browser keeps.
  await desk.goto(`${server.url}/recap`);
  await desk.evaluate((key) => {
    sessionStorage.setItem("chalknet.hostKey", key);
    document.body.append(Object.assign(document.createElement("iframe"), { id: "tool", src: "lms-results#none" }));
  }, HOST_KEY);
  await expect(toolFrame(desk).getByText("Open Chalknet again")).toBeVisible();
});
