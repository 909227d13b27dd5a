/**
 * @typedef {object} Instant
 * @property {number} steady By performance.now(), which may stand still while a laptop sleeps.
 * @property {number} wall By the device's date, which runs on through sleep but may be set.
 *
 * @typedef {{sent: Instant, received: Instant, time: number}} Trip The room told this time between those instants.
 */

const TRIPS_KEPT = 30;
/** How fast two clocks may run apart. */
const DRIFT = 1e-4;
const JUMP_MS = 250;

/** @returns {Instant} */
export const instant = () => ({ steady: performance.now(), wall: Date.now() });

/** @type {(from: Instant, to: Instant) => number} How long the device slept between two instants, or how far its date was set. */
const jumpBetween = (from, to) => to.wall - from.wall - (to.steady - from.steady);
/** @type {(from: Instant, to: Instant) => boolean} */
const isUnbroken = (from, to) => Math.abs(jumpBetween(from, to)) < JUMP_MS;

/** Tells the room's time at an instant on this device, from round trips to the server. */
export class RoomClock {
  /** @type {Trip[]} Newest first. */ #trips = [];

  get isSet() {
    return this.#trips.length > 0;
  }

  /** @param {Trip} trip */
  learn(trip) {
    if (isUnbroken(trip.sent, trip.received)) this.#trips = [trip, ...this.#trips].slice(0, TRIPS_KEPT);
  }

  /** @param {Instant} at */
  timeAt(at) {
    const usable = this.#trips.filter(({ sent }) => isUnbroken(sent, at));
    if (usable.length > 0) return at.steady + offsetAt(at, usable);
    // The device has slept and has not reached the server since, so only its date can say for how long.
    const { sent } = this.#trips[0];
    const beforeSleep = this.#trips.filter((trip) => isUnbroken(trip.sent, sent));
    return at.steady + jumpBetween(sent, at) + offsetAt(at, beforeSleep);
  }
}

/**
 * Each trip bounds the offset from both sides, so one quick trip each way is enough however slow the rest were.
 * @param {Instant} at
 * @param {Trip[]} trips
 */
function offsetAt(at, trips) {
  let [low, high] = [-Infinity, Infinity];
  for (const { sent, received, time } of trips) {
    const slack = 1 + DRIFT * Math.abs(at.steady - sent.steady);
    const [least, most] = [time - received.steady - slack, time - sent.steady + slack];
    // A trip that disagrees with the newer ones is from before a restart that moved the room's clock.
    if (least > high || most < low) break;
    [low, high] = [Math.max(low, least), Math.min(high, most)];
  }
  return (low + high) / 2;
}
