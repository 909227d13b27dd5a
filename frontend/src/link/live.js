/**
 * @import {Answer, Command, Refusal, Update} from "../model/protocol.js"
 * @import {Line, State} from "../model/types.js"
 * @import {Screen} from "../model/screen.js"
 */
import { MAX_SCENE_BYTES } from "../model/protocol.js";
import { apply, withOwnLab } from "../model/state.js";
import { loadServerSentences, t } from "../model/text.js";
import { translate } from "./api.js";
import { Connection } from "./connection.js";
import { newCommandId } from "./ids.js";
import { Playout } from "./playout.js";
import { tabStorage } from "./storage.js";

/** @typedef {(command: Command) => Promise<Answer>} Send */

const MAX_PENDING = 64;
/** @type {Set<Command["type"]>} These are not about the scene on show, so they still hold if it changes on their way. */
const IN_ANY_SCENE = new Set([
  "load",
  "goToScene",
  "showScene",
  "deleteScene",
  "loadLesson",
  "editLesson",
  "next",
  "undo",
  "redo",
  "vote",
  "lost",
  "removeStudent",
  "removeNewcomers",
  "readmit",
  "point",
  "bookmark",
  "voice",
  "end",
  "reopen",
]);

/** Feeds a screen from a live room, and delivers each command once, however the network behaves. */
export class LiveRoom {
  /** @type {Map<string, {text: string, survivesReload: boolean, resolve: (answer: Answer) => void}>} */ #pending =
    new Map();
  /** The last update received, which may not be on screen yet. */
  #seq = 0;
  /** @type {string | undefined} Names the run of updates that the seq belongs to. */ #history;
  /** How far the room's time is ahead of performance.now(). The device's own date may be wrong, and is never used. */
  #clockOffset = -Infinity;
  /** @type {Line[]} Answers that have overtaken their updates. */ #early = [];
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
    screen.seat = token.slice(-8);
    screen.roomTime = () => performance.now() + this.#clockOffset;
    const playout = new Playout((line) => this.take(line));
    // Someone who is offline may well try reloading, and must not lose their vote or their ball by it.
    for (const text of JSON.parse(tabStorage.get(`pending.${screen.seat}`) ?? "[]"))
      this.#pending.set(JSON.parse(text).id, { text, survivesReload: true, resolve: () => {} });
    this.connection = new Connection(code, {
      hello: () => ({ token, since: this.#seq, history: this.#history }),
      unanswered: () => [...this.#pending.values()].map(({ text }) => text),
      message: (lines) => {
        // The server tells the time to a screen that connects, and may count it differently after a restart.
        if (lines.some(({ now }) => now)) this.#clockOffset = -Infinity;
        for (const { seq, ack, you, now, t: time = now ?? -Infinity } of lines) {
          // Every line is late by some amount, so the least late one tells the time best.
          this.#clockOffset = Math.max(this.#clockOffset, time - performance.now());
          if (seq && !ack) this.#seq = seq;
          this.#history = you?.history ?? this.#history;
        }
        const all = [...lines, ...this.#early];
        this.#early = all.filter(({ seq = 0 }) => seq > this.#seq);
        playout.push(all.filter((line) => !this.#early.includes(line)));
        return this.#early.length === 0;
      },
      online: (online, blockedBy) => {
        screen.change({ online, blockedBy, notSaving: false });
        if (blockedBy) void loadServerSentences().then(screen.redraw);
      },
      refused: (refusal) => void translate(refusal).then(refused),
    });
  }

  /**
   * Resolves once the command's effect is on screen, or it has been refused. A refusal's message is in the page's language.
   * @param {Command} command
   * @returns {Promise<Answer>}
   */
  async send(command) {
    if (this.screen.closed) return { error: { code: "expired", message: t("link.closed") } };
    if (this.#pending.size >= MAX_PENDING) {
      return {
        error: { code: "too-fast", message: t("link.tooManyPending") },
      };
    }
    const { id = newCommandId() } = command;
    const text = JSON.stringify({ inScene: this.#sceneOf(command), ...command, id });
    if (new Blob([text]).size > MAX_SCENE_BYTES)
      return { error: { code: "too-large", message: t("link.tooLarge", { megabytes: MAX_SCENE_BYTES / 2 ** 20 }) } };
    const survivesReload = command.type === "vote" || command.type === "dropBall";
    return new Promise((resolve) => {
      this.#pending.set(id, { text, survivesReload, resolve });
      if (survivesReload) this.#storePending();
      this.connection.send(text);
    });
  }

  /**
   * Returns the scene that the server must be showing for a command to mean what its sender saw.
   * @param {Command} command
   */
  #sceneOf(command) {
    // Calling everyone back must work even straight after a key that changed the scene.
    const isAboutRoom =
      (command.type === "setRules" &&
        ((command.locked ?? command.learnersOnly) !== undefined || command.mode === "watch")) ||
      (command.type === "show" && command.blank !== undefined);
    return isAboutRoom || IN_ANY_SCENE.has(command.type) ? undefined : this.#shared?.class.sceneId;
  }

  #storePending() {
    const texts = [...this.#pending.values()].flatMap(({ text, survivesReload }) => (survivesReload ? text : []));
    tabStorage.set(`pending.${this.screen.seat}`, texts.length > 0 ? JSON.stringify(texts) : undefined);
  }

  /**
   * @protected
   * @param {Line} line
   */
  take(line) {
    const { screen } = this;
    if (line.ack) {
      const sent = this.#pending.get(line.ack);
      this.#pending.delete(line.ack);
      if (sent?.survivesReload) this.#storePending();
      if (line.error) void translate(line.error).then((error) => sent?.resolve({ ...line, error }));
      else sent?.resolve(line);
    } else if (line.seq) {
      this.#shared = apply(this.#shared, /** @type {Update} */ (line));
      this.#show(this.#shared);
    } else if (line.own) {
      if (!this.#own && !line.own.snapshot) return;
      this.#own = apply(this.#own, line.own);
      if (this.#shared) this.#show(this.#shared);
    } else if (line.saving !== undefined) {
      screen.change({ notSaving: !line.saving });
    } else if (line.lesson) {
      // One with no id says that Undo has taken the lesson away.
      screen.change({ lesson: line.lesson.id ? line.lesson : undefined });
    } else if (line.scenes) {
      screen.change({ scenes: line.scenes });
    } else if (line.lost) {
      screen.change({ lost: { counts: line.lost, at: performance.now() } });
    } else if (line.you) {
      screen.change({ you: line.you });
    } else if (line.vote || line.tally) {
      screen.change(line.vote ? { vote: line.vote } : { tally: line.tally });
    } else if (line.invite) {
      screen.change({ invite: line.invite, host: line.host });
    }
  }

  /**
   * Returns the room's state as this screen is to show it.
   * @protected
   * @param {State} shared
   */
  present(shared) {
    return withOwnLab(shared, this.#own);
  }

  /** @param {State} shared */
  #show(shared) {
    const state = this.present(shared);
    const isOtherLab = state.exploration !== this.screen.state?.exploration;
    // A selected point belongs to the lab that it was selected in.
    if (isOtherLab || state.class.sceneId !== this.screen.state?.class.sceneId) this.screen.selected = undefined;
    this.screen.change(isOtherLab ? { state, jumped: true } : { state });
  }
}
