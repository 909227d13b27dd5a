/** @import {Instant} from "./room-clock.js" */
import { randomName } from "../../link/ids.js";
import { lengthOf, recordSound } from "../../link/sound-recorder.js";
import { instant } from "./room-clock.js";

/** A laptop that is lost for good takes the segment under way with it, and no more than 15 s may be lost. */
const SEGMENT_MS = 8000;
/** Neighbours share this much, so that no word falls between them and a player has time to change over. */
const OVERLAP_MS = 500;
const SHORTEST_MS = 200;

/**
 * @typedef {{id: string, began: Instant, length: number, file: Blob, isDraft?: boolean}} Recorded A draft is a segment so far.
 * @typedef {ReturnType<typeof recordSound> & {id: string, began: Instant}} Take
 */

/** Records a stream as a chain of short files, each of which plays by itself. */
export class Segments {
  /** @type {Take[]} The newest is last. There are two during an overlap. */ #takes = [];

  /**
   * @param {MediaStream} stream
   * @param {string} format
   * @param {{onSegment: (recorded: Recorded) => void, onPulse: () => void}} listener
   */
  constructor(stream, format, listener) {
    this.stream = stream;
    this.format = format;
    this.listener = listener;
    this.#begin();
  }

  /** Starts the next segment if it is time. The date is asked too, so that waking from sleep starts one at once. */
  cutIfDue() {
    const [take, now] = [this.#takes.at(-1), instant()];
    if (!take || Math.max(now.steady - take.began.steady, now.wall - take.began.wall) < SEGMENT_MS) return;
    this.#begin();
    setTimeout(() => this.#finish(take), OVERLAP_MS);
  }

  /** Nothing after this call is recorded. */
  stop() {
    for (const take of this.#takes) void this.#finish(take);
  }

  #begin() {
    if (!this.stream.active) return;
    const [id, began] = [randomName(), instant()];
    const take = recordSound(this.stream, this.format, (file) => {
      this.listener.onSegment({ id, began, length: performance.now() - began.steady, file, isDraft: true });
      this.listener.onPulse();
    });
    this.#takes = [...this.#takes, { ...take, id, began }];
  }

  /** @param {Take} take */
  async #finish(take) {
    if (!this.#takes.includes(take)) return;
    this.#takes = this.#takes.filter((other) => other !== take);
    const elapsed = performance.now() - take.began.steady;
    const file = await take.stop();
    if (file.size === 0 || elapsed < SHORTEST_MS) return;
    // An overlong take is from a page that was frozen or a device that slept, and only the file can say which.
    const length = elapsed > 1.5 * SEGMENT_MS ? await lengthOf(file).catch(() => SEGMENT_MS) : elapsed;
    this.listener.onSegment({ id: take.id, began: take.began, length, file });
  }
}
