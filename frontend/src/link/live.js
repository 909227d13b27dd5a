/**
 * @import {Answer, Command, Line, Refusal, State, Update} from "../model/types.js"
 * @import {Screen} from "../screen.js"
 */
import { apply, withOwnLab } from "../model/state.js";
import { randomName } from "./memory.js";
import { Playout } from "./playout.js";
import { Socket } from "./socket.js";

const MOST_PENDING = 64;

/** Feeds a screen from a live room, and delivers each command once, however the network behaves. */
export class LiveRoom {
  /** @type {Map<string, {text: string, resolve: (answer: Answer) => void}>} */ #pending = new Map();
  #idPrefix = randomName();
  #sent = 0;
  /** The last update received, which may not be on screen yet. */
  #seq = 0;
  #socket;
  /** @type {State | undefined} */ #shared;
  /** @type {State | undefined} */ #own;

  /**
   * @param {Screen} screen
   * @param {{code: string, token: string}} pass
   * @param {(refusal: Refusal) => void} refused
   */
  constructor(screen, { code, token }, refused) {
    this.screen = screen;
    this.code = code;
    this.token = token;
    const playout = new Playout((line) => this.#take(line));
    this.#socket = new Socket(code, {
      greeting: () => [
        JSON.stringify({ token, since: this.#seq }),
        ...[...this.#pending.values()].map(({ text }) => text),
      ],
      message: (lines) => {
        for (const { seq, ack } of lines) if (seq && !ack) this.#seq = seq;
        playout.push(lines);
      },
      online: (online) => screen.change({ online }),
      refused,
    });
  }

  /**
   * Resolves once the command's effect is on screen, or it has been refused.
   * @param {Command} command
   * @returns {Promise<Answer>}
   */
  async send(command) {
    if (this.screen.closed) return { error: { code: "expired", message: "This lab has closed." } };
    if (this.#pending.size >= MOST_PENDING) {
      return {
        error: { code: "too-fast", message: "Too many changes are waiting for the network. Wait for it to return." },
      };
    }
    const id = `${this.#idPrefix}.${++this.#sent}`;
    const text = JSON.stringify({ ...command, id });
    this.#socket.send(text);
    return new Promise((resolve) => this.#pending.set(id, { text, resolve }));
  }

  /** @param {Line} line */
  #take(line) {
    const { screen } = this;
    if (line.ack) {
      this.#pending.get(line.ack)?.resolve(line);
      this.#pending.delete(line.ack);
    } else if (line.seq) {
      this.#shared = apply(this.#shared, /** @type {Update} */ (line));
      this.#show(this.#shared);
    } else if (line.own) {
      this.#own = apply(this.#own, line.own);
      if (this.#shared) this.#show(this.#shared);
    } else if (line.lesson) {
      screen.change({ lesson: line.lesson });
    } else if (line.you) {
      screen.change({ you: line.you });
    } else if (line.vote || line.tally) {
      screen.change(line.vote ? { vote: line.vote } : { tally: line.tally });
    } else if (line.invite) {
      screen.change({ invite: line.invite, host: line.host });
    }
  }

  /** @param {State} shared */
  #show(shared) {
    const state = withOwnLab(shared, this.#own);
    const isOtherLab = state.exploration !== this.screen.state?.exploration;
    this.screen.change(isOtherLab ? { state, selected: undefined, leapt: true } : { state });
  }
}
