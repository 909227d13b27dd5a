/** A student's place in an assignment, and what this device remembers of it. */
import { request, roomPath } from "./api.js";
import { randomName } from "./ids.js";
import { browserStorage } from "./storage.js";

/** @typedef {{code: string, token: string, alias: string}} OwnRoom */

export class Enrolment {
  /** @param {string} id The assignment's. */
  constructor(id) {
    this.id = id;
  }

  /** @returns {Promise<import("../model/terms.js").Terms>} */
  readTerms() {
    return request("GET", `assignments/${this.id}`);
  }

  /** @returns {OwnRoom | undefined} */
  get room() {
    const [code, token, alias] = browserStorage.get(`work.${this.id}`)?.split("\n") ?? [];
    return token ? { code, token, alias } : undefined;
  }

  /** Whether Start has been pressed on this device, even if its answer never came. */
  get hasAsked() {
    return browserStorage.get(`device.${this.id}`) !== undefined;
  }

  /** Asks for a room. The secret is stored first, so that a second try or a second tab finds the same one. */
  async join() {
    const device = browserStorage.get(`device.${this.id}`) ?? randomName();
    browserStorage.set(`device.${this.id}`, device);
    /** @type {OwnRoom} */
    const room = await request("POST", `assignments/${this.id}/join`, { body: { device } });
    this.remember(room);
    return room;
  }

  /** @param {OwnRoom} room */
  remember({ code, token, alias }) {
    browserStorage.set(`work.${this.id}`, [code, token, alias].join("\n"));
  }

  forget() {
    for (const name of ["device", "work"]) browserStorage.set(`${name}.${this.id}`, undefined);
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
