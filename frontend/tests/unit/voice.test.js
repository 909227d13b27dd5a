import "../support/catalogue.js";
import assert from "node:assert/strict";
import { resolveObjectURL } from "node:buffer";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Clock } from "../../src/features/replay/clock.js";
import { Deck } from "../../src/features/replay/deck.js";
import { Player } from "../../src/features/replay/player.js";
import { Recording } from "../../src/features/replay/recording.js";
import { SegmentFiles } from "../../src/features/replay/segment-files.js";
import { Voice } from "../../src/features/replay/voice.js";

const VERSION_1 = new URL("../../../room/recording/testdata/version1.jsonl", import.meta.url);
const SNAPSHOT = JSON.parse(readFileSync(VERSION_1, "utf8").split("\n")[1]);
// A scene's notes would be left up to be read.
delete SNAPSHOT.setup.notes;
const QUESTION = { question: { id: 1, round: 1, open: true, kind: "choice", text: "Which?", options: ["A", "B"] } };
const STEP_MS = 4;

/** Each update is a room's time, or that and some fields. Every one has activity, so a silent wait lasts a second. */
function recordingOf(updates, header = {}) {
  const recording = new Recording();
  recording.add(JSON.stringify({ format: "chalknet-recording", lastSeq: updates.length, ...header }));
  updates.forEach((update, k) => {
    const [t, fields] = [update].flat();
    recording.add(JSON.stringify({ ...(k ? { removed: [] } : SNAPSHOT), ...fields, seq: k + 1, t }));
  });
  return recording;
}

/** Returns overlapping segments of 2 s, each named by its start. */
function talk(from, to) {
  const starts = Array.from({ length: (to - from) / 2000 }, (_, k) => from + 2000 * k);
  return starts.map((t) => ({ name: String(t), t, length: Math.min(2500, to - t) }));
}

/** An audio element that is slow to start, as one is with Bluetooth headphones. */
class SlowAudio extends EventTarget {
  currentTime = 0;
  playbackRate = 1;
  readyState = 0;
  duration = Infinity;
  paused = true;

  set src(address) {
    // A file's size stands for what is on it: the room's time of its first sample.
    Object.assign(this, { t: resolveObjectURL(address).size, currentTime: 0, readyState: 0, paused: true });
  }

  async play() {
    Object.assign(this, { paused: false, delay: 120 });
  }

  pause() {
    this.paused = true;
  }

  /** Returns the room's time that is heard, if any. */
  pass(ms) {
    if (this.t !== undefined && this.readyState === 0) {
      this.readyState = 4;
      this.dispatchEvent(new Event("loadedmetadata"));
    }
    this.delay -= ms;
    if (this.paused || this.delay >= 0) return [];
    this.currentTime += (ms * this.playbackRate) / 1000;
    return this.muted || this.volume < 0.001 ? [] : [this.t + 1000 * this.currentTime];
  }
}

/** Puts a recording under a clock and a voice, in simulated time. */
function listenTo(context, recording, read = async (name) => new ArrayBuffer(Number(name))) {
  context.mock.timers.enable({ apis: ["setTimeout", "Date"] });
  context.mock.method(performance, "now", () => Date.now());
  const elements = [new SlowAudio(), new SlowAudio()];
  const decks = elements.map((audio) => new Deck(audio));
  const voice = new Voice(decks, new SegmentFiles(read, () => clock.tick()));
  const player = new Player(recording, () => clock.restart());
  const page = { isHidden: false };
  const clock = new Clock(player, voice, () => page.isHidden);
  /** Returns what was heard at each step. */
  const pass = async (ms) => {
    const heard = [];
    for (let k = 0; k < ms / STEP_MS; k++) {
      heard.push(elements.flatMap((audio) => audio.pass(STEP_MS)));
      context.mock.timers.tick(STEP_MS);
      await undefined;
    }
    return heard;
  };
  return { player, voice, clock, elements, page, pass };
}

test("sound takes its real time, also before the first update and after the last, and silence and cuts do not", () => {
  const recording = recordingOf([10_000, 20_000, 600_000, 700_000]);
  assert.deepEqual(recording.times, [0, 1000, 2000, 3000]);
  const captions = [{ from: 23_000, to: 27_000, text: "Across the cut" }];
  const segments = [...talk(6000, 30_000), ...talk(698_000, 704_000), { name: "inside", t: 6100, length: 100 }];
  recording.setSound({ segments, cuts: [{ from: 24_000, to: 26_000 }], captions });
  assert.deepEqual([...recording.times, recording.duration], [4000, 14_000, 23_000, 26_000, 30_000]);
  for (const roomTime of [6000, 9999, 23_999, 26_001, 315_000, 703_000])
    assert.equal(recording.roomTimeAt(recording.timeAt(roomTime)), roomTime);
  assert.equal(recording.timeAt(25_000), 18_000);
  const { soundtrack } = recording;
  assert.deepEqual(
    [6150, 8099, 8100, 25_000, 26_000, 30_000].map((time) => soundtrack.clipAt(time)?.name),
    ["6000", "6000", "8000", undefined, "24000", undefined],
  );
  assert.deepEqual(
    [23_500, 25_000, 26_500].map((time) => soundtrack.captionAt(time)),
    ["Across the cut", "", "Across the cut"],
  );
});

