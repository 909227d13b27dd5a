/**
 * @import {Answer, Command} from "../model/protocol.js"
 * @import {Point} from "../model/types.js"
 * @import {Screen} from "../model/screen.js"
 */

import { changeDetector } from "../model/screen.js";
import { newCommandId } from "./ids.js";
import { tabStorage } from "./storage.js";
import { wait } from "./wait.js";

/**
 * @typedef {Partial<Pick<Point, "x1" | "x2" | "y">>} Fields
 * @typedef {{type: "addPoint" | "editPoint" | "deletePoint", id: string, point: number, fields: Fields, inScene?: number, exploration?: number, sent?: boolean}} Edit
 */

// Keeps a drag well under the server's limit on a student's commands.
const DRAG_GAP_MS = 50;

/**
 * Shows this screen's edits at once, until the server confirms or refuses them.
 * A point has one edit under way at a time, so a drag sends only its latest position.
 */
export class Edits {
  /** @type {Edit[]} */ #edits = [];
  /** A new point has a negative id until the server gives it one. */
  #lastOwnId = 0;
  /** @type {Map<number, number>} */ #givenIds = new Map();
  #version = 0;
  #changed = changeDetector();
  /** @type {Point[]} */ #shown = [];

  /**
   * @param {Screen} screen
   * @param {(command: Command) => Promise<Answer>} send It also reports refusals.
   */
  constructor(screen, send) {
    this.screen = screen;
    this.send = send;
    screen.withOwnEdits = (points) => {
      const { exploration, class: rules } = screen.state ?? {};
      if (this.#changed(points, this.#version, rules?.sceneId)) {
        const here = this.#edits.filter((edit) => edit.exploration === exploration && edit.inScene === rules?.sceneId);
        this.#shown = here.reduce((list, edit) => this.#make(list, edit), points);
      }
      return this.#shown;
    };
    // Someone who is offline may well try reloading. Each edit keeps its id, so none is made twice.
    this.#edits = JSON.parse(tabStorage.get(this.#storageName) ?? "[]");
    this.#lastOwnId = Math.min(0, ...this.#edits.map(({ point }) => point));
    this.#advance();
  }

  get #storageName() {
    return `edits.${this.screen.seat}`;
  }

  get author() {
    return this.screen.you?.role === "student" ? this.screen.you.number : 0;
  }

  /** @param {Fields} fields */
  add(fields) {
    this.#queue({ type: "addPoint", point: --this.#lastOwnId, fields });
  }

  /**
   * @param {number} id
   * @param {Fields} fields
   */
  change(id, fields) {
    const point = this.#givenIds.get(id) ?? id;
    const scene = this.screen.state?.class.sceneId;
    const unsent = this.#edits.find(
      (edit) => edit.point === point && edit.inScene === scene && edit.type === "editPoint" && !edit.sent,
    );
    this.#edits = this.#edits.filter((edit) => edit !== unsent);
    this.#queue({ type: "editPoint", point, fields: { ...unsent?.fields, ...fields } });
  }

  /** @param {number} id */
  remove(id) {
    this.#queue({ type: "deletePoint", point: this.#givenIds.get(id) ?? id, fields: {} });
  }

  /**
   * @param {Point[]} points
   * @param {Edit} edit
   * @returns {Point[]}
   */
  #make(points, { type, point: id, fields, exploration }) {
    if (type === "deletePoint") return points.filter((point) => point.id !== id);
    if (type === "editPoint") return points.map((point) => (point.id === id ? { ...point, ...fields } : point));
    const testOnly = !exploration && this.screen.state?.class.task === "test-points";
    return [...points, { id, author: this.author, x1: 0, x2: 0, x3: 1, y: 0, heldOut: testOnly, testOnly, ...fields }];
  }

  /** @param {Omit<Edit, "id">} edit */
  #queue(edit) {
    const { exploration, class: rules } = this.screen.state ?? {};
    this.#edits.push({ ...edit, id: newCommandId(), inScene: rules?.sceneId, exploration });
    this.#advance();
  }

  #advance() {
    this.#version++;
    this.screen.redraw();
    const unanswered = this.#edits.map(({ sent: _, ...edit }) => edit);
    tabStorage.set(this.#storageName, unanswered.length > 0 ? JSON.stringify(unanswered) : undefined);
    const busy = new Set();
    let isFreeingQuota = false;
    for (const edit of this.#edits) {
      // A new point must not overtake the deletion that makes room for it in the quota.
      const held = busy.has(edit.point) || (isFreeingQuota && edit.type === "addPoint");
      if (!edit.sent && !held) void this.#deliver(edit);
      isFreeingQuota ||= edit.type === "deletePoint" && !edit.sent;
      busy.add(edit.point);
    }
  }

  /** @param {Edit} edit */
  async #deliver(edit) {
    edit.sent = true;
    const { type, point } = edit;
    const gap = type === "editPoint" && wait(DRAG_GAP_MS);
    const answer = await this.send(commandOf(edit));
    if (gap) await gap;

    // Later edits of the same point depend on a refused one, so they are dropped too.
    this.#edits = this.#edits.filter((other) => other !== edit && !(answer.error && other.point === point));
    if (answer.point) {
      this.#givenIds.set(point, answer.point);
      for (const other of this.#edits) if (other.point === point) other.point = answer.point;
      if (this.screen.selected === point) this.screen.selected = answer.point;
    }
    this.#advance();
  }
}

/**
 * @param {Edit} edit
 * @returns {Command}
 */
function commandOf({ type, id, point, fields, inScene, exploration }) {
  const common = { id, inScene, own: exploration ? true : undefined };
  if (type === "addPoint") return { type, ...common, x1: 0, y: 0, ...fields };
  return type === "editPoint" ? { type, ...common, point, ...fields } : { type, ...common, point };
}
