import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { fileURLToPath, pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { click, expect, press, readouts, stepThroughReplay, tap, test } from "./support/fixtures.js";
import { firstLine } from "./support/programs.js";
import { BINARY, chalknet, HOST_KEY, Server } from "./support/server.js";

const VERSION_1 = fileURLToPath(new URL("../../room/recording/testdata/version1.jsonl", import.meta.url));
const homeOf = (server) => `${server.url}/#key=${encodeURIComponent(HOST_KEY)}`;
const position = (page) => page.getByRole("slider", { name: "Position" });
const openMenu = (page) => page.getByText("More", { exact: true }).click();

async function trained(room, epochs) {
  await room.send({ type: "train", epochs });
  await expect.poll(async () => (await room.state()).running).toBe(false);
}

async function downloaded(page, start, path) {
  const [download] = await Promise.all([page.waitForEvent("download"), start()]);
  await download.saveAs(path);
  return path;
}

test("a class is recorded, ended, replayed, sought and forked", async ({ server, open }) => {
  const room = await server.room("blobs");
  const [teacher, phone] = await Promise.all([open("laptop", room.teacherUrl), open("phone", room.joinUrl)]);
  await expect(phone.getByTestId("correct")).toHaveText(/ 20$/);
  await room.send({ type: "load", scene: "xor" });
  await expect(phone.getByTestId("correct")).toHaveText(/ 24$/);
  await tap(phone, 0, 0.9);
  await expect(teacher.getByTestId("correct")).toHaveText(/ 25$/);
  await trained(room, 20);
  const bookmarked = await room.state();
  await press(teacher, "Class");
  await teacher.getByLabel("Bookmark's name").fill("Halfway");
  await press(teacher, "Bookmark");
  await expect(teacher.locator("#toast")).toContainText("Bookmarked");
  await room.send({ type: "step" });
  await trained(room, 19);
  await press(teacher, "End the class");
  await teacher.getByRole("dialog").getByRole("button", { name: "End the class" }).click();
  await expect(teacher.getByRole("link", { name: "Save as a web page" })).toBeVisible();

  const [replay] = await Promise.all([
    phone.context().waitForEvent("page"),
    phone.getByRole("link", { name: "Watch the replay" }).click(),
  ]);
  await expect(replay.locator("#notes")).toContainText("A hidden neuron is a straight line");
  await replay.getByLabel("Speed").selectOption("16");
  await press(replay, "Play");
  await expect(replay.getByTestId("epoch")).toHaveText("40");
  expect(await readouts(replay)).toEqual(await readouts(phone));
  await expect(replay.getByRole("button", { name: "Play" })).toBeVisible();

  await openMenu(replay);
  await expect(replay.locator("#chapters button")).toHaveText([/Two blobs/, /XOR, three/, /Halfway/]);
  await replay.getByRole("button", { name: "Halfway" }).click();
  await expect(replay.getByTestId("epoch")).toHaveText("20");
  await replay.keyboard.press(".");
  await expect(replay.locator("#caption")).toContainText("side of line 1");
  await replay.keyboard.press("c");
  await expect(replay.locator("#caption")).toBeHidden();

  // The link opens on the walk, whose screens still show epoch 20.
  const linked = await open("laptop", await replay.locator("#moment").inputValue());
  await expect(linked.locator("#board-title")).toHaveText("Forward: neuron 1");
  await press(linked, "Try it from here");
  await expect(linked.getByText("Private.")).toBeVisible();
  expect(await readouts(linked)).toEqual({
    epoch: "20",
    cost: bookmarked.cost.toFixed(3),
    correct: `${bookmarked.correct} / 25`,
  });
  await expect(linked.locator("#curve .ghost")).toHaveAttribute("d", /(L[^L]+){15}/);
  await click(linked, 0, -0.9);
  await press(linked, "Train");
  await expect(linked.getByTestId("epoch")).toHaveText("220");
  await expect(linked.getByTestId("correct")).toHaveText(/ 26$/);
  expect(await room.state()).toMatchObject({ epoch: 40, total: 25 });

  const forked = await readouts(linked);
  await press(linked, "Keep");
  await linked.getByLabel("Host key").fill(HOST_KEY);
  await press(linked, "Start a class from here");
  await expect(linked.getByRole("button", { name: "Open projector" })).toBeVisible();
  expect(await readouts(linked)).toEqual({ ...forked, epoch: "0" });
});

test("the replay follows a live room, also inside another site's page", async ({ server, open }) => {
  const room = await server.room("xor");
  await trained(room, 5);
  const [, snippet] = readFileSync(new URL("../../docs/recordings.md", import.meta.url), "utf8").match(
    /```html\n(.*?)```/s,
  );
  const frames = [room.replayUrl, room.teacherUrl].map((url) => snippet.replace("REPLAY-LINK", url)).join("");
  const course = createServer((_, response) => response.setHeader("Content-Type", "text/html").end(frames)).listen(
    0,
    "127.0.0.1",
  );
  await once(course, "listening");
  const page = await open("laptop", `http://127.0.0.1:${course.address().port}`);
  const replay = page.frameLocator("iframe:first-of-type");
  await position(replay).press("End");
  await expect(replay.getByTestId("epoch")).toHaveText("5");
  await expect(replay.locator("#time")).toContainText("live");
  await trained(room, 5);
  await expect(replay.getByTestId("epoch")).toHaveText("10");
  await press(replay, "Try it from here");
  await expect(replay.getByRole("button", { name: "Train" })).toBeVisible();
  await expect(page.frameLocator("iframe:last-of-type").getByTestId("plot")).toHaveCount(0);
  course.close().closeAllConnections();
});

test("a fork that has closed says so, and can still be kept", async ({ server, open }) => {
  const room = await server.room("xor");
  const page = await open("phone", room.replayUrl);
  await press(page, "Try it from here");
  await expect(page.getByText("Private.")).toBeVisible();
  await server.kill();
  await server.start();
  await expect(page.locator("#banner")).toContainText("This network has closed");
  await press(page, "Keep");
  const scene = await downloaded(page, () => press(page, "Download the scene"), test.info().outputPath("scene.json"));
  expect(await chalknet("train", scene)).toContain("24 / 24");
});

test("a saved page plays from disk with no server, and its text stays text", async ({ server, open }) => {
  const hostile = "</script><img src=x onerror=alert(1)><!--";
  const room = await server.room({
    title: hostile,
    notes: hostile,
    data: {
      points: [
        [0.5, 0.2, 1],
        [0, 0, 0],
      ],
    },
  });
  const phone = await open("phone", room.joinUrl);
  await expect(phone.getByTestId("plot")).toBeVisible();
  await room.send({ type: "bookmark", title: hostile });
  await room.send({ type: "step" });
  await room.send({ type: "end" });
  const path = await downloaded(
    phone,
    () => phone.getByRole("link", { name: "Save a copy" }).click(),
    test.info().outputPath("class.html"),
  );
  const want = await readouts(phone);
  await server.kill();

  const requests = [];
  const beforeLoad = (page) => page.on("request", (request) => requests.push(request.url()));
  const page = await open("laptop", pathToFileURL(path).href, { offline: true, beforeLoad });
  await expect(page.locator("#title")).toHaveText(hostile);
  await position(page).press("End");
  await expect.poll(() => readouts(page)).toEqual(want);
  await page.keyboard.press(",");
  await expect(page.locator(".equation")).toHaveCount(2);
  await expect(page.locator("#chapters button")).toHaveText([`0:00${hostile}`, /onerror/]);
  await expect(page.locator("img")).toHaveCount(0);
  expect(requests).toEqual([pathToFileURL(path).href]);

  await page.keyboard.press("End");
  const scene = await downloaded(page, () => press(page, "Try it from here"), test.info().outputPath("scene.json"));
  expect(JSON.parse(await chalknet("train", scene, "--epochs", "0", "--json")).cost.toFixed(3)).toBe(want.cost);

  const cut = test.info().outputPath("cut.html");
  writeFileSync(cut, readFileSync(path).subarray(0, -100));
  await expect((await open("phone", pathToFileURL(cut).href)).getByText("was cut short")).toBeVisible();

  await server.start();
  const teacher = await open("laptop", (await server.room()).teacherUrl);
  await press(teacher, "More");
  await press(teacher, "Files");
  await teacher.getByLabel("Open a scene").setInputFiles(scene);
  await expect.poll(() => readouts(teacher)).toEqual({ ...want, epoch: "0" });
});

test("the teacher's list moves a recording to a second server, and manages it", async ({ server, open }) => {
  const room = await server.room("circle");
  await trained(room, 10);
  await room.send({ type: "end" });
  const home = await open("laptop", homeOf(server));
  await home.getByText("Circle, three neurons").click();
  await home.getByRole("textbox", { name: "Title" }).fill("Week <b>3</b>");
  await press(home, "Rename");
  await expect(home.locator(".item summary")).toHaveText(/^Week <b>3<\/b>.* under a minute · 0 students · ended$/);
  const path = await downloaded(home, () => press(home, "Download"), test.info().outputPath("class.jsonl"));

  const second = await new Server().start();
  try {
    const there = await open("laptop", homeOf(second));
    const upload = (buffer) =>
      there.getByLabel("Upload a recording").setInputFiles({ name: "a", mimeType: "text/plain", buffer });
    await expect(there.getByText("records itself")).toBeVisible();
    await upload(Buffer.from("x1,x2\n"));
    await expect(there.getByText("not a Chalknet recording")).toBeVisible();
    await upload(gzipSync(readFileSync(path).subarray(0, -10)));
    await expect(there.locator(".item summary")).toHaveText(/^Week <b>3.*uploaded, cut short$/);
    await there.getByRole("link", { name: "Watch" }).click();
    await expect(there.getByText("was cut short")).toBeVisible();
    await position(there).press("End");
    await expect(there.getByTestId("cost")).toHaveText((await room.state()).cost.toFixed(3));
  } finally {
    await second.remove();
  }

  await press(home, "Withdraw the link");
  await press(home, "Withdraw it");
  await expect(home.getByText("link is withdrawn")).toBeVisible();
  await expect((await open("phone", room.replayUrl)).getByText("may have withdrawn it")).toBeVisible();
  await press(home, "Reopen");
  await expect(home.getByRole("button", { name: "Train" })).toBeEnabled();

  await home.getByRole("link", { name: "Chalknet" }).click();
  await press(home, "Delete");
  await press(home, "Cancel");
  expect((await room.state()).epoch).toBe(10);
  await press(home, "Delete");
  await press(home, "Delete for good");
  await expect(home.locator("#library .item")).toHaveCount(0);
  await expect(room.state()).rejects.toThrow("The teacher has deleted this room");
});

test("chalknet replay shows every frame of a version 1 recording", async ({ open }) => {
  const player = spawn(BINARY, ["replay", VERSION_1, "--addr", "127.0.0.1:0"]);
  try {
    const line = await firstLine(player);
    const page = await open("phone", line.split(" ").pop(), { reducedMotion: "reduce" });
    const { lastSeq } = JSON.parse(readFileSync(VERSION_1, "utf8").split("\n")[0]);
    const titles = new Set();
    await stepThroughReplay(page, lastSeq, async () => titles.add(await page.locator("#board-title").textContent()));
    expect([...titles]).toEqual(
      expect.arrayContaining(["Checking the gradient", "Add the lines", "Layer 1 weighted sums"]),
    );
    expect(await readouts(page)).toMatchObject({ epoch: "10", correct: expect.stringMatching(/ 3$/) });
  } finally {
    player.kill();
  }
});
