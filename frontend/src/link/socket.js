/** @import {Line, Refusal} from "../model/types.js" */
import { roomPath } from "./api.js";

const HEARTBEAT_MS = 15_000;
const GREETING_MS = 15_000;
const ANSWER_MS = 5_000;
const PASSING_REFUSALS = ["unavailable", "too-fast"];

/**
 * @typedef {object} Listener
 * @property {() => string[]} greeting What to send on each new connection.
 * @property {(lines: Line[]) => void} message
 * @property {(online: boolean) => void} online
 * @property {(refusal: Refusal) => void} refused For good: there will be no more tries.
 */

/** A WebSocket that comes back by itself. */
export class Socket {
  /** @type {WebSocket | undefined} */ #socket;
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
    this.url = new URL(`api/${roomPath(code)}/ws`, location.href).href.replace(/^http/, "ws");
    this.listener = listener;
    // A phone that wakes often holds a socket that died without a word.
    const check = () => {
      const silent = Date.now() - this.#lastHeard > 1.2 * HEARTBEAT_MS;
      if (!document.hidden && (this.#greeted ? silent : !this.#socket)) this.#connect();
    };
    document.addEventListener("visibilitychange", check);
    addEventListener("pageshow", check);
    addEventListener("online", check);
    this.#connect();
  }

  /**
   * Sends a message that will be answered, if the socket is open.
   * @param {string} message
   */
  send(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#socket.send(message);
    if (this.#greeted && this.#deadline > Date.now() + ANSWER_MS) this.#reconnectIn(ANSWER_MS);
  }

  close() {
    this.#closed = true;
    this.#abandon();
  }

  #connect = () => {
    if (this.#closed) return;
    this.#abandon();
    const socket = new WebSocket(this.url);
    this.#socket = socket;
    socket.onopen = () => {
      for (const message of this.listener.greeting()) socket.send(message);
    };
    socket.onmessage = ({ data }) => this.#receive(data);
    socket.onclose = () => {
      this.#abandon();
      // The wait is random, so that a hall does not come back in one instant.
      this.#reconnectIn(Math.random() * Math.min(500 * 2 ** this.#failures++, 4000));
    };
    this.#reconnectIn(GREETING_MS);
  };

  /** @param {string} text */
  #receive(text) {
    /** @type {Line[]} */
    const lines = JSON.parse(`[${text.trim().replaceAll("\n", ",")}]`);
    const { error, ack } = lines[0];
    if (!this.#greeted && error && !ack) {
      if (PASSING_REFUSALS.includes(error.code)) return;
      this.close();
      this.listener.refused(error);
      return;
    }
    this.#lastHeard = Date.now();
    this.#reconnectIn(2.5 * HEARTBEAT_MS);
    if (!this.#greeted) {
      [this.#greeted, this.#failures] = [true, 0];
      this.listener.online(true);
    }
    this.listener.message(lines);
  }

  /** @param {number} ms */
  #reconnectIn(ms) {
    clearTimeout(this.#timer);
    this.#deadline = Date.now() + ms;
    this.#timer = setTimeout(this.#connect, ms);
  }

  #abandon() {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = undefined;
    if (this.#greeted) this.listener.online(false);
    this.#greeted = false;
  }
}
