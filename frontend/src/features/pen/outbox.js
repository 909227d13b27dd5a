/**
 * @import {Send} from "../../link/live.js"
 * @import {InkSurface, Refusal} from "../../model/protocol.js"
 */

import { wait } from "../../link/wait.js";
import { MAX_STROKE_POINTS } from "../../model/protocol.js";
import { simplify } from "./simplify.js";

const PIECE_MS = 100;
// In the ink's units, which makes it about a pixel on a projector.
const TOLERANCE = 1.5;

/**
 * @typedef {object} Line One that the room does not yet have in full.
 * @property {number} id
 * @property {InkSurface} on
 * @property {number | undefined} sceneId
 * @property {number[]} points Each x and y so far.
 * @property {number} sent How many of those numbers have gone.
 * @property {boolean} isFinished
 * @property {() => void} onGone Called once the room has it all, or never will.
 */

/**
 * Sends lines in pieces, in the order in which they were drawn. Only one piece is under way at a time, so on a slow
 * network the pieces grow, and however much is drawn offline there is room for the lecture's other commands.
 */
export class Outbox {
  /** @type {Line[]} */ lines = [];
  #isSending = false;

  /**
   * @param {Send} send
   * @param {(refusal: Refusal) => void} onRefused
   */
  constructor(send, onRefused) {
    this.send = send;
    this.onRefused = onRefused;
  }

  /** Call this after adding a line, adding to one or finishing one. */
  async flush() {
    if (this.#isSending) return;
    this.#isSending = true;
    for (let line = this.lines[0]; line; line = this.lines[0]) {
      if (line.sent < line.points.length) await this.#sendPiece(line);
      else if (line.isFinished) this.drop(line);
      else break;
    }
    this.#isSending = false;
  }

  /**
   * Sends no more of some lines.
   * @param {...Line} lines
   */
  drop(...lines) {
    for (const line of lines.filter((each) => this.lines.includes(each))) {
      this.lines = this.lines.filter((each) => each !== line);
      line.isFinished = true;
      line.onGone();
    }
  }

  /** @param {Line} line */
  async #sendPiece(line) {
    // Each piece starts where the last one ended.
    const from = Math.max(line.sent - 2, 0);
    line.sent = Math.min(line.points.length, from + 2 * MAX_STROKE_POINTS);
    const points = simplify(line.points.slice(from, line.sent), TOLERANCE);
    const [{ error }] = await Promise.all([
      this.send({ type: "draw", line: line.id, on: line.on, points, inScene: line.sceneId }),
      line.isFinished || wait(PIECE_MS),
    ]);
    if (!error) return;
    this.drop(line);
    this.onRefused(error);
  }
}
