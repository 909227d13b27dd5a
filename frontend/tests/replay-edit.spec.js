import { readFile } from "node:fs/promises";
import { expect, press, test } from "./support/fixtures.js";
import { HOST_KEY } from "./support/server.js";

/** Uploads a class that shows the wrong data from 0.7 s to 1.3 s, and ends at 2 s. */
async function uploadClass(server) {
  const room = await server.room("xor");
  await room.send({ type: "load", scene: { title: "Wages", data: { points: [[0.5, 0.5, 1]] } } });
  await room.send({ type: "load", scene: "circle" });
  await room.send({ type: "end" });
  const [header, ...updates] = await room.recording();
  const timed = updates.map((line, k) => JSON.stringify({ ...JSON.parse(line), t: [0, 700, 1300, 2000][k] }));
  const request = {
    method: "POST",
    headers: { Authorization: `Bearer ${HOST_KEY}` },
    body: [header, ...timed].join("\n"),
  };
  return (await fetch(`${server.url}/api/recordings`, request)).json();
}

/** Runs in a page: gives an upload 2 s of sound, with a note for each part of that class. */
async function addSound([id, key]) {
  const context = new AudioContext();
  const [tone, output] = [context.createOscillator(), context.createMediaStreamDestination()];
  await context.resume();
  const [recorder, start] = [new MediaRecorder(output.stream), context.currentTime];
  tone.frequency
    .setValueAtTime(400, start)
    .setValueAtTime(800, start + 0.8)
    .setValueAtTime(1200, start + 1.2);
  tone.connect(output);
  recorder.start();
  tone.start(start);
  tone.stop(start + 2);
  tone.onended = () => recorder.stop();
  const { data } = await new Promise((resolve) => (recorder.ondataavailable = resolve));
  await fetch(`api/library/${id}/sound?t=0&length=2000`, {
    method: "PUT",
    headers: { Authorization: `Bearer ${key}` },
    body: data,
  });
}

/** Returns the note in each 50 ms of a WAV file, to the nearest 400 Hz. */
function notesIn(file) {
  const samples = new Int16Array(Uint8Array.from(file.subarray(44)).buffer);
  return Array.from({ length: samples.length / 800 }, (_, k) => {
    const part = samples.subarray(800 * k, 800 * k + 800);
    const rises = part.filter((sample, at) => part[at - 1] < 3000 && sample >= 3000).length;
    return 400 * Math.round((20 * rises) / 400);
  });
}

test("a teacher cuts a mistake out of a withdrawn replay, and its sound and captions stay in step", async ({
  server,
  open,
}) => {
  const { id } = await uploadClass(server);
  await server.request("PATCH", `library/${id}`, HOST_KEY, { link: "withdraw" });
  const page = await open("laptop", `${server.url}/#key=${encodeURIComponent(HOST_KEY)}`, {
    beforeLoad: (opened) => opened.clock.install(),
  });
  await page.locator("#library summary").first().click();
  await page.evaluate(addSound, [id, HOST_KEY]);
  await page.getByRole("link", { name: "Edit the replay" }).first().click();
  const attach = (text) =>
    page.locator("#caption-file").setInputFiles({ name: "a.srt", mimeType: "", buffer: Buffer.from(text) });
  const download = async (name) =>
    readFile(await (await Promise.all([page.waitForEvent("download"), press(page, name)]))[0].path());

  await press(page, "Sound, captions");
  await attach("1\n00:00:00,100 --> soon\nHello");
  await expect(page.locator("#sound-status")).toContainText("Line 2");
  await attach("1\n00:00:00,800 --> 00:00:01,200\nTheir wages\n\n2\n00:00:01,500 --> 00:00:01,900\n<i>A circle</i>");
  await expect(page.locator("#toast")).toHaveText("2 captions have been attached.");

  await page.getByLabel("From", { exact: true }).fill("0.6");
  await page.getByLabel("To", { exact: true }).fill("0:01");
  await press(page, "Cut…");
  await expect(page.locator("#cut-title")).toContainText("from 0:00.6 to 0:01.0");
  await expect(page.locator("#still-shown")).toContainText("came up during this stretch");
  await expect(page.frameLocator("#after-cut iframe").locator("#title")).toHaveText("Wages");
  await press(page, "Cancel");
  await page.getByLabel("To", { exact: true }).fill("1,4");
  await press(page, "Cut…");
  // With no room for the edges it asks first, and a slow cut is not overtaken by the player's own reload.
  const error = { code: "full", message: "Full" };
  await page.route("**/sound?*", (route) => route.fulfill({ status: 409, json: { error } }), { times: 1 });
  await press(page, "Cut it for good");
  await expect(page.getByRole("button", { name: "Cut it anyway" })).toBeVisible();
  await page.keyboard.press("Escape");
  await page.route("**/cuts", async (route) => {
    const response = await route.fetch();
    await Promise.all([page.waitForResponse("**/recording/sound"), page.clock.fastForward(20_000)]);
    await expect(page.locator("#legend-cuts")).not.toHaveAttribute("hidden");
    await route.fulfill({ response });
  });
  await press(page, "Cut…");
  await press(page, "Cut it for good");
  await expect(page.locator("#toast")).toHaveText("The stretch of 0:00.8 has been cut.");

  await press(page, "Sound, captions");
  expect(String(await download("Download"))).toBe("WEBVTT\n\n00:00:00.700 --> 00:00:01.100\nA circle\n");
  const notes = notesIn(await download("Download the sound"));
  expect([notes.length, notes[4], notes[10], notes[16], notes[21]]).toEqual([24, 400, 400, 1200, 1200]);
  expect(notes.filter((note) => note === 800).length, "only a mix of the other two can pass for it").toBeLessThan(3);

  const { recordingUrl } = await server.request("PATCH", `library/${id}`, HOST_KEY, { link: "renew" });
  for (const form of ["", "?after=0", "/html", "/sound"])
    expect(await (await fetch(recordingUrl + form)).text()).not.toMatch(/Wages|Their wages/);
  const segment = `${recordingUrl}/sound/${(await (await fetch(`${recordingUrl}/sound`)).json()).segments[0].name}`;
  const { status, headers } = await fetch(segment, { headers: { Range: "bytes=0-3" } });
  expect([status, headers.get("content-type"), headers.get("x-content-type-options")]).toEqual([
    206,
    "audio/webm",
    "nosniff",
  ]);
  await press(page, "Delete all the sound");
  await press(page, "Delete it for good");
  await expect(page.locator("#toast")).toHaveText("The sound has been deleted.");
  expect((await fetch(segment)).status).toBe(404);
});
