/**
 * All times here are the room's, in ms.
 * @typedef {{from: number, to: number}} Span
 * @typedef {Span & {text: string}} Caption
 * @typedef {{name: string, t: number, length: number}} Segment
 * @typedef {{segments: Segment[], cuts: Span[], captions: Caption[]}} Soundtrack
 */

import { Refused, request, send } from "../../link/api.js";
import { tabStorage } from "../../link/storage.js";
import { t } from "../../model/text.js";
import { toast } from "../../ui/notices.js";

/** One recording on the server, as the holder of the host key may read and change it. */
export class EditedReplay {
  #recording;
  #item;
  #token;

  /** @param {{path: string, token: string}} recordingAt */
  constructor({ path, token }) {
    this.#recording = path;
    this.#item = path.replace(/\/recording$/, "");
    this.#token = token;
  }

  /**
   * @param {string} method
   * @param {string} path
   * @param {object} [body]
   */
  #request(method, path, body) {
    return request(method, path, { token: this.#token, body });
  }

  /** @returns {Promise<{title: string, code?: string, ended: boolean}>} */
  listing() {
    return this.#request("GET", this.#item);
  }

  /** @returns {Promise<Soundtrack>} */
  soundtrack() {
    return this.#request("GET", `${this.#recording}/sound`);
  }

  /**
   * @param {Segment} segment
   * @param {BaseAudioContext} context The sound comes at its rate.
   */
  async decode({ name }, context) {
    const response = await send("GET", `${this.#recording}/sound/${name}`, { token: this.#token });
    return context.decodeAudioData(await response.arrayBuffer()).catch(() => {
      throw new Refused({ code: "bad-recording", message: t("replayEdit.cannotDecode") });
    });
  }

  /**
   * @param {Span} span
   * @param {Blob} file
   */
  addSound({ from, to }, file) {
    return this.#request("PUT", `${this.#item}/sound?t=${from}&length=${to - from}`, file);
  }

  /** @param {Span} span */
  cut(span) {
    return this.#request("POST", `${this.#item}/cuts`, span);
  }

  dropSound() {
    return this.#request("DELETE", `${this.#item}/sound`);
  }

  /**
   * @param {File} file
   * @returns {Promise<Caption[]>} With the file's own times.
   */
  async readCaptions(file) {
    return (await this.#request("POST", "captions", file)).captions;
  }

  /** @param {Caption[]} captions */
  setCaptions(captions) {
    return this.#request("PUT", `${this.#item}/captions`, { captions });
  }

  removeCaptions() {
    return this.#request("DELETE", `${this.#item}/captions`);
  }
}

/**
 * Loads the page afresh, so that it shows what a student would now get. The promise never settles, which keeps the button busy.
 * @param {string} done What to say then.
 */
export function reloadAndSay(done) {
  tabStorage.set("replayEdited", done);
  location.reload();
  return new Promise(() => {});
}

export function sayWhatWasDone() {
  const done = tabStorage.get("replayEdited");
  tabStorage.set("replayEdited", undefined);
  if (done) toast(done);
}
