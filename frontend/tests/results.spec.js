import { randomUUID } from "node:crypto";
import { expect, press, test } from "./support/fixtures.js";
import { HOST_KEY } from "./support/server.js";

const QUESTION = { kind: "choice", text: "Which?", options: ["a", "b"], answer: 1 };
const LESSON = {
  version: 2,
  title: "Week 1",
  scenes: [
    { title: "Easy", panels: [], question: QUESTION },
    { title: "Hard", scene: "xor", goal: { share: 1 } },
    ...Array.from({ length: 298 }, (_, k) => ({ slide: `# Slide ${k + 3}` })),
  ],
};

test("a teacher assigns a lesson, follows its students, checks their codes and deletes it", async ({
  server,
  open,
}) => {
  await server.request("POST", "lessons", HOST_KEY, LESSON);
  const page = await open("laptop", `${server.url}/#key=${encodeURIComponent(HOST_KEY)}`, { timezoneId: "Asia/Tokyo" });
  await press(page, "Assign: Week 1");
  const [date, error] = [page.getByLabel("Closing date"), page.locator("#assignment-form .error")];
  await date.fill("2001-01-01");
  await date.press("Enter");
  await expect(error).toContainText("already passed");
  // The first answer is lost, so the teacher presses again.
  await page.route("**/api/assignments", (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await date.fill("2099-01-01");
  await date.press("Enter");
  await expect(error).toContainText("reach");
  await date.press("Enter");
  await press(page, "Done");
  const { assignments } = await server.request("GET", "assignments", HOST_KEY);
  expect(assignments.map(({ closes }) => closes)).toEqual(["2099-01-01T14:59:00Z"]);

  const path = `assignments/${assignments[0].id}`;
  const send = ({ code, token }, command) =>
    server.request("POST", `rooms/${code}/commands`, token, { ...command, id: randomUUID() });
  const [first, second] = [await server.request("POST", `${path}/join`), await server.request("POST", `${path}/join`)];
  await send(first, { type: "vote", question: 1, choice: 1 });
  await send(second, { type: "vote", question: 1, choice: 0 });
  await send(first, { type: "goToScene", scene: 2 });
  await page.getByRole("link", { name: "Results: Week 1" }).click();
  await expect(page.locator("#hardest button")).toHaveText([/Hard.*0 of 1 met it/, /Easy.*1 of 2 right/]);
  await page.getByRole("columnheader", { name: "1. Easy" }).click();
  await expect(page.locator(".body [role=rowheader]")).toHaveText([second.alias, first.alias]);
  await page.keyboard.press("End");
  await expect(page.getByRole("columnheader", { name: "300. Slide 300" })).toBeInViewport();
  expect(await page.getByRole("columnheader").count()).toBeLessThan(50);

  for (const key of ["Home", "ArrowDown", "ArrowDown", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  const epoch = page.frameLocator("#student iframe").getByTestId("epoch");
  await expect(epoch).toHaveText("0");
  await send(first, { type: "train" });
  await expect(epoch).not.toHaveText("0");
  await expect(page.locator("#student-scene p")).toHaveText("Goal met");
  await press(page, "Close");

  const { students } = await server.request("GET", `${path}/results`, HOST_KEY);
  await press(page, "Check codes");
  await page.keyboard.insertText(`A Name\t${students[0].completionCode.toLowerCase()}`);
  await expect(page.locator("#codes tbody tr")).toHaveText([new RegExp(`A Name.*Valid${first.alias}22No`)]);

  await page.goBack();
  await expect(page.locator("#assignments li")).toContainText("2 started, 0 finished");
  for (const [choice, confirmation, outcome] of [
    ["Close now", "Close now", "closed"],
    ["Delete", "Delete for good", "Press Assign"],
  ]) {
    await page.locator("#assignments summary").click();
    await press(page.locator("#assignments"), `${choice}: Week 1`);
    await press(page, confirmation);
    await expect(page.locator("#assignments")).toContainText(outcome, { useInnerText: true });
  }
});

test("a shared network opens once in its receiver's own lab, without its sharer's words", async ({ server, open }) => {
  const { id } = await server.request("POST", "assignments", HOST_KEY, { practice: true });
  const { code, token } = await server.request("POST", `assignments/${id}/join`);
  const scene = { title: "Rude", notes: "Rude", data: { generate: { shape: "circle" } }, network: { seed: 7 } };
  await server.request("POST", `rooms/${code}/commands`, token, { type: "load", id: "1", scene });
  const sharer = await open("phone", `${server.url}/practice#${code}.${token}`);
  await press(sharer, "Share");
  await expect(sharer.locator("#share-address")).toHaveValue(new RegExp(`/practice#${id}\\.\\w{16}$`));

  const receiver = await open(
    "phone",
    `${server.url}/practice${new URL(await sharer.inputValue("#share-address")).hash}`,
  );
  await press(receiver, "Start");
  await expect(receiver.locator("#toast")).toContainText("your own copy");
  await receiver.reload();
  await expect(receiver.locator("#title")).toHaveText(`From ${await sharer.textContent("#me")}`);
  await expect(receiver.getByTestId("cost")).toHaveText(await sharer.getByTestId("cost").textContent());
  await expect(receiver.locator("#scene option", { hasText: "From " })).toHaveCount(1);
  await expect(receiver.locator("body")).not.toContainText("Rude");
});
