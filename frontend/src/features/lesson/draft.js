/**
 * @import {LiveRoom} from "../../link/live.js"
 * @import {LessonScene} from "./form.js"
 */
import { request, roomPath } from "../../link/api.js";

/** @typedef {{version?: number, title?: string, scenes: LessonScene[]}} LessonFile */

const TYPING_PAUSE_MS = 500;

/** The console's copy of the room's lesson. It saves its own edits, and takes up other consoles'. */
export class Draft {
  /** @type {LessonFile | undefined} */ file;
  /** @type {string | undefined} Why the last edit was not saved. */ problem;
  /** @type {string | undefined} The id of the room's lesson that the file started from. */ #base;
  #lastSave = Promise.resolve();
  #edits = 0;
  #savedEdits = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} */ #timer;

  /**
   * @param {LiveRoom} room
   * @param {() => void} onReplaced
   */
  constructor(room, onReplaced) {
    this.room = room;
    this.onReplaced = onReplaced;
    addEventListener("beforeunload", (event) => this.isSaved || event.preventDefault());
  }

  get isSaved() {
    return this.#savedEdits === this.#edits;
  }

  /** Call this after changing the file in a way that more typing may follow. */
  saveSoon() {
    this.#edits++;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.save(), TYPING_PAUSE_MS);
    this.room.screen.redraw();
  }

  /** @param {{scene: number, finished: boolean}} [place] Where the class's current scene has moved to. */
  save(place) {
    clearTimeout(this.#timer);
    const edits = ++this.#edits;
    const lesson = structuredClone(this.file);
    // Each edit names the one before it, so they go one at a time.
    this.#lastSave = this.#lastSave.then(async () => {
      const { error } = await this.room.send({ type: "editLesson", lesson, base: this.#base, ...place });
      if (!error) [this.#savedEdits, this.#base] = [edits, this.room.screen.lesson?.id];
      this.problem = error?.message;
      this.room.screen.redraw();
    });
    return this.#lastSave;
  }

  /** Gives up any edit that could not be saved. */
  abandon() {
    clearTimeout(this.#timer);
    [this.#savedEdits, this.problem] = [this.#edits, undefined];
  }

  /** Takes up the room's lesson, or its having none, unless that would lose an edit. */
  async fetch() {
    const { code, token } = this.room;
    const edits = this.#edits;
    if (!this.isSaved) return;
    const id = this.room.screen.lesson?.id;
    const file = id && (await request("GET", `${roomPath(code)}/lesson`, { token }).catch(() => undefined));
    if ((id && !file) || edits !== this.#edits) return;
    this.#base = id;
    if (JSON.stringify(file) === JSON.stringify(this.file)) return;
    this.file = file;
    this.onReplaced();
    this.room.screen.redraw();
  }
}
