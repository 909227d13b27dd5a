/**
 * @import {Refusal} from "../model/protocol.js"
 * @import {Line} from "../model/types.js"
 * @import {Hello, Transport, Wire} from "./transports.js"
 */
import { isTemporary } from "./api.js";
import { eventStream, webSocket } from "./transports.js";

const HEARTBEAT_MS = 15_000;
const GREETING_MS = 15_000;
// Some networks swallow a WebSocket's handshake without a word.
const HANDSHAKE_MS = 4_000;
const ANSWER_MS = 5_000;

/**
 * @typedef {object} Listener
 * @property {() => Hello} hello
 * @property {() => string[]} unanswered The commands to send on each new connection.
 * @property {(lines: Line[]) => boolean} message It reports whether any line could be used yet.
 * @property {(online: boolean, reason?: Refusal) => void} online
 * @property {(refusal: Refusal) => void} refused For good: there will be no more tries.
 */

/** A connection that comes back by itself, by WebSocket if it can and by server-sent events if it cannot. */
export class Connection {
  /** @type {Wire | undefined} */ #wire;
  /** @type {ReturnType<typeof setTimeout> | undefined} Fires if the next thing is overdue. */ #timer;
  #deadline = 0;
  #lastHeard = 0;
  #failures = 0;
  #greeted = false;
  #closed = false;

  /**
   * @param {string} code
   * @param {Listener} listener
   */
  constructor(code, listener) {
    this.code = code;
    this.listener = listener;
    // A phone that wakes often holds a socket that died without a word.
    const check = () => {
      const silent = Date.now() - this.#lastHeard > 1.2 * HEARTBEAT_MS;
      if (!document.hidden && (this.#greeted ? silent : !this.#wire)) this.#connect();
    };
    document.addEventListener("visibilitychange", check);
    addEventListener("pageshow", check);
    addEventListener("online", check);
    // Reconnecting fails at once when the network has gone, unless the server is this computer.
    addEventListener("offline", () => this.#connect());
    this.#connect();
  }

  /**
   * Sends a command, if the connection is open.
   * @param {string} command
   */
  send(command) {
    this.#wire?.send(command);
    if (this.#greeted && this.#deadline > Date.now() + ANSWER_MS) this.#after(ANSWER_MS, this.#connect);
  }

  /** Hangs up, and makes no more tries. */
  close() {
    this.#closed = true;
    this.#abandon();
  }

  reopen() {
    this.#closed = false;
    this.#connect();
  }

  /** @param {Transport} transport */
  #connect = (transport = webSocket) => {
    if (this.#closed) return;
    this.#abandon();
    let wasAnswered = false;
    const giveUp = () => {
      if (transport === webSocket && !this.#greeted && !wasAnswered) return this.#connect(eventStream);
      this.#abandon();
      // The wait is random, so that a whole class does not come back in one instant.
      this.#after(Math.random() * Math.min(500 * 2 ** this.#failures++, 4000), this.#connect);
    };
    this.#after(transport === webSocket ? HANDSHAKE_MS : GREETING_MS, giveUp);
    this.#wire = transport(this.code, {
      hello: this.listener.hello,
      open: () => {
        this.#after(GREETING_MS, giveUp);
        for (const command of this.listener.unanswered()) this.#wire?.send(command);
      },
      message: (text) => {
        wasAnswered = true;
        this.#receive(text);
      },
      answer: (text) => this.listener.message([JSON.parse(text)]) && this.#greeted && this.#awaitHeartbeat(),
      close: giveUp,
    });
  };

  /** @param {string} text */
  #receive(text) {
    /** @type {Line[]} */
    const lines = JSON.parse(`[${text.trim().replaceAll("\n", ",")}]`);
    const { error, ack } = lines[0];
    if (!this.#greeted && error && !ack) {
      if (isTemporary(error)) return this.listener.online(false, error);
      this.close();
      return this.listener.refused(error);
    }
    this.#lastHeard = Date.now();
    this.#awaitHeartbeat();
    if (!this.#greeted) {
      [this.#greeted, this.#failures] = [true, 0];
      this.listener.online(true);
    }
    this.listener.message(lines);
  }

  #awaitHeartbeat() {
    this.#after(this.#lastHeard + 2.5 * HEARTBEAT_MS - Date.now(), this.#connect);
  }

  /**
   * @param {number} ms
   * @param {() => void} act
   */
  #after(ms, act) {
    clearTimeout(this.#timer);
    this.#deadline = Date.now() + ms;
    this.#timer = setTimeout(() => act(), ms);
  }

  #abandon() {
    clearTimeout(this.#timer);
    this.#wire?.close();
    this.#wire = undefined;
    if (this.#greeted) this.listener.online(false);
    this.#greeted = false;
  }
}
