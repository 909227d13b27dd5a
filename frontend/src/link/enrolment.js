/** A student's place in an assignment, and what this device remembers of it. */
import { request, roomPath } from "./api.js";
import { randomName } from "./ids.js";
import { keepPass, pass } from "./learner.js";
import { browserStorage, entryStorage } from "./storage.js";

/** @typedef {{code: string, token: string, alias: string}} OwnRoom */

export class Enrolment {
  /** @param {string} id The assignment's. */
  constructor(id) {
    this.id = id;
    /** A learner's pass finds their work on any device, so only this page keeps it, and the device's own is left alone. */
    this.learner = pass || undefined;
    this.storage = pass ? entryStorage : browserStorage;
    this.name = pass ? `${id}.${pass}` : id;
  }

  /** @returns {Promise<import("../model/terms.js").Terms & {needsLaunch?: boolean}>} */
  readTerms() {
    return request("GET", `assignments/${this.id}`);
  }

  /** @returns {OwnRoom | undefined} */
  get room() {
    const [code, token, alias] = this.storage.get(`work.${this.name}`)?.split("\n") ?? [];
    return token ? { code, token, alias } : undefined;
  }

  /** Whether Start has been pressed on this device, even if its answer never came. */
  get hasAsked() {
    return this.storage.get(`device.${this.name}`) !== undefined;
  }

  /** Asks for a room. The secret is stored first, so that a second try or a second tab finds the same one. */
  async join() {
    const device = this.storage.get(`device.${this.name}`) ?? randomName();
    this.storage.set(`device.${this.name}`, device);
    /** @type {OwnRoom} */
    const room = await request("POST", `assignments/${this.id}/join`, { body: { device, learner: this.learner } });
    this.remember(room);
    return room;
  }

  /** @param {OwnRoom} room */
  remember({ code, token, alias }) {
    this.storage.set(`work.${this.name}`, [code, token, alias].join("\n"));
  }

  forget() {
    for (const name of ["device", "work"]) this.storage.set(`${name}.${this.name}`, undefined);
    if (this.learner) keepPass("");
  }
}

/** Reports whether this browser will still know a student once the tab has been closed. */
export function canRemember() {
  return browserStorage.set("trial", "yes") && browserStorage.set("trial", undefined);
}

/**
 * Returns a student's personal link, with its QR code and the assignment that it belongs to.
 * @param {{code: string, token: string}} room
 * @returns {Promise<{assignment: string, alias: string, url: string, qr: string[]}>}
 */
export function readPersonalLink({ code, token }) {
  return request("GET", `${roomPath(code)}/link`, { token });
}
