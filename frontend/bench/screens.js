// Times features from a click on the console until a phone shows the result, by socket and by event
// stream, at the usual size and at ten times that. It also times a first visit, and the command line.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { DEVICES, launchOptions } from "../tests/support/browser.js";
import { BINARY, chalknet, HOST_KEY, Server } from "../tests/support/server.js";

const TRIES = 5;
const SLOW_WIFI = { offline: false, latency: 150, downloadThroughput: 200_000, uploadThroughput: 94_000 };
const EPOCH = "[data-testid=epoch]";
const PLOTTED = `${EPOCH}:not(:empty)`;

const browser = await chromium.launch(launchOptions);
const table = {};

/** Notes the median of an action's times. It may return a time of its own. */
async function measure(feature, column, action) {
  const times = [];
  for (let k = 0; k < TRIES; k++) {
    const start = performance.now();
    times.push((await action(k)) ?? performance.now() - start);
  }
  table[feature] = { ...table[feature], [column]: Math.round(times.toSorted((a, b) => a - b)[TRIES >> 1]) };
}

/** Returns the time from the start of a visit until the frame that shows an element. */
async function visit(device, url, selector, prepare) {
  const page = await browser.newPage(DEVICES[device]);
  await prepare?.(page);
  await page.addInitScript((wanted) => {
    window.shown = new Promise((resolve) => {
      const look = () => (document.querySelector(wanted) ? resolve(performance.now()) : requestAnimationFrame(look));
      look();
    });
  }, selector);
  await page.goto(url, { waitUntil: "commit" });
  return page.evaluate(() => window.shown).finally(() => page.close());
}

/** Returns the time from working a control on one page until the frame in which an element changes on another. */
async function cause(actor, control, value, watcher, effect) {
  await watcher.evaluate((selector) => {
    const read = () => document.querySelector(selector)?.textContent;
    const before = read();
    window.changed = new Promise((resolve) => {
      const look = () => (read() === before ? requestAnimationFrame(look) : setTimeout(() => resolve(Date.now())));
      look();
    });
  }, effect);
  const start = await actor.locator(control).evaluate((element, setting) => {
    const now = Date.now();
    if (setting === null) element.click();
    else Object.assign(element, { value: setting }).dispatchEvent(new Event("input", { bubbles: true }));
    return now;
  }, value);
  return (await watcher.evaluate(() => window.changed)) - start;
}

const blockSockets = (page) => page.routeWebSocket(/./, (socket) => socket.close());

async function timeRoom(server, scene, column, prepare) {
  const room = await server.room(scene);
  await measure("Join", column, () => visit("phone", room.joinUrl, PLOTTED, prepare));
  const [teacher, phone] = await Promise.all(["laptop", "phone"].map((device) => browser.newPage(DEVICES[device])));
  for (const page of [teacher, phone]) await prepare?.(page);
  await Promise.all([teacher.goto(room.teacherUrl), phone.goto(room.joinUrl)]);
  await room.send({ type: "train", epochs: 100 });
  await phone.locator(EPOCH, { hasText: "100" }).waitFor();
  const slider = "[aria-label='Rewind to epoch']";
  await measure("Rewind", column, (k) => cause(teacher, slider, 90 - 13 * k, phone, EPOCH));
  await measure("Step", column, async () => {
    await room.send({ type: "endWalk" });
    await phone.locator("#board").waitFor({ state: "hidden" });
    await phone.locator("#caption").evaluate((caption) => caption.replaceChildren());
    return cause(teacher, "#step", null, phone, "#caption");
  });
  await room.send({ type: "endWalk" });
  await room.send({ type: "ask", kind: "score" });
  await teacher.locator("#options button").first().waitFor();
  await measure("Vote", column, (k) => cause(phone, `#options button >> nth=${k % 2}`, null, teacher, "#options"));
  await Promise.all([teacher.close(), phone.close()]);
  return room;
}

async function timeCommandLine(server, scene, room, column) {
  const [sceneFile, recording] = ["scene.json", "class.jsonl"].map((name) => join(server.data, name));
  writeFileSync(sceneFile, JSON.stringify(scene));
  writeFileSync(recording, await (await fetch(room.recordingUrl)).text());
  const run = async (...args) => void (await chalknet(...args));
  await measure("chalknet train", column, () => run("train", sceneFile));
  await measure("chalknet backup", column, (k) => run("backup", join(server.data, `${k}.db`), "--data", server.data));
  await measure("chalknet replay", column, async () => {
    const player = spawn(BINARY, ["replay", recording], { stdio: ["ignore", "pipe", "ignore"] });
    await once(player.stdout, "data");
    player.kill();
  });
}

for (const scale of [1, 10]) {
  const server = await new Server().start();
  try {
    const scene = { data: { generate: { shape: "circle", count: 400 * scale } }, network: { hidden: [6, 4] } };
    const room = await timeRoom(server, scene, `×${scale}`);
    await timeRoom(server, scene, `×${scale}, events`, blockSockets);
    for (let k = 0; k < 100 * scale; k++) await server.room();
    const home = `${server.url}/#key=${encodeURIComponent(HOST_KEY)}`;
    await measure("The list", `×${scale}`, () => visit("laptop", home, "#library li"));
    await timeCommandLine(server, scene, room, `×${scale}`);

    const { joinUrl } = await server.room({ data: { generate: { shape: "xor", count: 30 * scale } } });
    await measure("Join on slow Wi-Fi", `×${scale}`, () =>
      visit("phone", joinUrl, PLOTTED, async (page) => {
        const session = await page.context().newCDPSession(page);
        await session.send("Network.enable");
        await session.send("Network.emulateNetworkConditions", SLOW_WIFI);
      }),
    );
  } finally {
    await server.remove();
  }
}
await browser.close();
console.table(table);
