/**
 * @import {Block, Preview} from "../../model/protocol.js"
 * @import {State} from "../../model/types.js"
 * @import {Draft} from "./draft.js"
 */

import { Refused } from "../../link/api.js";
import { apply } from "../../model/state.js";
import { say } from "../../model/text.js";
import { problemsIn } from "../../ui/prose.js";
import { placeOf } from "./lesson.js";
import { lessonPath, requestInTime } from "./store.js";

/** @typedef {Preview & {state: State, prose?: Block[]}} ScenePreview */

/** Has the server play the saved lesson's scenes, and remembers what that showed about each. */
export class Previews {
  /** @type {Map<string, {state: State, flags: string[]}>} By the scene's id. */ #known = new Map();
  /** @type {Map<string, Promise<ScenePreview>>} The list and the preview often want the same. */
  #underWay = new Map();
  /** @type {(() => void)[]} */ #listeners = [];

  /**
   * @param {Draft} draft
   * @param {string} token
   */
  constructor(draft, token) {
    this.draft = draft;
    this.token = token;
  }

  /** @param {() => void} listener It is called now, and whenever the draft or what is known of a scene changes. */
  watch(listener) {
    this.#listeners.push(listener);
    this.draft.watch(listener);
  }

  /**
   * Returns a scene's state when it was last previewed, which outlasts a mistake in it.
   * @param {string} id
   */
  stateOf(id) {
    return this.#known.get(id)?.state;
  }

  /**
   * Returns a sentence for each mistake in a scene: the server's, and formulas or pictures that cannot be shown.
   * @param {string} id
   */
  mistakesIn(id) {
    return [...this.draft.problemsOf(id).map(say), ...(this.#known.get(id)?.flags ?? [])];
  }

  /**
   * Reports whether a scene's preview has nothing in it. A mistake leaves a scene only its slide.
   * @param {string} id
   * @param {ScenePreview} preview
   */
  isBlank(id, { state: { slide } }) {
    return this.draft.problemsOf(id).length > 0 && !slide?.text && !slide?.page;
  }

  /**
   * @param {string} id Of a scene in the saved lesson.
   * @param {number} presses Of Next.
   */
  fetch(id, presses) {
    const { saved } = this.draft;
    const path = `${lessonPath(saved.id)}/scenes/${placeOf(saved.lesson, id) + 1}?presses=${presses}`;
    const key = `${saved.revision} ${path}`;
    const preview = this.#underWay.get(key) ?? this.#request(id, path).finally(() => this.#underWay.delete(key));
    this.#underWay.set(key, preview);
    return preview;
  }

  /**
   * @param {string} id
   * @param {string} path
   * @returns {Promise<ScenePreview>}
   */
  async #request(id, path) {
    const { saved } = this.draft;
    const preview = await requestInTime("GET", path, { token: this.token });
    // A number means the same scene only within one revision.
    if (preview.revision !== saved.revision) {
      if (saved === this.draft.saved) void this.draft.refresh();
      throw new Refused({ code: "stale", message: "" });
    }
    const state = apply(undefined, preview.snapshot);
    // A save of another scene may have overtaken it, and then nothing would ask for this one again.
    if (saved.revision === this.draft.saved.revision || !this.#known.has(id))
      this.#learn(id, state, preview.prose ?? []);
    return { ...preview, state };
  }

  /**
   * @param {string} id
   * @param {State} state
   * @param {Block[]} prose
   */
  #learn(id, state, prose) {
    const earlier = this.draft.problemsOf(id).length > 0 ? this.stateOf(id) : undefined;
    this.#known.set(id, { state: earlier ?? state, flags: [...new Set(problemsIn(prose))] });
    for (const listener of this.#listeners) listener();
  }
}
