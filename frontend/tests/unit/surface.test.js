import "../support/catalogue.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { standingOf } from "../../src/features/surface/chart.js";
import { sceneOf } from "../../src/model/scene.js";
import { readHeights, readPath } from "../../src/model/surface.js";

const frameAt = (epoch, ...weights) => ({ epoch, cost: 1, weights: Float32Array.from(weights) });
const stateAfter = (frames, more) => ({
  setup: {},
  track: { epoch: 0, at: [0, 0], slope: [1, 1] },
  frame: frames.at(-1),
  sinceTrack: frames.reduce((before, frame) => ({ frame, before }), undefined),
  ...more,
});

test("a surface that is behind keeps its own dot, whatever the frames say", () => {
  const { at, epoch, slope } = standingOf(stateAfter([frameAt(9, 3, 4)], { behind: true }), [0, 1]);
  assert.deepEqual([at, epoch, slope], [[0, 0], 0, [1, 1]]);
});

test("frames carry a path on with no arrow, and a change by hand starts another", () => {
  const frames = [frameAt(1, 1, 2), frameAt(3, 3, 4)];
  const { corners, beads, slope } = standingOf(stateAfter(frames), [1, 0]);
  assert.deepEqual([corners.join(" "), beads, slope], ["0,0 2,1 4,3", 2, undefined]);
  assert.deepEqual(standingOf(stateAfter([...frames, frameAt(3, 7, 8)]), [0, 1]).corners, [[7, 8]]);
});

test("damaged bytes give finite heights and corners", () => {
  for (const bytes of ["", "AAAAAAAAAAAAAAAAAAAA", "////////", "gAAAAAAAAAAAAAD/////////"]) {
    assert.ok(readHeights({ weights: [0, 1], side: 17, heights: bytes }).every(Number.isFinite));
    assert.ok(
      readPath({ units: [1, 1], corners: 5, turns: bytes })
        .flat()
        .every(Number.isFinite),
    );
  }
});

test("a scene is exported without a choice of weights that its network has outgrown", () => {
  const network = { features: ["x1"], hidden: [], output: "linear", outputs: 1, bias: true };
  const rest = { points: [], frame: { weights: Float32Array.of(2, 1) }, focus: { view: "surface" } };
  const exported = (weights) =>
    sceneOf({ ...rest, setup: { network, range: [0, 6], surface: { weights } } }).show.surface;
  assert.deepEqual([exported([1, 0]), exported([12, 0])], [{ weights: [1, 0] }, undefined]);
});
