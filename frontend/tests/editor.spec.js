import { readFileSync } from "node:fs";
import { PNG } from "pngjs";
import { expect, press, test } from "./support/fixtures.js";
import { HOST_KEY } from "./support/server.js";

/** Opens a lesson's editor in a tab that has no host key, and gives it one. */
async function openEditor({ server, open }, id) {
  const page = await open("laptop", `${server.url}/editor#${id}`);
  await page.getByLabel("Host key").fill(HOST_KEY);
  await press(page, "Open");
  return page;
}

const add = async (server, scenes) =>
  (await server.request("POST", "lessons", HOST_KEY, { version: 2, title: "Mine", scenes })).id;
const storedScenes = async (server, id) => (await server.request("GET", `lessons/${id}/draft`, HOST_KEY)).lesson.scenes;
const labels = (page) => page.locator("#scene-list .label");
const expectSaved = (page) => expect(page.locator("#save-status")).toHaveText("Saved");

test("edits reach a live projector at once, and a mistake blocks nothing else", async ({ server, open }) => {
  const id = await add(server, [{ id: "a", slide: "# Welcome" }]);
  const room = await server.room(undefined, id);
  await room.send({ type: "goToScene", scene: 1 });
  const [editor, projector] = [await openEditor({ server, open }, id), await open("oldProjector", room.projectorUrl)];
  const preview = editor.frameLocator("#preview-screen iframe:visible");

  await editor.getByLabel("Slide", { exact: true }).fill("# <b>Rates</b>\n\n$\\frac{1}{2}$ and $\\nonsense$");
  for (const screen of [projector, preview]) {
    await expect(screen.getByTestId("slide")).toContainText("<b>Rates</b>");
    await expect(screen.locator("#slide mfrac")).toBeVisible();
  }
  await expect(editor.locator("#mistakes")).toContainText("\\nonsense");

  await press(editor, "Add a question");
  await editor.keyboard.type("Which?");
  await press(editor, "Add an option");
  await editor.keyboard.press("Backspace");
  await expect(editor.locator("#mistakes")).toContainText("question.options");
  await expect(editor.locator("#scene-list .mark")).toHaveText(["Mistake", "Mistake"]);
  await editor.locator("#scene-list button").first().click();
  await editor.getByLabel("Slide", { exact: true }).fill("# Mended");
  const picture = PNG.sync.write(new PNG({ width: 40, height: 30 }));
  await editor.locator("#choose-picture").setInputFiles({ name: "a.png", mimeType: "image/png", buffer: picture });
  await editor.getByLabel("Describe it").fill("A [dark] square");
  await editor.keyboard.press("Enter");
  await expect(projector.getByRole("img", { name: "A [dark] square" })).toBeVisible();
  await expect(editor.getByLabel("Slide", { exact: true })).toHaveValue(/^# Mended\n\n!\[/);

  await editor.locator("#scene-list button").last().click();
  await editor.getByLabel("Option 3", { exact: true }).fill("Both");
  for (const number of [1, 3]) await editor.getByLabel(`Option ${number} is right`).check();
  await expect(preview.locator("#options")).toContainText("Both");
  await editor.getByLabel("Explanation").fill("Either will do.");
  await expect(preview.locator("#explanation")).toHaveText("Either will do.");
  await expect(editor.locator("#scene-list .mark")).toHaveText(["", ""]);

  await press(editor, "Add a live scene");
  await editor.locator("[name=type]").selectOption("weight");
  const weights = editor.locator('[name="question.weight"]');
  await expect(weights.locator("option")).toHaveText(["w₁₁", "w₁₂", "b₁", "v₁", "c"]);
  await editor.getByLabel("Hidden neurons").fill("2");
  await weights.selectOption("b₂");
  await expectSaved(editor);
  await room.send({ type: "goToScene", scene: 3 });
  await room.send({ type: "next" });
  await expect(projector.locator("#question-text")).toContainText("Will b₂ rise");
  await expect(projector.locator("#diagram .term[data-asked] .name")).toHaveText("b₂");
  expect((await storedScenes(server, id))[1].question).toMatchObject({ text: "Which?", answers: [0, 2] });

  await editor.locator("[name=type]").selectOption("");
  await editor.locator("[name=mode]").selectOption("explore");
  await press(editor, "Phone");
  await expect(preview.locator("#own-note")).toBeVisible();

  await editor.locator("#choose-pdf").setInputFiles({ name: "talk.pdf", mimeType: "", buffer: Buffer.from("No PDF") });
  await expect(editor.locator("#upload-dialog .error")).toContainText("talk.pdf");
});

test("order, undo, a reload while offline and a second tab lose nothing", async ({ server, open }) => {
  const id = await add(
    server,
    ["A", "B", "C"].map((title) => ({ id: title, title, slide: "Words" })),
  );
  const editor = await openEditor({ server, open }, id);
  const items = editor.locator("#scene-list li");
  await items.first().dragTo(items.last(), { targetPosition: { x: 60, y: 120 } });
  await expect(labels(editor)).toHaveText(["B", "C", "A"]);
  for (const key of ["Alt+ArrowUp", "Home", "Delete"]) await editor.keyboard.press(key);
  await expect(labels(editor)).toHaveText(["A", "C"]);
  for (const key of ["Control+z", "Control+z", "Control+z", "Control+Shift+z"]) await editor.keyboard.press(key);
  await expect(labels(editor)).toHaveText(["B", "C", "A"]);
  await expectSaved(editor);

  const cutOff = (route) => (route.request().method() === "PUT" ? route.abort() : route.continue());
  await editor.route("**/api/lessons/*", cutOff);
  const slide = editor.getByLabel("Slide", { exact: true });
  await slide.press("Home");
  await editor.keyboard.type("My ");
  await expect(editor.locator("#save-status")).toHaveText("Not saved");
  const warnings = [];
  editor.on("dialog", (dialog) => warnings.push(dialog.type()) && dialog.accept());
  await editor.reload();
  await expect(slide).toHaveValue("My Words");
  expect(warnings).toEqual(["beforeunload"]);

  const { revision, lesson } = await server.request("GET", `lessons/${id}/draft`, HOST_KEY);
  [lesson.scenes[0].title, lesson.scenes[2].slide] = ["Theirs", "Their words"];
  await server.request("PUT", `lessons/${id}?base=${revision}`, HOST_KEY, lesson);
  await slide.press("Home");
  await editor.unroute("**/api/lessons/*");
  await expect(editor.locator("#merged")).toContainText("The other version is now scene 4");
  await editor.keyboard.type("All ");
  const [download] = await Promise.all([editor.waitForEvent("download"), press(editor, "Download")]);
  expect(JSON.parse(readFileSync(await download.path(), "utf8")).scenes).toMatchObject([
    { title: "Theirs" },
    { title: "C" },
    { slide: "All My Words" },
    { slide: "Their words" },
  ]);

  await fetch(`${server.url}/api/lessons/${id}`, {
    method: "DELETE",
    headers: { Authorization: `Bearer ${HOST_KEY}` },
  });
  await slide.fill("Still here");
  await press(editor, "Save it as a new lesson");
  await expectSaved(editor);
  expect((await storedScenes(server, new URL(editor.url()).hash.slice(1)))[2].slide).toBe("Still here");
  await editor.goto(`${server.url}/editor#${id}`);
  await expect(editor.getByRole("heading", { name: "There is no such lesson" })).toBeVisible();
});

test("a built-in lesson becomes a copy that takes its network from a real lab", async ({ server, open }) => {
  const editor = await openEditor({ server, open }, "tiny-network");
  await editor.locator("#scene-list button").nth(8).click();
  await press(editor, "Set it up in a lab…");
  const lab = editor.frameLocator("#lab-frame iframe");
  await press(lab, "Train");
  await expect(lab.getByTestId("epoch")).toHaveText("200");
  const cost = await lab.getByTestId("cost").textContent();
  await press(editor, "Use this network");
  await expectSaved(editor);
  await expect(editor.frameLocator("#preview-screen iframe").getByTestId("cost")).toHaveText(cost);

  const [original, copy] = [
    await storedScenes(server, "tiny-network"),
    await storedScenes(server, new URL(editor.url()).hash.slice(1)),
  ];
  expect(original[8].scene).toBe("xor-one-neuron");
  const { legend, ...rest } = original[8];
  const scene = expect.objectContaining({ data: expect.objectContaining({ legend }) });
  expect(copy).toEqual(original.with(8, { ...rest, scene }));
  await press(editor, "Start class");
  await expect(editor).toHaveURL(/\/console#/);
});

test("a goal and its hint are written in the form, and a class that explores gets them", async ({ server, open }) => {
  const id = await add(server, [{ id: "a", scene: "xor", mode: "explore", controls: ["train", "reset", "rate"] }]);
  const room = await server.room(undefined, id);
  await room.send({ type: "goToScene", scene: 1 });
  const editor = await openEditor({ server, open }, id);
  const [phone, projector] = [await open("phone", room.joinUrl), await open("oldProjector", room.projectorUrl)];

  await editor.getByLabel("Share of points right").fill("90");
  await expect(editor.locator("#mistakes")).toContainText("0.9 for 90%");
  await editor.getByLabel("Share of points right").fill("100%");
  await editor.getByLabel("Within epochs").fill("40");
  await editor.locator("[name=hint]").fill("Try a larger $\\eta$.");
  await press(editor, "Duplicate this scene");
  await expectSaved(editor);
  const written = { goal: { share: 1, epochs: 40 }, hint: "Try a larger $\\eta$." };
  expect(await storedScenes(server, id)).toMatchObject([written, written]);

  for (const screen of [projector, phone])
    await expect(screen.locator("#class-goal p").first()).toContainText(/^Goal: Get every point right\..* 40 /);
  await expect(projector.getByText("Hint")).toBeHidden();
  await expect(phone.getByText("Try a larger")).toBeHidden();
  await phone.getByText("Hint", { exact: true }).tap();
  await expect(phone.getByText("Try a larger")).toBeVisible();
  await press(phone, "Train");
  await expect(phone.locator("#class-goal")).toContainText("Goal met");
  await expect(projector.locator("#class-goal")).not.toContainText("Goal met");
});
