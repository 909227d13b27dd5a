// Times features from an action until the frame that shows it in Chromium, at the usual size and at ten times that.
// It also times a first visit, and the command line. Arguments choose among the groups.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as wait } from "node:timers/promises";
import { chromium } from "@playwright/test";
import { launchOptions } from "../tests/support/browser.js";
import { BINARY, chalknet } from "../tests/support/server.js";
import { frameGaps } from "./spread.js";
import { seat } from "./students.js";
import { median, timeGroups } from "./timings.js";
import { HOME, open, untilChanged, visit, work } from "./watching.js";

const SLOW_WIFI = { offline: false, latency: 150, downloadThroughput: 200_000, uploadThroughput: 94_000 };
const EPOCH = "[data-testid=epoch]";
const PLOTTED = `${EPOCH}:not(:empty)`;

await using browser = await chromium.launch(launchOptions);

const sceneOf = (scale) => ({
  data: { generate: { shape: "circle", count: 400 * scale } },
  network: { hidden: [6, 4] },
});
const anywhere = () => 2 * Math.random() - 1;

/** The usual size is 400 points. */
async function bySocket(server, scale, measure, prepare) {
  const room = await server.room(sceneOf(scale));
  await measure("Join", () => visit(browser, "phone", room.joinUrl, PLOTTED, prepare));
  await using teacher = await open(browser, "laptop", room.teacherUrl, prepare);
  await using phone = await open(browser, "phone", room.joinUrl, prepare);
  const cause = (actor, control, value, watcher, effect) =>
    untilChanged(watcher, effect, () => work(actor, control, value));
  await room.send({ type: "train", epochs: 100 });
  await phone.locator(EPOCH, { hasText: "100" }).waitFor();
  await measure("Rewind", (k) => cause(teacher, "[aria-label='Rewind to epoch']", 90 - 13 * k, phone, EPOCH));
  const endWalk = async () => {
    await room.send({ type: "endWalk" });
    await phone.locator("#board").waitFor({ state: "hidden" });
  };
  await measure("Step", () => cause(teacher, "#step", undefined, phone, "#caption"), endWalk);
  await endWalk();
  await room.send({ type: "ask", kind: "score" });
  await teacher.locator("#options button").first().waitFor();
  await measure(
    "Vote",
    (k) => cause(phone, `#options button >> nth=${k % 2}`, undefined, teacher, "#options"),
    () => wait(400),
  );
}

function byEvents(server, scale, measure) {
  const blockSockets = (page) => page.routeWebSocket(/./, (socket) => socket.close());
  return bySocket(server, scale, (feature, ...rest) => measure(`${feature}, by event stream`, ...rest), blockSockets);
}

/** The usual size is 30 points, and 100 recordings. */
async function arriving(server, scale, measure) {
  const { joinUrl } = await server.room({ data: { generate: { shape: "xor", count: 30 * scale } } });
  await measure("Join on slow Wi-Fi", () =>
    visit(browser, "phone", joinUrl, PLOTTED, async (page) => {
      const session = await page.context().newCDPSession(page);
      await session.send("Network.enable");
      await session.send("Network.emulateNetworkConditions", SLOW_WIFI);
    }),
  );
  for (let k = 0; k < 100 * scale; k++) await server.room();
  await measure("The list of recordings", () => visit(browser, "laptop", server.url + HOME, "#library li"));
}

/** The usual size is 400 points. Each is timed from the teacher's command until a phone shows it. */
async function views(server, scale, measure) {
  const room = await server.room(sceneOf(scale));
  await using phone = await open(browser, "phone", room.joinUrl);
  const shows = (effect, command) => untilChanged(phone, effect, () => room.send(command));
  for (const rate of [0.1, 0.3, 1, 3]) {
    for (const command of [{ type: "configure", rate }, { type: "reset" }, { type: "train", epochs: 20 }])
      await room.send(command);
    await phone.locator(EPOCH, { hasText: "20" }).waitFor();
    await room.send({ type: "pinRun" });
  }
  for (const [view, effect] of Object.entries({
    surface: "#surface .levels:not(:has(:empty))",
    evaluation: "#evaluation .cell b:not(:empty)",
    gradients: "#gradients .bar",
    compare: "#compare .run-title",
  })) {
    await measure(
      `Show the view: ${view}`,
      () => shows(effect, { type: "focus", view }),
      async (k) => {
        await room.send({ type: "focus", view: "network" });
        await room.send({ type: "reseed", seed: k + 2 });
        await phone.locator(`#${view}`).waitFor({ state: "hidden" });
      },
    );
  }
  await room.send({ type: "focus", view: "evaluation" });
  await measure("Move the threshold", (k) =>
    shows("[data-testid=threshold]", { type: "configure", threshold: (k + 1) / 20 }),
  );
  await room.send({ type: "focus", view: "network" });

  const score = "[data-testid=cost]";
  const curve = {
    data: { generate: { shape: "wave", count: 400 * scale } },
    network: { features: ["x1"], output: "linear" },
  };
  await shows(score, { type: "load", scene: curve });
  await measure("Draw a curve afresh", (k) => shows(score, { type: "reseed", seed: k + 2 }));
  await room.send({ type: "load", scene: sceneOf(scale) });
  await measure("Undo or Redo a change of scene", (k) => shows(score, { type: k % 2 ? "redo" : "undo" }));
}

