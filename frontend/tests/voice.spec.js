import { PLAIN_HOST } from "./support/browser.js";
import { expect, press, test } from "./support/fixtures.js";
import { onEachBeep, storedSound, withFakeMicrophone } from "./support/microphone.js";

test.use({ launchOptions: withFakeMicrophone() });

test("the voice is stored in step with the updates, through lost uploads, a reload, a mute and the end", async ({
  server,
  open,
}) => {
  const room = await server.room("xor");
  const roomTime = async () => (await server.request("GET", `rooms/${room.code}/time`, room.teacherToken)).now;
  let beepsHeard = 0;
  const mark = () => room.send({ type: "bookmark" }).then(() => beepsHeard++, String);
  const teacher = await open("laptop", room.teacherUrl, { beforeLoad: (page) => onEachBeep(page, mark) });
  await teacher.route("**/sound?*", (route) => route.abort());
  const firstSegment = teacher.waitForEvent("requestfailed", (request) => request.method() === "PUT");
  await press(teacher, "Record");
  await expect(teacher.locator("#voice")).toHaveText("Recording");
  const began = await roomTime();

  // While the first segment fills, a phone sees the sign, and a console on plain HTTP is told what to do.
  const sign = (await open("phone", room.joinUrl)).locator("#voice-sign");
  await expect(sign).toHaveText("Recording the teacher’s voice");
  const other = await open("laptop", room.teacherUrl.replace("127.0.0.1", PLAIN_HOST));
  await press(other, "Record");
  await expect(other.locator("#voice-notice")).toContainText("Open the console at http://localhost:");
  const [copy] = await Promise.all([
    teacher.waitForEvent("popup"),
    teacher.evaluate(() => void window.open(location.href)),
  ]);
  const notesIn = (page) =>
    page.evaluate(() => Object.keys(sessionStorage).filter((key) => key.includes("voice.")).length);
  await expect(copy.locator("#voice-sign")).toHaveText("Recording the teacher’s voice");
  await expect.poll(() => notesIn(copy), "a copy of the tab leaves the recording alone").toBe(0);
  expect(await notesIn(teacher)).toBe(1);
  await copy.close();
  await press(teacher, "Recording");
  await expect
    .poll(() => teacher.locator("#voice-level").evaluate(({ value }) => value), { intervals: [20] })
    .toBeGreaterThan(0.5);
  await firstSegment;
  await expect(teacher.locator("#voice-status")).toContainText("seconds of sound are waiting");

  await teacher.keyboard.press("u");
  const muted = await roomTime();
  await expect(sign).toHaveText("The teacher’s microphone is muted");
  teacher.once("dialog", (dialog) => dialog.accept());
  await teacher.reload();
  await teacher.unrouteAll();
  await expect(teacher.locator("#voice")).toHaveText("Muted");
  const [unmuted, heardBefore] = [await roomTime(), beepsHeard];
  await teacher.keyboard.press("u");
  // One beep may come at once, and a segment as short as that would be dropped.
  await expect.poll(() => beepsHeard, { intervals: [50] }).toBeGreaterThan(heardBefore + 2);
  const ended = await roomTime();
  await room.send({ type: "end" });
  await expect(sign).toBeEmpty();

  const stored = () => storedSound(teacher, room.recordingUrl);
  const endOf = ({ t, duration }) => t + duration;
  await expect
    .poll(async () => Math.max(...(await stored()).map(endOf)), { intervals: [100] })
    .toBeGreaterThan(ended - 200);
  const segments = await stored();
  const [before, after] = [segments.filter(({ t }) => t < muted), segments.filter(({ t }) => t >= muted)];
  expect(before[0].t).toBeLessThan(began + 200);
  expect(before[0].length, "what a crash could lose").toBeLessThan(15_000);
  expect(before[1].t, "neighbours overlap").toBeLessThan(endOf(before[0]));
  expect(endOf(before.at(-1)), "nothing muted is stored").toBeLessThan(muted + 200);
  expect(after[0].t).toBeGreaterThan(unmuted - 200);
  expect((8 * before[0].size) / before[0].duration, "kbit/s").toBeLessThan(18);

  const marks = (await room.recording()).map((line) => JSON.parse(line)).filter(({ bookmarks }) => bookmarks);
  const errors = segments
    .flatMap(({ beeps }) => beeps)
    .map((beep) => Math.min(...marks.map(({ t }) => Math.abs(t - beep))));
  expect(errors.length).toBeGreaterThan(8);
  // A busy machine makes some bookmarks late, but sound that is out of step would miss nearly all of them.
  expect(errors.filter((error) => error < 100).length, `ms from beeps to bookmarks: ${errors}`).toBeGreaterThan(
    errors.length / 3,
  );
});
