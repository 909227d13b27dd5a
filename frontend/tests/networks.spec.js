import { PLAIN_HOST } from "./support/browser.js";
import { expect, hasMarker, press, readouts, tap, test } from "./support/fixtures.js";
import { NGINX, nginx, relay } from "./support/proxies.js";
import { HOST_KEY } from "./support/server.js";

const relayTo = (server, options) => relay({ host: "127.0.0.1", port: new URL(server.url).port }, options);
const through = ({ port }, link) => link.replace(/127\.0\.0\.1:\d+/, `127.0.0.1:${port}`);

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
  const network = await relayTo(server, { swallows: (request) => /^upgrade: websocket/im.test(request) });
  try {
    const room = await server.room("xor");
    const phone = await open("phone", through(network, room.joinUrl));
    await tap(phone, 0, 0.9);
    await expect.poll(async () => (await room.state()).total).toBe(25);
    await room.send({ type: "step" });
    await room.send({ type: "endWalk" });
    await expect(phone.getByTestId("epoch")).toHaveText("1");
    expect(await metrics(server)).toContain('chalknet_screens{transport="events"} 1');
  } finally {
    network.close();
  }
});

test("a phone whose socket died unnoticed catches up on waking, or on a tap", async ({ server, open }) => {
  const network = await relayTo(server);
  try {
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
  } finally {
    network.close();
  }
});

test("a tap made offline outlives a reload, and counts once", async ({ server, open }) => {
  const room = await server.room("xor");
  const phone = await open("phone", room.joinUrl);
  await expect(phone.getByTestId("epoch")).toHaveText("0");
  await server.kill();
  await expect(phone.locator("#banner")).toContainText("Offline");
  await tap(phone, 0, 0.9);
  await expect.poll(() => hasMarker(phone, 0, 0.9)).toBe(true);
  const address = phone.url();
  await phone.goto("about:blank");
  await server.start();
  await phone.goto(address);
  await expect(phone.getByTestId("correct")).toHaveText(/ \/ 25$/);
  await phone.reload();
  await expect(phone.locator("#hint")).toContainText("4 left");
});

test("the teacher clears a flood of joins with one button", async ({ server, open }) => {
  const room = await server.room("xor");
  const [teacher, phone] = await Promise.all([open("laptop", room.teacherUrl), open("phone", room.joinUrl)]);
  await tap(phone, 0, 0.9);
  await expect(teacher.getByTestId("correct")).toHaveText(/ \/ 25$/);
  await press(teacher, "Class");
  await press(teacher, "Remove all who joined");
  await press(teacher, "Remove them");
  await expect(teacher.getByTestId("correct")).toHaveText(/ \/ 24$/);
  await expect(teacher.locator("#locked")).toBeChecked();
  await expect(phone.locator("#curtain")).toContainText("removed");
});
