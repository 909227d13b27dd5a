/**
 * @import {Screen} from "../model/screen.js"
 * @import {State} from "../model/types.js"
 * @import {Backdrop, Chart} from "./curve.js"
 */
import { changeDetector } from "../model/screen.js";

/** What the cost curve shares with other views. It is apart from the drawing, which a phone loads after its first plot. */
export class CurveChoices {
  /** @type {Chart | undefined} As it was last drawn. */ chart;
  /** @type {(state: State) => Backdrop | undefined} It returns the same object until there is something else to draw. */
  backdropOf = () => undefined;
  /** @type {boolean | undefined} This screen's own choice, until the teacher makes another. */ #ownLog;
  #changed = changeDetector();

  /** @param {Screen} screen */
  constructor(screen) {
    this.screen = screen;
  }

  get isLog() {
    const shared = this.screen.state?.display.logCost;
    if (this.#changed(shared)) this.#ownLog = undefined;
    return this.#ownLog ?? shared ?? false;
  }

  toggleLog() {
    this.#ownLog = !this.isLog;
    this.screen.redraw();
  }
}
