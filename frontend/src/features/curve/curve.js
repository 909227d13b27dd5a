/** @import {App} from "../../ui/app.js" */
/**
 * Draws the cost over the epochs.
 * @param {App} app
 */
export function mount({ curve }) {
  return { draw: curve.draw };
}
