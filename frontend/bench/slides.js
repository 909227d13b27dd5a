// Times a lesson's way to the hall, from its PDF or the editor to a phone, at 30 scenes and at the limit of 300.
// Arguments choose among the groups.
import { mkdtempDisposableSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as wait } from "node:timers/promises";
import { chromium } from "@playwright/test";
import { launchOptions } from "../tests/support/browser.js";
import { HOST_KEY, Server } from "../tests/support/server.js";
import { spread } from "./spread.js";
import { timeGroups } from "./timings.js";
import { HOME, open, untilChanged, visit, work } from "./watching.js";

const [SCENES, PHONES] = [30, 300];

await using browser = await chromium.launch(launchOptions);

/** Each page has a heading, a list and a chart, and every fifth a noisy picture that stands for a photograph. */
async function printDeck(pages) {
  await using page = await browser.newPage();
  const noise = `<filter id="f"><feTurbulence baseFrequency="0.03" numOctaves="4"/></filter><rect width="500" height="400" filter="url(#f)"/>`;
  await page.setContent(`<svg width="500" height="400">${noise}</svg>`);
  const photo = `<image href="data:image/jpeg;base64,${(await page.locator("svg").screenshot({ type: "jpeg" })).toString("base64")}"/>`;
  const slide = (k) => {
    const curve = Array.from({ length: 50 }, (_, x) => `${10 * x},${200 + 150 * Math.sin((x * k) / 40)}`);
    return `<section><h1>Step ${k} downhill</h1><ul>${`<li>The cost falls by ${k} parts in a hundred</li>`.repeat(4)}</ul>
      <svg width="500" height="400">${k % 5 === 0 ? photo : ""}<polyline points="${curve.join(" ")}" fill="none" stroke="teal" stroke-width="4"/></svg></section>`;
  };
  await page.setContent(`<style>body { margin: 0; font: 28px sans-serif } section { height: 720px; break-after: page } ul { float: left }
    h1 { margin: 0; padding: 30px; background: linear-gradient(90deg, navy, teal); color: white }</style>
    ${Array.from({ length: pages }, (_, k) => slide(k + 1)).join("")}`);
  return await page.pdf({ width: 1280, height: 720, printBackground: true, pageRanges: `1-${pages}` });
}

async function upload(server, path, body) {
  const headers = { Authorization: `Bearer ${HOST_KEY}` };
  const answer = await (await fetch(`${server.url}/api/${path}`, { method: "POST", headers, body })).json();
  if (answer.error) throw new Error(answer.error.message);
  return answer;
}

/** Returns how long a room took to answer each command, until the work ended. */
async function answersDuring(room, work) {
  const times = [];
  let isDone = false;
  const end = work.finally(() => (isDone = true));
  while (!isDone) {
    const start = performance.now();
    await room.send({ type: "configure", rate: 1 });
    times.push(performance.now() - start);
    await wait(20);
  }
  await end;
  return times;
}

/** The usual size is one page, so that compiling PDFium into an empty cache is nearly all the work. */
async function firstPdf(_, scale, measure) {
  const pdf = await printDeck(scale);
  await measure("The first PDF ever", async () => {
    using cache = mkdtempDisposableSync(join(tmpdir(), "chalknet-"));
    const usual = { ...process.env };
    process.env.XDG_CACHE_HOME = cache.path;
    await using server = await new Server().start();
    process.env = usual;
    const start = performance.now();
    await upload(server, "lessons", pdf);
    return performance.now() - start;
  });
}

async function pdf(server, scale, measure) {
  const [file, live, busy] = [await printDeck(SCENES * scale), await server.room("xor"), []];
  await live.send({ type: "play" });
  const quiet = await answersDuring(live, wait(2000));
  let id;
  const convert = async () => ({ id } = await upload(server, "lessons", file));
  const forget = () => id && server.request("DELETE", `lessons/${id}`, HOST_KEY);
  await measure("Convert a PDF", async () => void busy.push(...(await answersDuring(live, convert()))), forget);
  console.log(`A live room's answers, before: ${spread(quiet)}; during ${SCENES * scale} pages: ${spread(busy)}`);
  await live.send({ type: "pause" });

  const room = await server.room(undefined, id);
  await using phone = await open(browser, "phone", room.joinUrl);
  await measure(
    "From Next until a phone has the page",
    () => untilChanged(phone, "#slide img", () => room.send({ type: "next" })),
    () => wait(400),
  );
  const address = await phone.locator("#slide img").evaluate(({ src }) => src);
  await measure(`That page to ${PHONES} more phones`, () =>
    Promise.all(Array.from({ length: PHONES }, async () => (await fetch(address)).bytes())),
  );
}