test("a burst of updates neither lengthens the sound nor skips any", () => {
  const recording = recordingOf([0, ...Array(300).fill(1000), 1100, 5000]);
  recording.setSound({ segments: talk(0, 6000) });
  assert.equal(recording.duration, 6000);
  assert.equal(new Set(recording.times).size, recording.length);
  assert.ok(Math.abs(recording.roomTimeAt(recording.timeAt(1050)) - 1050) < 0.001);
});

test("a link and a resting player keep their moment when the sound arrives after the updates", () => {
  const sound = { segments: talk(0, 60_000) };
  const [linked, resting, old] = [0, 1, 2].map(() => new Player(recordingOf([2000, 4000, 60_000]), () => {}));
  linked.seekSeq(2, 31_234);
  resting.seek(1500);
  old.seekSeq(2);
  for (const player of [linked, resting, old]) player.setSound(sound);
  assert.deepEqual([linked.time, resting.time, old.time], [31_234, 32_000, 4000]);
  assert.deepEqual(
    [linked.moment, old.moment],
    [
      { seq: 2, roomTime: 31_234 },
      { seq: 2, roomTime: undefined },
    ],
  );
});

for (const speed of [0.5, 1, 2]) {
  test(`at ${speed}× segments join with no gap or repeat, though an element is slow to start`, async (context) => {
    const { player, pass } = listenTo(context, recordingOf([0, 20_000]));
    player.setSound({ segments: talk(0, 20_000) });
    player.setSpeed(speed);
    player.seek(2100);
    player.play();
    await pass(200);
    const heard = await pass(7000 / speed);
    assert.ok(heard.every(({ length }) => length === 1));
    const slips = heard.slice(1).map(([time], k) => Math.abs((time - heard[k][0]) / speed - STEP_MS));
    assert.ok(Math.max(...slips) <= 3 * STEP_MS, `a join slipped by ${Math.max(...slips)} ms`);
    assert.ok(Math.abs(heard.at(-1)[0] - player.roomTime) <= 110 * speed);
  });
}

test("the picture waits for a slow segment, but not for ever, and not at all for one that fails", async (context) => {
  const read = (name) => {
    if (name === "12000") return Promise.reject(new Error("refused"));
    return name === "2000" ? new Promise(() => {}) : Promise.resolve(new ArrayBuffer(Number(name)));
  };
  const { player, voice, pass } = listenTo(context, recordingOf([0, 20_000]), read);
  player.setSound({ segments: talk(0, 20_000) });
  player.seek(2500);
  player.play();
  await pass(3000);
  assert.deepEqual([player.time, voice.isBuffering], [2500, true]);
  await pass(4000);
  assert.deepEqual([player.time > 3000, voice.isBuffering, voice.trouble], [true, false, "unfetched"]);
  assert.equal((await pass(2000)).at(-1).length, 1);
  assert.equal(voice.trouble, undefined);
  player.seek(12_500);
  await pass(500);
  assert.deepEqual([player.time > 12_800, voice.trouble], [true, "unfetched"]);
});

test("a question or a phone call stops the sound, and a hidden page plays only what can be heard", async (context) => {
  const { player, elements, page, pass } = listenTo(context, recordingOf([0, [1000, QUESTION], 90_000]));
  player.setSound({ segments: [...talk(0, 4000), ...talk(80_000, 90_000)], cuts: [{ from: 2500, to: 3500 }] });
  player.play();
  assert.deepEqual((await pass(1500)).at(-1), []);
  assert.deepEqual([player.playing, player.time], [false, 1000]);

  page.isHidden = true;
  player.seek(0);
  player.play();
  const heard = (await pass(4000)).flat();
  assert.ok(heard.at(-1) > 80_300);
  assert.deepEqual(
    heard.filter((time) => time > 2510 && time < 3490),
    [],
  );

  for (const audio of elements) audio.pause();
  await pass(200);
  assert.equal(player.playing, false);
});

test("a live replay waits for the sound that trails its updates, until it is clear that none is coming", async (context) => {
  const recording = recordingOf([[0, { display: { voice: "on" } }], 5000, 9000], { live: true });
  const { player, clock, pass } = listenTo(context, recording);
  player.setSound({ segments: [{ name: "0", t: 0, length: 2500 }] });
  player.play();
  await pass(6000);
  assert.deepEqual([player.roomTime, clock.awaitsLiveVoice], [2500, true]);
  player.setSound({ segments: talk(0, 4000) });
  assert.ok(Math.abs((await pass(1000)).flat()[0] - 2500) < 10);
  await pass(24_000);
  assert.deepEqual([player.roomTime, clock.awaitsLiveVoice], [9000, false]);
});
