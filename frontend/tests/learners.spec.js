import { expect, press, test } from "./support/fixtures.js";
import { blockThirdPartyCookies, Lms, toolFrame } from "./support/lms.js";
import { HOST_KEY } from "./support/server.js";
import { blockStorage } from "./support/storage.js";

/** Blocks what a browser blocks in another site's frame when it is at its strictest. */
const blockInFrames = (page) => Promise.all([blockThirdPartyCookies(page), blockStorage(page, { inFramesOnly: true })]);

/** A change to the history entry counts as a navigation too, so this waits for a document that lacks a mark. */
async function reloadFrame(page) {
  await toolFrame(page)
    .locator("html")
    .evaluate((root) => {
      root.toggleAttribute("data-old");
      setTimeout(() => location.reload());
    });
  await toolFrame(page).locator("html:not([data-old])").waitFor({ state: "attached" });
}

/** Returns every address that a page's windows have had, all of which the browser's history would keep. */
function watchHistory(page) {
  const addresses = [];
  const note = (tab) => tab.on("framenavigated", (frame) => frame.parentFrame() || addresses.push(frame.url()));
  note(page);
  page.context().on("page", (tab) => addresses.push(tab.url()) && note(tab));
  return addresses;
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
  const teachersHistory = watchHistory(teacher);
  const [desk] = await Promise.all([teacher.waitForEvent("popup"), press(toolFrame(teacher), "Start a class")]);
  await desk.waitForURL(/console#\w+$/);
  await expect(toolFrame(teacher).locator("#resume")).toBeVisible();
  const code = new URL(desk.url()).hash.slice(1);
  const token = await desk.evaluate((name) => sessionStorage.getItem(name), `chalknet.console.${code}`);
  expect(teachersHistory.join()).toContain("then=console");
  expect(teachersHistory.join()).not.toMatch(/console(#|%23)\w+\./);
  const send = (command) => server.request("POST", `rooms/${code}/commands`, token, command);
  await send({ id: "ask", type: "ask", kind: "choice", text: "Which?", options: ["This", "That"] });

  // The phone has a seat from before its launch, and comes back by the room's own link, as from the QR code.
  const phone = await open("phone", `${server.url}/join#${code}`);
  const aliasOn = (page) => page.locator("#alias:not(:empty)").textContent();
  const launch = async (user) => {
    const tab = await phone.context().newPage();
    const history = watchHistory(tab);
    await tab.goto(`${lms.url}/start?user=${user}&link=0`, { waitUntil: "commit" });
    await tab.locator("#live li a, #alias:not(:empty)").waitFor();
    return { tab, history };
  };
  const scan = async (answer) => {
    await phone.goto("about:blank");
    await phone.goto(`${server.url}/join#${code}`);
    const alias = await aliasOn(phone);
    await press(phone, answer);
    return alias;
  };
  const guest = await aliasOn(phone);
  await (await launch("Learner 1")).tab.close();
  const own = await scan("That was me");
  await phone.getByRole("button", { name: "That", exact: true }).click();

  const laptop = await open("laptop", lms.coursePage("Learner 1", { link: 0 }), { beforeLoad: blockInFrames });
  // The course's page goes in by itself after a pause, which a slow machine may not beat.
  await Promise.race([toolFrame(laptop).locator("#live li a").click(), aliasOn(toolFrame(laptop))]);
  expect(await aliasOn(toolFrame(laptop))).toBe(own);
  await reloadFrame(laptop);
  await expect(toolFrame(laptop).getByRole("button", { name: "That" })).toHaveAttribute("aria-pressed", "true");
  expect(await toolFrame(laptop).locator("html").evaluate("location.hash")).toBe(`#${code}`);

  // Neither a room's code nor the browser's history gives a learner's seat to the next person at a shared computer.
  const { tab, history } = await launch("Learner 2");
  await Promise.race([tab.locator("#live li a").click(), aliasOn(tab)]);
  const next = await aliasOn(tab);
  expect(new Set([guest, own, next]).size).toBe(3);
  expect(history.join()).not.toContain(await tab.evaluate(() => localStorage.getItem("chalknet.learner")));
  await tab.close();
  expect(await scan("That was somebody else")).toBe(next);
  await expect(phone.locator("#alias")).toHaveText(guest);
  await phone.goto("about:blank");
  await phone.goto(history.find((address) => /join#.*~/.test(address)));
  expect(await aliasOn(phone)).toBe(guest);

  // A frame never uses the key that its browser keeps.
  await desk.goto(`${server.url}/recap`);
  await desk.evaluate((key) => {
    sessionStorage.setItem("chalknet.hostKey", key);
    document.body.append(Object.assign(document.createElement("iframe"), { id: "tool", src: "lms-results#none" }));
  }, HOST_KEY);
  await expect(toolFrame(desk).getByText("Open Chalknet again")).toBeVisible();
});