/** The usual size is 200 strokes, which are scribbled in rows as handwriting is. */
async function pen(server, scale, measure) {
  const room = await server.room("xor");
  const write = (line) => {
    const corner = [35 * (line % 54), 50 * Math.floor(line / 54)];
    const points = Array.from({ length: 20 }, (_, k) => Math.round(corner[k % 2] + 45 * Math.random()));
    return room.send({ type: "draw", on: "plot", line, points });
  };
  let line = 0;
  while (line < 200 * scale - 20) await write(line++);
  for (const [device, url] of Object.entries({ phone: room.joinUrl, projector: room.projectorUrl })) {
    await using page = await open(browser, device, url);
    await page.locator("#plot .ink").waitFor();
    await measure(`One more stroke, on the ${device}`, () => untilChanged(page, "#plot .ink", () => write(line++)));
  }
}

/** The usual size is 100 students. Each is timed until the console or the projector shows it. */
async function theClass(server, scale, measure) {
  const room = await server.room({
    data: { generate: { shape: "moons", count: 100 } },
    show: { surface: { x: [-1, 1], y: [-1, 1] } },
  });
  const students = await seat(server, room, 100 * scale);
  const everyone = (commandFor) => Promise.all(students.map(({ send }) => send(commandFor())));
  const teacher = await open(browser, "laptop", room.teacherUrl);
  await measure("Open the list of students", async () => {
    const time = await untilChanged(teacher, "#waves li", () => work(teacher, "#open-students"));
    await teacher.keyboard.press("Escape");
    return time;
  });
  await teacher.close();

  await using projector = await open(browser, "oldProjector", room.projectorUrl);
  const shows = (effect, command) => untilChanged(projector, effect, () => room.send(command));
  let question = 0;
  for (const [kind, effect, answer] of [
    ["number", "#histogram .histogram", () => ({ value: anywhere() + anywhere() })],
    ["spot", "#cloud .cloud", () => ({ spot: [anywhere(), anywhere()] })],
  ]) {
    await measure(
      `Reveal the answers: ${kind}`,
      () => shows(effect, { type: "reveal" }),
      async () => {
        await room.send({ type: "ask", kind, text: "Where?" });
        question++;
        await everyone(() => ({ type: "vote", question, ...answer() }));
      },
    );
  }
  await room.send({ type: "dismiss" });

  await room.send({ type: "setRules", mode: "contribute", task: "balls" });
  await everyone(() => ({ type: "dropBall", x: anywhere(), y: anywhere() }));
  await room.send({ type: "train", epochs: 20 });
  await measure("The time between frames while the balls roll", async () =>
    median(await projector.evaluate(frameGaps, 0.3)),
  );

  await room.send({ type: "setRules", mode: "explore", task: "points" });
  await everyone(() => ({ type: "configure", rate: 2 ** (3 * anywhere()), own: true }));
  await everyone(() => ({ type: "train", epochs: 2, own: true }));
  await room.send({ type: "show", against: "rate" });
  await measure(
    "Plot the students' results",
    () => shows("#experiment .dot", { type: "show", spread: true }),
    async () => {
      await room.send({ type: "show", spread: false });
      await projector.locator("#experiment").waitFor({ state: "hidden" });
    },
  );
}

/** The usual size is 400 points, and 100 recordings. */
async function commandLine(server, scale, measure) {
  const room = await server.room(sceneOf(scale));
  await room.send({ type: "step" });
  for (let k = 0; k < 100 * scale; k++) await server.room();
  const [sceneFile, recording] = ["scene.json", "class.jsonl"].map((name) => join(server.data, name));
  writeFileSync(sceneFile, JSON.stringify(sceneOf(scale)));
  writeFileSync(recording, await (await fetch(room.recordingUrl)).text());
  await measure("chalknet train", () => chalknet("train", sceneFile));
  await measure("chalknet backup", (k) => chalknet("backup", join(server.data, `${k}.db`), "--data", server.data));
  await measure("chalknet replay", async () => {
    const player = spawn(BINARY, ["replay", recording], { stdio: ["ignore", "pipe", "ignore"] });
    await once(player.stdout, "data");
    player.kill();
  });
}

await timeGroups([bySocket, byEvents, arriving, views, pen, theClass, commandLine]);
