import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:https";
import { PLAIN_HOST } from "./support/browser.js";
import { expect, expectPoints, hasMarker, press, readouts, swipe, tap, test } from "./support/fixtures.js";
import { NGINX, nginx, relayTo, selfSigned, through } from "./support/proxies.js";
import { HOST_KEY } from "./support/server.js";

async function metrics(server) {
  return (await fetch(`${server.url}/metrics`, { headers: { Authorization: `Bearer ${HOST_KEY}` } })).text();
}

for (const [transport, edit] of [
  ["socket", undefined],
  ["events", (block) => block.replace(/.*Upgrade.*/, "")],
]) {
  test(`a class runs and replays behind nginx on a sub-path, by ${transport}`, async ({ server, open }) => {
    test.skip(!NGINX, "nginx is not on the PATH");
    const proxy = await nginx(server.address, edit);
    try {
      const publicUrl = `http://${PLAIN_HOST}:${proxy.port}/chalknet`;
      await server.kill();
      await server.start("--public-url", publicUrl, "--trusted-proxy", "127.0.0.1");
      const room = await server.room("xor");
      expect(room.joinUrl).toContain(`${publicUrl}/join`);
      const [teacher, phone] = await Promise.all([open("laptop", room.teacherUrl), open("phone", room.joinUrl)]);
      await tap(phone, 0, 0.9);
      await expect(teacher.getByTestId("correct")).toHaveText(/ \/ 25$/);
      await press(teacher, "Train");
      for (const page of [teacher, phone]) await expect(page.getByTestId("epoch")).toHaveText("200");
      await expect.poll(() => readouts(phone)).toEqual(await readouts(teacher));
      expect(await metrics(server)).toContain(`chalknet_screens{transport="${transport}"} 2`);

      const viewer = await open("laptop", room.replayUrl);
      await expect(viewer.getByTestId("correct")).toHaveText(/ \/ 2[45]$/);
    } finally {
      await proxy.close();
    }
  });
}

test("a network that swallows the WebSocket handshake still lets a phone in", async ({ server, open }) => {
  using network = await relayTo(server, { swallows: (request) => /^upgrade: websocket/im.test(request) });
  const room = await server.room("xor");
  const phone = await open("phone", through(network, room.joinUrl));
  await tap(phone, 0, 0.9);
  await expect.poll(async () => (await room.state()).total).toBe(25);
  await room.send({ type: "step" });
  await room.send({ type: "endWalk" });
  await expect(phone.getByTestId("epoch")).toHaveText("1");
  expect(await metrics(server)).toContain('chalknet_screens{transport="events"} 1');
});

test("a phone whose socket died unnoticed catches up on waking, or on a tap", async ({ server, open }) => {
  using network = await relayTo(server);
  const room = await server.room("xor");
  const phone = await open("phone", through(network, room.joinUrl));
  await expect(phone.getByTestId("epoch")).toHaveText("0");
  network.loseConnections();
  await room.send({ type: "train", epochs: 3 });
  await phone.evaluate(() => {
    const now = Date.now;
    Date.now = () => now() + 60_000;
    document.dispatchEvent(new Event("visibilitychange"));
  });
  await expect(phone.getByTestId("epoch")).toHaveText("3");

  network.loseConnections();
  await tap(phone, 0, 0.9);
  await expect.poll(async () => (await room.state()).total).toBe(25);
});

test("edits made offline outlive a reload and a new code, and each counts once", async ({ server, open }) => {
  const room = await server.room();
  const phone = await open("phone", room.joinUrl);
  await tap(phone, -0.8, -0.8);
  await expect.poll(async () => (await room.state()).total).toBe(1);
  await server.kill();
  await expect(phone.locator("#banner")).toContainText("Offline");
  await tap(phone, 0, 0.8);
  await press(phone, "Erase");
  await tap(phone, 0, 0.8);
  await press(phone, "Blue");
  await tap(phone, 0.4, 0.4);
  await tap(phone, -0.4, 0.4);
  await swipe(phone, [-0.8, -0.8], [0.8, -0.8]);
  await press(phone, "Make orange");
  await expect.poll(() => hasMarker(phone, 0.8, -0.8)).toBe(true);
  await phone.goto("about:blank");
  await server.start();
  await phone.goto((await server.request("POST", `rooms/${room.code}/code`, room.teacherToken)).joinUrl);
  const wanted = [
    [0.8, -0.8, 0],
    [0.4, 0.4, 1],
    [-0.4, 0.4, 1],
  ];
  await expectPoints(room, wanted);
  await phone.reload();
  await expect(phone.locator("#hint")).toContainText("2 left");
  await expectPoints(room, wanted);
});

test("a replay whose first request fails tries again", async ({ server, open }) => {
  const room = await server.room("xor");
  const viewer = await open("phone", room.replayUrl, {
    beforeLoad: (page) => page.route("**/api/recordings/*", (route) => route.abort(), { times: 1 }),
  });
  await expect(viewer.getByTestId("correct")).toHaveText("12 / 24");
});

test("a replay in the documented frame, on another HTTPS site, shows its question above the bar", async ({
  server,
  open,
}) => {
  const room = await server.room("xor");
  await room.send({ type: "ask", kind: "choice", text: "Which?", options: ["One", "Two", "Three", "Four"], answer: 1 });
  await room.send({ type: "showAnswer" });
  const certificate = selfSigned();
  using secure = await relayTo(server, { certificate });
  const link = room.replayUrl.replace(server.url, `https://${PLAIN_HOST}:${secure.port}`);
  const [, snippet] = readFileSync(new URL("../../docs/recordings.md", import.meta.url), "utf8").match(
    /```html\n(.*?)```/s,
  );
  const answer = (_, response) =>
    response
      .setHeader("Content-Type", "text/html")
      .setHeader("Connection", "close")
      .end(snippet.replace("REPLAY-LINK", link));
  await using course = createServer(certificate, answer).listen(0, "127.0.0.1");
  await once(course, "listening");
  const page = await open("laptop", `https://127.0.0.1:${course.address().port}`, { ignoreHTTPSErrors: true });
  const replay = page.frameLocator("iframe");
  await expect(replay.getByTestId("epoch")).toHaveText("0");
  for (const state of ["Choose, and then press Play to see.", "0 votes"]) {
    await press(replay, "Play");
    await expect(replay.locator("#question-state")).toHaveText(state);
    const [card, bar] = await Promise.all(["#question", "#player"].map((part) => replay.locator(part).boundingBox()));
    expect(card.y + card.height).toBeLessThanOrEqual(bar.y);
  }
  await press(replay, "Try it from here");
  await press(replay, "Step");
  await expect(replay.locator("#page-count")).toHaveText("1 of 13");
  course.closeAllConnections();
});
