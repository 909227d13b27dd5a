/** @import {Sitting} from "../../model/protocol.js" */

const SECOND = 1000;
const MINUTE = 60 * SECOND;
const STEPS = [
  ...[1, 2, 5, 15, 30].map((seconds) => seconds * SECOND),
  ...[1, 2, 5, 10, 15, 20, 30, 60, 120, 360, 720].map((minutes) => minutes * MINUTE),
];
const MOST_TICKS = 5;
// The share of the axis that all the breaks between sittings take.
const BREAKS = 0.04;

/** The room's time along a chart, with the time between sittings left out. */
export class TimeAxis {
  /** @param {Sitting[]} sittings */
  constructor(sittings) {
    this.sittings = sittings.map(({ from, to }) => ({ from, to: Math.max(to, from + SECOND) }));
    this.length = this.sittings.reduce((sum, { from, to }) => sum + to - from, 0);
    this.step = STEPS.find((step) => this.length / step <= MOST_TICKS) ?? this.length / MOST_TICKS;
  }

  /**
   * Returns how much of the sittings had passed at a time.
   * @param {number} time
   */
  elapsedAt(time) {
    return this.sittings.reduce((sum, { from, to }) => sum + Math.min(Math.max(time, from), to) - from, 0);
  }

  /**
   * Returns how far along a time is, from 0 to 1.
   * @param {number} time
   */
  placeOf(time) {
    const breaks = this.sittings.length - 1;
    const passed = this.sittings.slice(1).filter(({ from }) => from <= time).length;
    const share = this.elapsedAt(time) / this.length;
    return breaks > 0 ? share * (1 - BREAKS) + (BREAKS * passed) / breaks : share;
  }

  /**
   * Returns the times at which a clock shows a round number.
   * @param {number} zero The clock's reading at the room's time 0, in milliseconds.
   */
  ticks(zero) {
    const { step } = this;
    return this.sittings.flatMap(({ from, to }) => {
      const first = Math.ceil((zero + from) / step) * step - zero;
      return Array.from({ length: Math.floor((to - first) / step) + 1 }, (_, k) => first + k * step);
    });
  }
}
