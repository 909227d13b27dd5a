/** Takes a screen through every page of one case, and returns what it showed. */
import { click, expect } from "../fixtures.js";
import { exactly } from "./intervals.js";
import { weightsOf, weightsOn } from "./numbers.js";
import { readScreen } from "./read.js";

const exactWeights = (state) => state.weights.flatMap(({ w, b }) => [...w.flat(), ...(b ?? [])]).map(exactly);

/** Listens for which points a walk is about. None of its numbers is taken from here. */
export function overhear(page) {
  const heard = {};
  page.on("websocket", (socket) =>
    socket.on("framereceived", ({ payload }) => {
      for (const line of String(payload).trim().split("\n")) {
        const { trace, focus } = JSON.parse(line);
        if (trace)
          Object.assign(heard, {
            p: trace.row.point[0],
            rows: trace.rows?.map(({ point }) => point[0]),
            batchNumber: trace.batch,
          });
        if (focus) heard.firstRow = focus.row ?? 0;
      }
    }),
  );
  return heard;
}

/** Loads and trains the scene, and chooses P. */
async function prepare({ room, page }, { scene, epochs, follow, random }) {
  await room.send({ type: "load", scene });
  const { seq } = await room.send({ type: "focus", view: "network" });
  if (follow === "mine") {
    await page.waitForFunction(
      (wanted) => Number(document.body.dataset.seq) >= wanted && !document.body.dataset.board,
      seq,
    );
    const count = (await room.state()).points.length;
    await click(page, 0.97, -0.97);
    await expect.poll(async () => (await room.state()).points.length).toBe(count + 1);
  }
  for (let k = 0; k < epochs; k++) await room.send({ type: "step" });
  await room.send({ type: "endWalk" });
  const state = await room.state();
  const candidates = state.points.filter(({ heldOut = false }) => heldOut === (follow === "held out"));
  await room.send({ type: "focus", point: follow === "costliest" ? 0 : candidates[random(candidates.length)].id });
  return state;
}

/** Returns each page that was read, with all that is known of the lab behind it. */
export async function visit(stage, example) {
  const { server, room, page, heard } = stage;
  const { scene, follow, outputs, random } = example;
  const start = await prepare(stage, example);
  const read = async (command) => readScreen(page, (await room.send(command)).seq);
  const readAll = async () => {
    const pages = [await read({ type: "focus", page: 0 })];
    while (!/^(\d+) of \1$/.test(pages.at(-1).place)) pages.push(await read({ type: "turn" }));
    return pages;
  };

  const [points, heldOut] = [false, true].map((isHeld) =>
    start.points.filter((point) => Boolean(point.heldOut) === isHeld),
  );
  const { training } = scene;
  const network = { ...scene.network, outputs };
  const chosen = weightsOf({ network })[random(weightsOf({ network }).length)];
  await room.send({ type: "step" });
  await read({ type: "focus", weight: chosen.index });
  const toggleMine = () => page.getByRole("button", { name: "My point" }).click();
  if (follow === "mine") {
    await toggleMine();
    await expect(page.locator("#caption")).toContainText("P is yours");
  }
  const numbers = [...(await readAll()), await read({ type: "checkGradient" })];
  if (follow === "mine") await toggleMine();

  const byId = (id) => points.find((point) => point.id === id);
  const rows = await Promise.all(
    points.map(({ id }) => server.request("GET", `rooms/${room.code}/trace?point=${id}`, room.teacherToken)),
  );
  const batches = Math.ceil(points.length / (training.batch || points.length));
  const [first, last] = [exactWeights(start), exactWeights(await room.state())];
  const lab = {
    ...{
      network,
      training,
      points,
      heldOut,
      chosen,
      follow,
      batches,
      epoch: start.epoch,
      batchNumber: heard.batchNumber,
    },
    view: "network",
    words: { epoch: "epoch", cost: "cost" },
    p: follow === "mine" ? points.at(-1) : byId(heard.p),
    batch: points.filter((_, k) => rows[k].inBatch),
    allPoints: `all ${points.length} ${heldOut.length > 0 ? "training " : ""}points`,
    x3ActsAsBias: network.features.includes("x3") && !network.bias && start.points.every(({ x3 }) => x3 === 1),
    // The API gives the weights at an epoch's ends. Those in between are known only as the diagram shows them.
    weights: {
      start: first,
      before: heard.batchNumber === 1 ? first : weightsOn(numbers[0]),
      after: heard.batchNumber === batches ? last : weightsOn(numbers.find(({ title }) => title === "The update")),
      end: last,
    },
  };

  await room.send({ type: "focus", page: 0 });
  const others = [await read({ type: "focus", view: "sum" })];
  others.push(await read({ type: "turn", by: 1 + random(3) }));
  if (network.features.includes("x3") && network.output !== "linear" && outputs <= 2)
    others.push(await read({ type: "focus", view: "truth" }));
  await room.send({ type: "focus", view: "matrices" });
  const matrices = await readAll();
  const inMatrices = {
    ...lab,
    view: "matrices",
    words: { epoch: "iteration", cost: scene.show.error === "target-output" ? "error" : "cost" },
    p: byId(heard.p),
    rows: heard.rows.map(byId),
    firstRow: heard.firstRow,
  };
  return [
    ...[...numbers, ...others].map((shown) => ({ lab, shown })),
    ...matrices.map((shown) => ({ lab: inMatrices, shown })),
  ];
}
