/**
 * @import {Message, Refusal} from "../../model/protocol.js"
 * @import {Version} from "./history.js"
 * @import {Lesson, Scene} from "./lesson.js"
 * @import {Merged} from "./merge.js"
 */

import { asRefusal, isTemporary } from "../../link/api.js";
import { randomName } from "../../link/ids.js";
import { History } from "./history.js";
import { isEqual, placeOf, spliced, withDistinctIds } from "./lesson.js";
import { merge } from "./merge.js";

const TYPING_PAUSE_MS = 350;
const LONGEST_WAIT_MS = 2000;
const RETRY_MS = 3000;
const MAX_MERGES = 5;

/**
 * @typedef {{scene: number, problem: Message}} Problem Scene 0 is the lesson itself.
 * @typedef {{id: string, revision: string, builtIn?: boolean, lesson: Lesson, problems?: Problem[]}} Stored
 * @typedef {{saved: Stored, lesson: Lesson, unanswered?: Lesson}} Unsaved All that a reloaded page needs to go on.
 *
 * @typedef {object} Store
 * @property {(id: string) => Promise<Stored>} load
 * @property {(saved: Stored, lesson: Lesson) => Promise<{revision: string, problems?: Problem[]}>} save
 * @property {() => Promise<string>} create It returns the id of a new lesson.
 */

/** The lesson being edited. It saves itself, one request at a time, and merges in what has changed elsewhere. */
export class Draft {
  /** @type {Refusal | undefined} Why the last try at saving failed. */ failure;
  history = new History();
  /** @type {(merged: Merged) => void} Hears of edits from elsewhere. Its rivals are in the lesson by then. */
  onMerged = () => {};
  /** @type {(() => void)[]} */ #listeners = [];
  /** @type {Lesson | undefined} The server may have this, though its answer was lost. */ #unanswered;
  /** @type {string | undefined} The id of a lesson that has been created for this one to move into. */ #newId;
  /** @type {Promise<unknown>} */ #queue = Promise.resolve();
  /** @type {ReturnType<typeof setTimeout> | undefined} */ #timer;
  /** @type {ReturnType<typeof setTimeout> | undefined} */ #refreshTimer;
  /** @type {number | undefined} When the oldest edit that is still waiting was made. */ #waitingSince;

  /**
   * @param {Store} store
   * @param {{saved: Stored} & Partial<Unsaved>} start
   */
  constructor(store, { saved, lesson, unanswered }) {
    this.store = store;
    /** What the server last had. */
    this.saved = { ...saved, lesson: withDistinctIds(saved.lesson) };
    this.lesson = lesson ?? this.saved.lesson;
    /** The id of the scene being edited. */
    this.chosen = this.lesson.scenes[0].id;
    this.#unanswered = unanswered;
  }

  get place() {
    return placeOf(this.lesson, this.chosen);
  }

  get scene() {
    return this.lesson.scenes[this.place];
  }

  get isSaved() {
    return this.lesson === this.saved.lesson && !this.#unanswered;
  }

  /** @returns {Unsaved | undefined} */
  get unsaved() {
    return this.isSaved ? undefined : { saved: this.saved, lesson: this.lesson, unanswered: this.#unanswered };
  }

  /**
   * Returns what the server found wrong with a scene, or with no id, with the lesson itself.
   * @param {string} [id]
   */
  problemsOf(id) {
    const { problems, lesson } = this.saved;
    return (problems ?? []).flatMap(({ scene, problem }) => (lesson.scenes[scene - 1]?.id === id ? problem : []));
  }

  /** @param {() => void} listener It is called now, and after every change. */
  watch(listener) {
    this.#listeners.push(listener);
    listener();
  }

  /** @param {string} chosen */
  choose(chosen) {
    this.#show({ lesson: this.lesson, chosen });
  }

  /**
   * @param {Lesson} lesson
   * @param {{chosen?: string, group?: string}} [options] Edits of one group, such as typing, are undone together.
   */
  edit(lesson, { chosen = this.chosen, group } = {}) {
    if (isEqual(lesson, this.lesson)) return;
    this.history.record({ before: { lesson: this.lesson, chosen: this.chosen }, after: { lesson, chosen } }, group);
    this.#show({ lesson, chosen });
    this.#saveSoon();
  }

  /**
   * Puts a scene in the place of the one with its id.
   * @param {Scene} scene
   * @param {string} [group]
   */
  editScene(scene, group) {
    const place = placeOf(this.lesson, scene.id);
    // A scene may be deleted elsewhere while a picture or a network is being chosen for it.
    const lesson = place < 0 ? spliced(this.lesson, this.place, 0, scene) : spliced(this.lesson, place, 1, scene);
    this.edit(lesson, { chosen: scene.id, group: group && `${scene.id} ${group}` });
  }

  /** @param {"undo" | "redo"} direction */
  travel(direction) {
    const version = this.history.travel(direction, this.lesson);
    if (!version) return;
    this.#show(version);
    this.#saveSoon();
  }

  /** Saves now. If it cannot, `failure` says why. */
  save() {
    return this.#inTurn(() => this.#save()).catch(() => {});
  }

  /** Takes up edits that were made elsewhere, as soon as the server can be reached. */
  refresh() {
    return this.#inTurn(async () => {
      // A save that is due will find them, and knows what to make of an answer that was lost.
      if (this.isSaved) this.#takeUp(await this.store.load(this.saved.id));
    }).catch((error) => this.#refreshLater(error));
  }

