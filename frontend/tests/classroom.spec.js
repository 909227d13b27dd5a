import jsQR from "jsqr";
import { PNG } from "pngjs";
import { PLAIN_HOST } from "./support/browser.js";
import { coloursAt, expect, hasMarker, press, readouts, tap, test } from "./support/fixtures.js";
import { HOST_KEY } from "./support/server.js";
import { blockStorage } from "./support/storage.js";

async function scanQR(page) {
  await expect(page.locator("#invite .qr path")).toBeVisible();
  const { data, width, height } = PNG.sync.read(await page.screenshot());
  return jsQR(new Uint8ClampedArray(data), width, height).data;
}

// Chromium's processes do not all rasterise a glyph alike, so the lines' numbers are left out of the comparison.
const withoutGlyphs = {
  beforeLoad: (page) =>
    page.addInitScript(() => {
      CanvasRenderingContext2D.prototype.fillText = () => {};
    }),
};
const fieldOf = (page) => page.locator("#field").evaluate((canvas) => canvas.toDataURL());

test("a class adds points and trains, and every screen ends the same", async ({ server, open }) => {
  const teacher = await open("laptop", `${server.url}/#key=${encodeURIComponent(HOST_KEY)}`);
  await press(teacher, "Start a class");
  const [projector] = await Promise.all([teacher.context().waitForEvent("page"), press(teacher, "Open projector")]);
  const joinUrl = await scanQR(projector);

  const scanner = await open("phone", joinUrl, withoutGlyphs);
  const typist = await open("phone", server.url, withoutGlyphs);
  const code = await projector.locator(".room-code").textContent();
  await typist.getByLabel("Join with a room code").fill(` ${code.slice(0, 3).toLowerCase()} ${code.slice(3)}`);
  await press(typist, "Join");
  await press(typist, "Orange");
  const blue = [
    [0.5, 0.6],
    [0.7, 0.2],
    [-0.6, -0.5],
  ];
  const orange = [
    [-0.5, 0.6],
    [0.6, -0.6],
    [0.2, -0.7],
  ];
  for (const place of blue) await tap(scanner, ...place);
  for (const place of orange) await tap(typist, ...place);
  const screens = [teacher, projector, scanner, typist];
  for (const page of screens) {
    await expect(page.getByTestId("correct")).toHaveText(/ \/ 6$/);
    await expect(page.locator("#heads")).toHaveText("2 students");
  }

  await press(teacher, "Play");
  await expect(teacher.getByTestId("epoch")).not.toHaveText("0");
  const latecomer = await open("phone", joinUrl, withoutGlyphs);
  screens.push(latecomer);
  await expect(latecomer.getByTestId("epoch")).toHaveText(/^[1-9]/);
  await press(teacher, "Pause");
  await expect(teacher.getByRole("button", { name: "Play" })).toBeVisible();
  for (const page of screens) await expect.poll(() => readouts(page)).toEqual(await readouts(teacher));
  const curveOf = (page) => page.locator("#curve .cost").getAttribute("d");
  // A chart that is out of view is drawn only once the run has stopped, and so after the readouts.
  await expect(async () => {
    const curve = await curveOf(scanner);
    expect(curve, "two missing curves would also be equal").toMatch(/^M.+L/);
    expect(await curveOf(latecomer)).toBe(curve);
  }).toPass({ timeout: 20_000 });

  await press(teacher, "Reset");
  for (const page of screens) await expect(page.getByTestId("epoch")).toHaveText("0");
  await press(teacher, "Train");
  for (const page of screens) await expect(page.getByTestId("epoch")).toHaveText("200");
  const final = await readouts(teacher);
  expect(final.correct).toBe("6 / 6");
  const weights = await teacher.locator("#diagram .value").count();
  expect(weights).toBe(13);
  for (const page of screens) {
    expect(await readouts(page)).toEqual(final);
    await expect(page.locator(".stage-cost")).toHaveCount(4);
    await expect
      .poll(
        async () =>
          (await page.locator("#diagram svg").textContent()) === (await teacher.locator("#diagram svg").textContent()),
      )
      .toBe(true);
    const colours = [...blue.map(() => "blue"), ...orange.map(() => "orange")];
    expect(await coloursAt(page, "#markers", [...blue, ...orange])).toEqual(colours);
  }
  // Screens of one size agree to the pixel, and the others in colour from place to place.
  await expect.poll(async () => (await fieldOf(latecomer)) === (await fieldOf(scanner))).toBe(true);
  await expect.poll(async () => (await fieldOf(typist)) === (await fieldOf(scanner))).toBe(true);
  const lattice = Array.from({ length: 225 }, (_, k) => [((k % 15) - 7) / 7.5, (Math.floor(k / 15) - 7) / 7.5]);
  const pattern = await coloursAt(scanner, "#shading canvas", lattice);
  for (const page of [teacher, projector]) {
    const differing = (await coloursAt(page, "#shading canvas", lattice)).filter((colour, k) => colour !== pattern[k]);
    expect(differing.length, "only places under a line or a label may differ").toBeLessThan(20);
  }
  await expect(projector.locator("#invite .qr")).toBeHidden();
  await teacher.keyboard.press("q");
  expect(await scanQR(projector), "a key brings the QR code back").toBe(joinUrl);
});

