import assert from "node:assert/strict";
import { test } from "node:test";
import { RoomClock } from "../../src/features/voice/room-clock.js";

const at = (steady, slept = 0) => ({ steady, wall: 1.8e12 + steady + slept });
/** A trip to a room whose time is ahead by an offset, with so long a way there and back. */
const trip = (sent, offset, there, back, slept) => ({
  sent: at(sent, slept),
  time: sent + there + offset,
  received: at(sent + there + back, slept),
});
const assertNear = (actual, expected) => assert.ok(Math.abs(actual - expected) < 10, `${actual} is not ${expected}`);

test("the room's clock is found through lopsided delays, a restart and sleep", () => {
  const clock = new RoomClock();
  clock.learn(trip(0, 5000, 900, 10));
  clock.learn(trip(2000, 5000, 10, 1500));
  assertNear(clock.timeAt(at(4000)), 9000);

  clock.learn(trip(10_000, 700, 20, 20));
  assertNear(clock.timeAt(at(11_000)), 11_700);

  assertNear(clock.timeAt(at(12_000, 60_000)), 72_700);
  // The server was on the laptop that slept, so its clock stood still too.
  clock.learn(trip(13_000, 700, 5, 5, 60_000));
  assertNear(clock.timeAt(at(12_000, 60_000)), 12_700);
});