  /** @param {unknown} error Why the lesson could not be fetched. */
  #refreshLater(error) {
    clearTimeout(this.#refreshTimer);
    if (mayPass(asRefusal(error))) this.#refreshTimer = setTimeout(() => this.refresh(), RETRY_MS);
  }

  /** Moves the work into a new lesson, as when its own has been deleted. */
  saveAsNew() {
    return this.#inTurn(() => this.#save(true));
  }

  /** Returns the id of the teacher's own lesson, which a built-in one first has to become. */
  ownId() {
    return this.#inTurn(async () => {
      if (this.saved.builtIn) await this.#save(true);
      return this.saved.id;
    });
  }

  /**
   * Has the server change the lesson, as one step that can be undone.
   * @template T
   * @param {(saved: Stored) => Promise<T>} change
   */
  changeOnServer(change) {
    return this.#inTurn(async () => {
      await this.#save(this.saved.builtIn);
      this.#takeUp(await this.store.load(this.saved.id));
      const start = { lesson: this.lesson, chosen: this.chosen };
      try {
        return await change(this.saved);
      } finally {
        // A change that was cancelled or cut off may still have been made. One that was made must not seem to have failed.
        const stored = await this.store.load(this.saved.id).catch((error) => this.#refreshLater(error));
        if (stored) this.#takeUpOwnChange(stored, start);
      }
    });
  }

  /**
   * @param {Stored} stored
   * @param {Version} start What was being edited when the change was asked for.
   */
  #takeUpOwnChange(stored, start) {
    const before = { lesson: this.lesson, chosen: this.chosen };
    this.#takeUp(stored, { isMine: true });
    const added = this.lesson.scenes.find(({ id }) => placeOf(before.lesson, id) < 0);
    // Someone who has cancelled and gone back to work must not find their typing in another scene.
    const hasWaited = before.lesson === start.lesson && before.chosen === start.chosen;
    const after = { lesson: this.lesson, chosen: added && hasWaited ? added.id : this.chosen };
    if (!isEqual(after.lesson, before.lesson)) this.history.record({ before, after });
    this.#show(after);
  }

  /**
   * @template T
   * @param {() => Promise<T>} work
   */
  #inTurn(work) {
    const result = this.#queue.then(work);
    this.#queue = result.catch(() => {});
    return result;
  }

  /** @param {Version} version */
  #show({ lesson, chosen }) {
    const neighbour = lesson.scenes[Math.min(this.place, lesson.scenes.length - 1)];
    this.lesson = lesson;
    this.chosen = placeOf(lesson, chosen) < 0 ? neighbour.id : chosen;
    this.#notify();
  }

  #notify() {
    for (const listener of this.#listeners) listener();
  }

  /** Waits for a pause in the typing, but not so long that the preview falls far behind. */
  #saveSoon(delay = TYPING_PAUSE_MS) {
    this.#waitingSince ??= Date.now();
    if (Date.now() - this.#waitingSince > LONGEST_WAIT_MS) return;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.save(), delay);
  }

  async #save(asNew = false) {
    clearTimeout(this.#timer);
    this.#waitingSince = undefined;
    try {
      if (asNew || this.#newId || (this.saved.builtIn && !this.isSaved)) await this.#moveToNewLesson();
      // A repeat of a save succeeds, where a newer one would clash with the one whose answer was lost.
      if (this.#unanswered) await this.#send(this.#unanswered);
      if (!this.isSaved) await this.#send(this.lesson);
      this.failure = undefined;
    } catch (error) {
      this.failure = asRefusal(error);
      if (mayPass(this.failure)) this.#saveSoon(RETRY_MS);
      throw error;
    } finally {
      this.#notify();
    }
  }

  async #moveToNewLesson() {
    this.#newId ??= await this.store.create();
    this.saved = await this.store.load(this.#newId);
    this.#newId = this.#unanswered = undefined;
  }

  /** @param {Lesson} lesson */
  async #send(lesson, merges = 0) {
    try {
      this.#unanswered = lesson;
      const { revision, problems } = await this.store.save(this.saved, lesson);
      this.saved = { id: this.saved.id, revision, problems, lesson };
      this.#unanswered = undefined;
    } catch (error) {
      const refusal = asRefusal(error);
      if (!mayPass(refusal)) this.#unanswered = undefined;
      if (refusal.code !== "stale" || merges === MAX_MERGES) throw error;
      this.#takeUp(await this.store.load(this.saved.id));
      if (!this.isSaved) await this.#send(this.lesson, merges + 1);
    }
  }

  /** @param {Stored} stored */
  #takeUp(stored, { isMine = false } = {}) {
    if (stored.revision === this.saved.revision) return;
    const theirs = withDistinctIds(stored.lesson);
    let { lesson, rivals, rivalTitle } = merge(this.saved.lesson, this.lesson, theirs);
    rivals = rivals.map((rival) => {
      const copy = { ...rival, id: randomName() };
      lesson = spliced(lesson, placeOf(lesson, rival.id) + 1, 0, copy);
      return copy;
    });
    const isAsStored = isEqual(lesson, theirs);
    this.saved = { ...stored, lesson: isAsStored ? lesson : theirs };
    this.#show({ lesson, chosen: this.chosen });
    if (!isAsStored) this.#saveSoon();
    if (!isMine) this.onMerged({ lesson, rivals, rivalTitle });
  }
}

/**
 * Reports whether a failure to save may pass by itself.
 * @param {Refusal} refusal
 */
export function mayPass(refusal) {
  return isTemporary(refusal) || refusal.code === "unconfirmed" || refusal.code === "not-saved";
}
