/**
 * @import {Refused} from "../../link/api.js"
 * @import {LiveRoom} from "../../link/live.js"
 * @import {Segment} from "./unsent.js"
 */
import { asRefusal, isTemporary, roomPath, send } from "../../link/api.js";
import { randomName } from "../../link/ids.js";
import { wait } from "../../link/wait.js";
import { unsent } from "./unsent.js";

const RETRY_MS = 2000;
/** An upload is given up after this, and a millisecond for each byte, since a connection can die without a word. */
const PATIENCE_MS = 10_000;
const LONGEST_REST_MS = 2000;
const KEPT_DAYS = 30;
/** A console that is opened afresh has a new token, so even `unauthorized` is no reason to give sound up. */
const WORTH_KEEPING = new Set(["not-saved", "unconfirmed", "unauthorized"]);

/** Sends segments to the server, oldest first, for as long as it takes. */
export class Uploads {
  /** @type {Segment[]} */ #queue = [];
  #isSending = false;
  /** The last try failed. */
  isStuck = false;
  /** What is waiting will outlast this page. */
  isDurable = true;
  onChange = () => {};

  /**
   * @param {LiveRoom} room
   * @param {(refusal: Refused) => void} onRefused The server will never take that segment.
   */
  constructor(room, onRefused) {
    this.room = room;
    this.onRefused = onRefused;
  }

  get waitingMs() {
    return this.#queue.reduce((sum, { length }) => sum + length, 0);
  }

  /** Takes up what earlier pages have left of this room, and returns what they have left of others. */
  async recover() {
    const others = [];
    for (const segment of (await unsent.list()).sort((a, b) => a.t - b.t)) {
      if (segment.room === this.room.screen.you?.room) this.#enqueue(segment);
      else if (Date.now() - segment.made > KEPT_DAYS * 86_400_000) void unsent.forget(segment);
      else others.push(segment);
    }
    return others;
  }

  /**
   * @param {number} t
   * @param {number} length
   * @param {Blob} file
   */
  async add(t, length, file) {
    const { code, screen } = this.room;
    const about = { id: randomName(), room: screen.you?.room ?? "", code, made: Date.now(), type: file.type };
    const segment = { ...about, t: Math.round(t), length: Math.round(length), bytes: await file.arrayBuffer() };
    const kept = unsent.keep(segment);
    this.#enqueue(segment);
    this.isDurable = await kept;
    this.onChange();
  }

  /** @param {Segment} segment */
  #enqueue(segment) {
    this.#queue.push(segment);
    if (!this.#isSending) void this.#sendAll();
  }

  async #sendAll() {
    this.#isSending = true;
    while (this.#queue.length > 0) {
      const [segment, started] = [this.#queue[0], performance.now()];
      const refusal = await this.#put(segment).then(() => undefined, asRefusal);
      this.isStuck = refusal !== undefined && (isTemporary(refusal) || WORTH_KEEPING.has(refusal.code));
      if (!this.isStuck) {
        this.#queue.shift();
        void unsent.forget(segment);
        if (refusal) this.onRefused(refusal);
      }
      this.onChange();
      // Resting for as long as the upload took leaves half of a slow line to the teacher's commands.
      await wait(this.isStuck ? RETRY_MS : Math.min(performance.now() - started, LONGEST_REST_MS));
    }
    this.#isSending = false;
  }

  /** @param {Segment} segment */
  #put({ t, length, type, bytes }) {
    const { code, token } = this.room;
    const [body, signal] = [new Blob([bytes], { type }), AbortSignal.timeout(PATIENCE_MS + bytes.byteLength)];
    return send("PUT", `${roomPath(code)}/sound?t=${t}&length=${length}`, { token, body, signal });
  }
}
