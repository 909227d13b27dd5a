/** @import {App} from "../../ui/app.js" */
/**
 * Draws the points over the network's output.
 * @param {App} app
 */
export function mount({ plot }) {
  return { draw: plot.draw, isSmooth: true };
}
