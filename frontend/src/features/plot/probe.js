/** @import {App} from "../../ui/app.js" */
/**
 * Shows the network's answer at the place being pointed at.
 * @param {App} app
 */
export function mount({ probe }) {
  return { draw: probe.draw };
}
