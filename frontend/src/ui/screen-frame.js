/** @import {Screen} from "../model/screen.js" */

import { PREVIEW } from "../link/preview.js";
import { html, measure } from "./dom.js";

const FIRST_PATIENCE_MS = 15_000;

const DEVICES = {
  projector: { page: "projector", role: "projector", width: 1280, height: 720 },
  phone: { page: "join", role: "student", width: 360, height: 640 },
};

/** The projector's or a phone's own page, scaled to fit an element, which shows whatever state it is given. */
export class ScreenFrame {
  /** @type {Partial<Screen>} */ #shown;

  /**
   * @param {HTMLElement} holder It must have a size of its own, and be positioned.
   * @param {keyof typeof DEVICES} device
   * @param {string} title
   */
  constructor(holder, device, title) {
    const { page, role, width, height } = DEVICES[device];
    this.#shown = { you: { role, number: 0, room: "", history: "" } };
    this.element = html("iframe", { src: `${page}#${PREVIEW}`, title, width, height, inert: true });
    this.element.style.cssText = "position: absolute; top: 50%; left: 50%; border: 0";
    /** @type {ReturnType<typeof setTimeout> | undefined} */
    let timer;
    // A frame that bad Wi-Fi has cut off loads afresh when it is put back, and each try gets longer.
    const load = (/** @type {number} */ patience) => {
      holder.append(this.element);
      timer = setTimeout(() => load(2 * patience), patience);
    };
    this.element.addEventListener("ready", () => {
      clearTimeout(timer);
      this.show({});
    });
    const box = measure(holder, () => {
      const scale = Math.min(box.width / width, box.height / height);
      this.element.style.transform = `translate(-50%, -50%) scale(${scale})`;
    });
    load(FIRST_PATIENCE_MS);
  }

  /** @param {Partial<Screen>} changes Such as the state and the invite. */
  show(changes) {
    Object.assign(this.#shown, changes, { jumped: false });
    // If the page failed to load, the frame holds the browser's own, whose window would throw and whose document is null.
    this.element.contentDocument?.defaultView?.dispatchEvent(
      new CustomEvent("preview", { detail: { ...this.#shown, ...changes } }),
    );
  }
}
