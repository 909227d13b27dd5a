/**
 * @import {Refused} from "../../link/api.js"
 * @import {LiveRoom} from "../../link/live.js"
 * @import {Recorded} from "./segments.js"
 * @import {Segment} from "./unsent.js"
 */
import { asRefusal, isTemporary, roomPath, send } from "../../link/api.js";
import { lengthOf } from "../../link/sound-recorder.js";
import { wait } from "../../link/wait.js";
import { unsent } from "./unsent.js";

const RETRY_MS = 2000;
/** An upload is given up after this, and a millisecond for each byte, since a connection can die without a word. */
const PATIENCE_MS = 10_000;
const LONGEST_REST_MS = 2000;
/** A draft that has not grown for so long is from a page that has gone, and not from another tab. */
const ABANDONED_MS = 3000;
const KEPT_DAYS = 30;
/** A console that is opened afresh has a new token, so even `unauthorized` is no reason to give sound up. */
const WORTH_KEEPING = new Set(["not-saved", "unconfirmed", "unauthorized"]);

/** Sends segments to the server, oldest first, for as long as it takes. */
export class Uploads {
  /** @type {Segment[]} */ #queue = [];
  #isSending = false;
  /** Keeps a draft from overtaking its finished segment. */ #adding = Promise.resolve();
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
    const isOfThisRoom = (/** @type {Segment} */ { room }) => room === this.room.screen.you?.room;
    const found = (await unsent.list()).sort((a, b) => a.t - b.t);
    for (const segment of found) if (isOfThisRoom(segment) && !segment.isDraft) this.#enqueue(segment);
    if (found.length === 0) return [];

    await wait(ABANDONED_MS);
    const now = await unsent.list();
    const left = found.filter(({ id, made }) => now.some((each) => each.id === id && each.made === made));
    for (const draft of left.filter((each) => isOfThisRoom(each) && each.isDraft)) {
      // A draft ends anywhere, so it is sent only if it plays.
      const length = await lengthOf(new Blob([draft.bytes])).catch(() => 0);
      if (length > 0) this.#enqueue({ ...draft, length: Math.ceil(length) });
      else void unsent.forget(draft);
    }
    const isOld = (/** @type {Segment} */ { made }) => Date.now() - made > KEPT_DAYS * 86_400_000;
    const others = left.filter((each) => !isOfThisRoom(each));
    for (const segment of others.filter(isOld)) void unsent.forget(segment);
    return others.filter((each) => !isOld(each));
  }

  /**
   * Keeps a segment in the browser, and sends it unless it is a draft.
   * @param {number} t
   * @param {Recorded} recorded
   */
  add(t, { id, length, file, isDraft }) {
    const { code, screen } = this.room;
    const about = { id, room: screen.you?.room ?? "", code, made: Date.now(), type: file.type, isDraft };
    const store = async () => {
      const segment = { ...about, t: Math.round(t), length: Math.round(length), bytes: await file.arrayBuffer() };
      void unsent.keep(segment).then((isKept) => (this.isDurable = isKept));
      if (!isDraft) this.#enqueue(segment);
    };
    this.#adding = this.#adding.then(store).catch(reportError);
  }

  /** @param {Segment} segment */
  #enqueue(segment) {
    this.#queue.push(segment);
    this.onChange();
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
