import { expect, press, tap, test } from "./support/fixtures.js";
import { HOMEWORK } from "./support/lessons.js";
import { HOST_KEY } from "./support/server.js";

const option = (page, name) => page.locator("#options").getByRole("button", { name });
const next = (page) => page.locator("#forward").click();
const confirm = (page) => press(page, "Confirm");

test("homework is done on two devices, through a kill -9, to its completion code", async ({ server, open }) => {
  const { id } = await server.request("POST", "assignments", HOST_KEY, { lesson: HOMEWORK });
  const link = `${server.url}/homework#${id}`;
  const students = async () => (await server.request("GET", `assignments/${id}/results`, HOST_KEY)).students;

  // Looking takes no seat, and an answer to Start that is lost makes no second student.
  const phone = await open("phone", link);
  await expect(phone.getByRole("heading", { name: "Hello" })).toBeVisible();
  expect(await students()).toEqual([]);
  await phone.route("**/join", (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await press(phone, "Start");
  await expect(phone.locator("#entrance-problem")).toContainText("Still trying");
  await phone.reload();
  await expect(phone.locator("#place")).toHaveText("1 / 4");
  await phone.locator("#me").click();
  await expect(phone.getByRole("img", { name: "QR code of your personal link" })).toBeVisible();
  const { hash } = new URL(await phone.locator("#personal-address").inputValue());
  await press(phone, "Close");
  const laptop = await open("laptop", `${server.url}/homework${hash}`, { beforeLoad: (page) => page.clock.install() });
  const both = async (selector, text) => {
    for (const page of [phone, laptop]) await expect(page.locator(selector)).toContainText(text);
  };
  await both("#alias", (await students())[0].alias);
  expect(laptop.url()).toBe(link);

  // A double press makes one move, and a tap spends no vote.
  await laptop.locator("#forward").dblclick();
  await both("#place", "2 / 4");
  await expect(laptop.locator("#question")).toBeHidden();
  await next(phone);
  await option(phone, "Smile").click();
  await option(phone, "Guess").click();
  await expect(option(laptop, "Smile")).toBeEnabled();

  // A vote that is confirmed while the server is down is delivered once it is back.
  await server.kill();
  await both("#banner", "Reconnecting");
  await confirm(phone);
  await expect(phone.locator("#question-state")).toHaveText("Sending your answer…");
  await server.start();
  await laptop.reload();
  await both("#question-state", "Right.");
  await both("#explanation", "Because");
  await expect(phone.locator("#question")).not.toContainText(/%|vote/);

  await laptop.keyboard.press("PageDown");
  await both("#goal", "Get the cost under 0.2.");
  await press(phone, "Hint");
  await expect(phone.getByRole("dialog", { name: "Hint" })).toContainText("Smile");
  await press(phone, "Close");
  await expect(phone.locator("#neurons")).toBeHidden();
  await press(phone, "Play");
  await both("#goal-title", "Goal met");
  await both("#score", "2 of 3");

  // A page that nobody touches hangs up without a word, and catches up at the next touch.
  await press(laptop, "Pause");
  await expect(laptop.locator("#play")).toHaveText("Play");
  await laptop.clock.fastForward("11:00");
  await next(phone);
  await next(phone);
  await expect(phone.locator("#question-state")).toContainText("Tap a spot");
  await tap(phone, -0.5, -0.5);
  await confirm(phone);
  await expect(phone.locator("#question-state")).toContainText("Press Next to find out.");
  await next(phone);
  await expect(phone.locator("#question-state")).toContainText("Not this time.");
  await expect(phone.locator("#cloud .veil")).toBeVisible();
  await expect(laptop.locator("#place")).toHaveText("3 / 4");
  await expect(laptop.locator("#banner")).toBeEmpty();
  await laptop.mouse.move(9, 9);
  await both("#forward", "Finish");

  await next(laptop);
  const [student, ...others] = await students();
  expect([student, others]).toMatchObject([{ score: 2, outOf: 3 }, []]);
  await expect(laptop.locator("#completion-code")).toHaveText(student.completionCode);
  await expect(laptop.locator("#result-missed li")).toHaveText([/^4 .*Wrong$/]);

  // A shared computer forgets its student, and a deleted assignment says so.
  await press(laptop, "Close");
  await laptop.locator("#me").click();
  await laptop.locator("#forget-me").click();
  await press(laptop, "Forget this device");
  await expect(laptop.getByRole("button", { name: "Start", exact: true })).toBeVisible();
  await server.request("DELETE", `assignments/${id}`, HOST_KEY);
  await expect(phone.getByRole("heading", { name: "This assignment has gone" })).toBeVisible();
});

test("with storage blocked, a removed student starts again and a shared computer forgets them", async ({
  server,
  open,
}) => {
  const { id } = await server.request("POST", "assignments", HOST_KEY, { lesson: HOMEWORK });
  const { code, token } = await server.request("POST", `assignments/${id}/join`);
  const blockStorage = () => {
    for (const area of ["localStorage", "sessionStorage"]) Object.defineProperty(window, area, { value: undefined });
  };
  const beforeLoad = (page) => page.addInitScript(blockStorage);
  const page = await open("laptop", `${server.url}/homework#${code}.${token}`, { beforeLoad });
  await expect(page.locator("#place")).toHaveText("1 / 4");
  await next(page);
  await expect(page.locator("#place")).toHaveText("2 / 4");

  await server.request("DELETE", `assignments/${id}/students/1`, HOST_KEY);
  await press(page, "Start");
  await expect(page.locator("#place")).toHaveText("1 / 4");
  await expect(page.locator("#personal-warning")).toBeVisible();
  await page.locator("#forget-me").click();
  await press(page, "Forget this device");
  await expect(page.getByRole("button", { name: "Start", exact: true })).toBeVisible();
});
