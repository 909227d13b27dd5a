// Measures the analyses through the routes that screens and scripts call, on a small lab and a large one.
import { Server } from "../tests/support/server.js";
import { spread } from "./spread.js";

const [ROUNDS, BALLS] = [9, 300];

const sceneOf = (count, network) => ({ data: { generate: { shape: "moons", count, noise: 15 } }, network });

async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** Returns a way to wait for the next line from a room that has a key. */
async function listenTo(server, { code, teacherToken: token }) {
  const socket = new WebSocket(`${server.url.replace("http", "ws")}/api/rooms/${code}/ws`);
  const next = (key) =>
    new Promise((resolve, reject) => {
      const signal = AbortSignal.timeout(30_000);
      signal.onabort = () => reject(signal.reason);
      socket.addEventListener("message", ({ data }) => data.includes(`"${key}":`) && resolve(), { signal });
    });
  socket.onopen = () => socket.send(JSON.stringify({ token }));
  await next("snapshot");
  return { next, [Symbol.dispose]: () => socket.close() };
}

async function timeViews(server, count) {
  const times = { route: [], surface: [], evaluation: [], gradients: [], state: [] };
  for (let seed = 1; seed <= ROUNDS; seed++) {
    // A room of its own for each round leaves nothing cached, and no share used up.
    const room = await server.room(sceneOf(count, { seed }));
    using screen = await listenTo(server, room);
    times.route.push(
      await timed(() => server.request("GET", `rooms/${room.code}/surface?weights=0,1`, room.teacherToken)),
    );
    times.state.push(await timed(room.state));
    for (const [view, key] of Object.entries({ surface: "heights", evaluation: "evaluation", gradients: "gradients" }))
      times[view].push(await timed(() => Promise.all([screen.next(key), room.send({ type: "focus", view })])));
  }
  for (const [name, each] of Object.entries(times)) console.log(`${count} points, ${name}: ${spread(each)}`);
}

async function timeBalls(server, count) {
  const room = await server.room({
    ...sceneOf(count, { hidden: [], bias: false }),
    show: { surface: { x: [-5, 5], y: [-5, 5] } },
  });
  await room.send({ type: "setRules", mode: "contribute", task: "balls" });
  for (let k = 0; k < BALLS; k++) {
    const { token } = await server.request("POST", `rooms/${room.code}/join`, "", {});
    const drop = { type: "dropBall", id: "1", x: 4.5 * Math.sin(k), y: 4.5 * Math.cos(k * k) };
    await server.request("POST", `rooms/${room.code}/commands`, token, drop);
  }
  const times = [];
  for (let round = 1; round <= ROUNDS; round++) {
    await room.send({ type: "reset" });
    await room.send({ type: "configure", rate: round / 10 });
    times.push(await timed(() => room.send({ type: "train" })));
  }
  console.log(`${count} points, from Train until ${BALLS} balls roll: ${spread(times)}`);
}

await using server = await new Server().start();
for (const count of [100, 1000]) {
  await timeViews(server, count);
  await timeBalls(server, count);
}
