// Times the analyses over a socket and HTTP, at the usual size and at ten times that. Arguments choose among the groups.
import { setTimeout as wait } from "node:timers/promises";
import { SCALES } from "../src/features/controls/ladders.js";
import { HOST_KEY } from "../tests/support/server.js";
import { listen, seat } from "./students.js";
import { timeGroups } from "./timings.js";

const LARGEST = { features: ["x1", "x2", "x1^2", "x2^2", "x1*x2", "sin(x1)", "sin(x2)"], hidden: [8, 8, 8, 8, 8, 8] };
const NETWORKS = { "13 weights": {}, "the largest network": LARGEST };
/** What a screen is sent for each view. */
const VIEWS = { surface: /"side":/, evaluation: /"evaluation":\{/, gradients: /"gradients":\{/ };
const ACTIVATIONS = ["sigmoid", "tanh", "relu", "linear"];

const sceneOf = (count, network) => ({ data: { generate: { shape: "moons", count, noise: 15 } }, network });

/** The usual size is 500 points. */
async function views(server, scale, measure) {
  for (const [name, network] of Object.entries(NETWORKS)) {
    let room, next;
    // A room of its own for each try leaves nothing cached, and no share used up.
    const open = async (k) => {
      room = await server.room(sceneOf(500 * scale, { ...network, seed: k + 1 }));
      next = await listen(server, room, room.teacherToken);
    };
    for (const [view, sent] of Object.entries(VIEWS))
      await measure(
        `Show the ${view}, ${name}`,
        () => Promise.all([next(sent), room.send({ type: "focus", view })]),
        open,
      );
    await measure(`The state with its AUC, ${name}`, () => room.state());
  }
}

/** The usual size is 500 points. A grid over the last layer's weights is far less work than one over the first's. */
async function route(server, scale, measure) {
  let room;
  const ask = async (weights, token = room.teacherToken, signal = undefined) => {
    const url = `${server.url}/api/rooms/${room.code}/surface?weights=${weights}`;
    const response = await fetch(url, { headers: { Authorization: `Bearer ${token}` }, signal });
    if (!(await response.json()).costs) throw new Error(`No grid came for ${weights}`);
  };
  const open = (network) => async (k) => (room = await server.room(sceneOf(500 * scale, { ...network, seed: k + 1 })));
  for (const [name, network] of Object.entries(NETWORKS))
    await measure(`The surface's route, ${name}`, () => ask([0, 1]), open(network));

  let slow;
  await measure(
    "The last layer's grid, while a student waits for the first's",
    () => ask([424, 425]).finally(() => slow.abort()),
    async (k) => {
      await open(LARGEST)(k);
      const [{ token }] = await seat(server, room, 1);
      slow = new AbortController();
      ask([0, 1], token, slow.signal).catch(() => {});
      await wait(50);
    },
  );
}

/** There are 300 balls, and the usual size is 100 points. */
async function balls(server, scale, measure) {
  for (const [name, network] of Object.entries({ "two weights": { hidden: [], bias: false }, "a slice of 13": {} })) {
    const show = { surface: { x: [-5, 5], y: [-5, 5] } };
    const room = await server.room({ ...sceneOf(100 * scale, network), show });
    await room.send({ type: "setRules", mode: "contribute", task: "balls" });
    const drop = ({ send }) => send({ type: "dropBall", x: 10 * Math.random() - 5, y: 10 * Math.random() - 5 });
    await Promise.all((await seat(server, room, 300)).map(drop));
    const next = await listen(server, room, room.teacherToken);
    const roll = () => Promise.all([next(/"paths":/), room.send({ type: "train" })]);
    await measure(`From Train until the balls roll, ${name}`, roll, async (k) => {
      await room.send({ type: "reset" });
      await room.send({ type: "configure", rate: (k + 1) / 10 });
    });
  }
}

/** The usual size is 30 students, who all act at once. Each time runs until the last of them is served. */
async function ownLabs(server, scale, measure) {
  const room = await server.room(undefined, "going-deep");
  const students = await seat(server, room, 30 * scale);
  for (const student of students) student.next = await listen(server, room, student.token);
  const everyone = (command, awaited) =>
    Promise.all(students.flatMap(({ send, next }) => [awaited && next(awaited), send({ ...command, own: true })]));
  const { lesson } = await server.request("GET", "lessons/going-deep/draft", HOST_KEY);
  await room.send({ type: "goToScene", scene: 1 + lesson.scenes.findIndex(({ mode }) => mode === "explore") });

  const train = () => everyone({ type: "train" }, /"running":false,"until"/);
  // Seeds of their own leave the labs nothing to share.
  const reseed = async () => {
    await everyone({ type: "focus", view: "network" });
    await everyone({ type: "reseed" });
  };
  await measure("Everyone trains going-deep for 4 s, each from a start of their own", train, reseed);
  await measure(
    "Everyone pins their run",
    () => everyone({ type: "pinRun" }),
    (k) => k > 0 && everyone({ type: "unpinRun", pin: 0 }),
  );
  for (const [view, sent] of Object.entries(VIEWS))
    await measure(`Everyone opens their ${view}`, () => everyone({ type: "focus", view }, sent), reseed);

  const pick = (choices) => choices[Math.floor(choices.length * Math.random())];
  const choose = ({ send }) =>
    send({ type: "configure", activation: pick(ACTIVATIONS), initScale: pick(SCALES), own: true });
  await measure("Everyone trains it from one start, with settings from its menus", train, async () => {
    await room.send({ type: "copyLab" });
    await Promise.all(students.map(choose));
  });
}

await timeGroups([views, route, balls, ownLabs]);
