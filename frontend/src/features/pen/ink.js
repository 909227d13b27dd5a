/** @import {View} from "../../model/screen.js" */

import { changeDetector } from "../../model/screen.js";
import { find } from "../../ui/dom.js";
import { inkLayer, SURFACES } from "./layer.js";

/** Draws the teacher's lines over the slide and the plot. */
export function mount() {
  const layers = Object.entries(SURFACES).map(([name, selector]) => ({ name, selector, ...inkLayer() }));
  const changed = changeDetector();
  /** @type {View} */
  const draw = ({ state: { ink } }) => {
    if (!changed(ink)) return;
    for (const { name, selector, element, show } of layers) {
      const strokes = ink?.filter(({ on }) => on === name) ?? [];
      show(strokes);
      if (strokes.length === 0) element.remove();
      else if (!element.isConnected) find(selector).append(element);
    }
  };
  return { draw };
}
