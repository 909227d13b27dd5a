/** @import {App} from "../../ui/app.js" */
import { Curve } from "../../ui/curve.js";

/**
 * Draws the cost over the epochs.
 * @param {App} app
 */
export function mount({ screen, curve }) {
  return { draw: new Curve(screen, curve).draw };
}