test("after kill -9, screens come back and send what was waiting", async ({ server, open }) => {
  const room = await server.room("xor");
  const [teacher, phone] = await Promise.all([open("laptop", room.teacherUrl), open("phone", room.joinUrl)]);
  await tap(phone, 0, 0.9);
  await expect(teacher.getByTestId("correct")).toHaveText(/ \/ 25$/);

  await server.kill();
  await expect(phone.locator("#banner")).toContainText("Offline");
  await tap(phone, 0, -0.9);
  await expect.poll(() => hasMarker(phone, 0, -0.9)).toBe(true);
  await server.start();

  for (const page of [teacher, phone]) {
    await expect(page.getByTestId("correct")).toHaveText(/ \/ 26$/);
    await expect(page.locator("#banner")).toBeEmpty();
  }
  await expect(phone.locator("#hint")).toContainText("3 left");
  expect((await room.state()).total).toBe(26);
});

test("a student keeps one identity on plain HTTP, across reloads, even with storage blocked", async ({
  server,
  open,
}) => {
  const room = await server.room();
  for (const [k, beforeLoad] of [undefined, blockStorage].entries()) {
    const phone = await open("phone", room.joinUrl.replace("127.0.0.1", PLAIN_HOST), { beforeLoad });
    expect(await phone.evaluate(() => isSecureContext)).toBe(false);
    await tap(phone, k / 2, 0);
    await expect(phone.getByTestId("correct")).toHaveText(new RegExp(` / ${k + 1}$`));
    const alias = await phone.locator("#alias").textContent();
    await phone.reload();
    await expect(phone.locator("#alias")).toHaveText(alias);
    await expect(phone.locator("#hint")).toContainText("4 left");
  }
});

test("a wrong code, an ended class and a bare console address each say why", async ({ server, open }) => {
  const room = await server.room("xor");
  const phone = await open("phone", room.joinUrl);
  await expect(phone.getByTestId("plot")).toBeVisible();
  await room.send({ type: "end" });
  await expect(phone.locator("#farewell")).toContainText("This class has ended.");
  await expect(phone.getByTestId("correct")).toHaveText("12 / 24");

  const other = await open("phone", room.joinUrl);
  await expect(other.locator("#curtain").getByText("This class has ended.")).toBeVisible();
  await other.goto(`${server.url}/console#${room.code}`);
  await expect(other.getByText("lacks the teacher's key")).toBeVisible();
  await other.goto(server.url);
  await other.getByLabel("Join with a room code").fill("xxxxxx");
  await press(other, "Join");
  await expect(other.getByText("No room has that code")).toBeVisible();
});