/** Returns a lesson that repeats the built-in course's scenes, with their slides, notes, labs and questions. */
async function lessonOf(server, count) {
  const all = [];
  for (const { id } of (await server.request("GET", "scenes", "")).lessons)
    all.push(...(await server.request("GET", `lessons/${id}/draft`, HOST_KEY)).lesson.scenes);
  // It ends on slides that each have notes, so that a change among them always shows.
  const ending = all.filter(({ slide, speaker, scene }) => slide?.includes("$") && speaker && !scene).slice(0, 9);
  const scenes = [
    ...Array.from({ length: count - 10 }, (_, k) => all[k % all.length]),
    ...ending.map(({ slide, speaker }) => ({ slide, speaker })),
    { slide: "# The end" },
  ];
  return { version: 2, scenes: scenes.map((scene, k) => ({ ...scene, id: `${k}` })) };
}

async function editor(server, scale, measure) {
  const count = SCENES * scale;
  const { id } = await server.request("POST", "lessons", HOST_KEY, await lessonOf(server, count));
  const url = `${server.url}/editor#${id}`;
  const unlock = async (page) => {
    await page.goto(server.url + HOME);
    await page.locator("#lessons .card").first().waitFor();
  };
  await measure("Open the editor", () => visit(browser, "laptop", url, "#scene-list .scene-thumbnail", unlock));

  await using page = await open(browser, "laptop", url, unlock);
  const choose = (number) => work(page, `#scene-list li:nth-child(${number}) button`);
  await page.locator("#preview-screen[aria-busy=false]").waitFor();
  const preview = await (await page.locator("#preview-screen iframe").elementHandle()).contentFrame();
  await measure(
    "Choose a scene, until its preview",
    (k) => untilChanged(preview, "#slide", () => choose(count - 1 - k)),
    () => wait(300),
  );
  await choose(count);
  const type = (k) => work(page, "[name=slide]", `# The end ${Math.random()} $x^${k}$`);
  await measure(
    "Type a key",
    (k) => untilChanged(page, "#scene-list li:last-child", () => type(k)),
    () => wait(100),
  );
  await measure(
    "Type, until the preview follows a pause of 350 ms",
    (k) => untilChanged(preview, "#slide", () => type(k)),
    () => wait(700),
  );

  const room = await server.room(undefined, id);
  await room.send({ type: "goToScene", scene: count });
  await using projector = await open(browser, "oldProjector", room.projectorUrl);
  await measure(
    "Type, until a live projector follows",
    (k) => untilChanged(projector, "#slide", () => type(k)),
    () => wait(300),
  );
}

async function presenting(server, scale, measure) {
  const { id } = await server.request("POST", "lessons", HOST_KEY, await lessonOf(server, SCENES * scale));
  const room = await server.room(undefined, id);
  await room.send({ type: "goToScene", scene: 1 });
  await measure("Open the presenter's view", () =>
    visit(browser, "laptop", room.teacherUrl, "#upcoming .scene-thumbnail"),
  );
  for (const [device, url, effect] of [
    ["laptop", room.teacherUrl, "#speaker-notes"],
    ["projector", room.projectorUrl, "#slide"],
    ["phone", room.joinUrl, "#slide"],
  ]) {
    await using page = await open(browser, device, url);
    const go = (k) => room.send({ type: "goToScene", scene: SCENES * scale - 8 + k });
    await measure(
      `Change the scene, until the ${device} shows it`,
      (k) => untilChanged(page, effect, () => go(k)),
      () => wait(300),
    );
  }
  for (let k = 0; k < 6 * scale; k++) await server.request("POST", `lessons/${id}/copies`, HOST_KEY, { title: `${k}` });
  await measure("The home page's cards, of 6 or 60 such lessons", () =>
    visit(browser, "laptop", server.url + HOME, ".card .cover > *"),
  );
}

await timeGroups([firstPdf, pdf, editor, presenting]);
