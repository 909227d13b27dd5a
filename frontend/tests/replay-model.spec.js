import "./support/catalogue.js";
import { Player } from "../src/features/replay/player.js";
import { Recording } from "../src/features/replay/recording.js";
import { apply } from "../src/model/state.js";
import { expect, test } from "./support/fixtures.js";
import { randomFrom } from "./support/random.js";

function anyCommand(below) {
  const pick = (choices) => choices[below(choices.length)];
  const x = () => below(21) / 10 - 1;
  return pick([
    ...Array(3).fill({ type: "addPoint", x1: x(), x2: x(), y: below(2) }),
    { type: "editPoint", point: below(40), x1: x() },
    { type: "deletePoint", point: below(40) },
    { type: "train", epochs: 1 + below(9) },
    { type: "configure", hidden: pick([[1], [4], [8, 8, 8]]) },
    { type: "load", scene: pick(["xor", "worked-example", "xor-matrices"]) },
    { type: "rewind", epoch: below(4) },
    { type: "setNeuron", layer: 0, neuron: 0, b: x() },
    { type: "turn", by: below(9) - 2 },
    { type: "focus", [pick(["point", "weight", "page"])]: below(6) },
    { type: "focus", view: pick(["network", "sum", "matrices", "guide"]) },
    { type: "bookmark", title: "here" },
    ...["step", "step", "play", "pause", "reset", "reseed", "checkGradient", "clearPoints"].map((type) => ({ type })),
  ]);
}

/** Returns the states that some lines lead to, by seq, and a way to take more of them. */
function followLines() {
  const held = new Map();
  let state;
  const take = (lines) => {
    for (const line of lines.map((text) => JSON.parse(text))) {
      if (!line.seq) continue;
      state = apply(state, line);
      held.set(line.seq, state);
    }
  };
  return { held, take };
}

/** Opens a student's page, and returns the states that its socket gives it, by seq. */
async function attend(open, room) {
  const { held, take } = followLines();
  const hear = ({ payload }) => take(payload.trim().split("\n"));
  await open("phone", room.joinUrl, {
    beforeLoad: (page) => page.on("websocket", (socket) => socket.on("framereceived", hear)),
  });
  await expect.poll(() => held.size).toBeGreaterThan(0);
  return held;
}

/** Returns what a player that stands still in mid-run shows: the last frame that came with its weights, and its points. */
function lastWithWeights(held, seq) {
  const { frame, points } = held.get(seq) ?? {};
  return frame && frame.weights === held.get(seq - 1)?.frame.weights
    ? lastWithWeights(held, seq - 1)
    : frame && { frame, points };
}

for (const seed of [1, 2, 3]) {
  test(`a replay equals what live screens held at every seq, seed ${seed}`, async ({ server, open }) => {
    const below = randomFrom(seed);
    const room = await server.room("xor");
    const sendSome = async () => {
      for (let k = 0; k < 200; k++)
        await room.send(anyCommand(below)).catch(() => "some are refused, as they should be");
    };
    const early = await attend(open, room);
    await sendSome();
    const late = await attend(open, room);
    await sendSome();
    const { seq: last } = await room.send({ type: "end" });
    await expect.poll(() => early.has(last) && late.has(last)).toBe(true);

    const recording = new Recording();
    const lines = await room.recording();
    for (const line of lines) recording.add(line);
    // A screen that falls behind is sent a snapshot, so only the recording says which updates came with weights.
    const recorded = followLines();
    recorded.take(lines);
    expect(early.size).toBeGreaterThan(200);
    const text = (state) =>
      JSON.stringify(
        Object.entries(state)
          .filter(([, value]) => value !== undefined)
          .sort(),
      );
    let shown = new Set();
    const player = new Player(recording, (state) => {
      if (shown.has(state.seq)) return;
      shown.add(state.seq);
      const still = state.run.running && !player.playing && lastWithWeights(recorded.held, state.seq);
      for (const held of [early, late])
        if (held.has(state.seq)) expect(text(state)).toBe(text({ ...held.get(state.seq), ...still }));
    });
    const visitsAll = (move) => {
      shown = new Set();
      move();
      expect(shown.size).toBe(last);
    };
    visitsAll(() => {
      for (player.toggle(); player.playing;) player.playTo(player.time + 1);
    });
    visitsAll(() => {
      for (player.pause(); player.index > 0;) player.step(-1);
    });
    visitsAll(() => {
      const order = recording.seqs.map((seq) => [below(1e6), seq]).sort(([a], [b]) => a - b);
      for (const [, seq] of order) player.seekSeq(seq);
    });
  });
}
