/** @import {EditingApp} from "../../ui/app.js" */

import { find, onSubmit } from "../../ui/dom.js";
import { closeDrawer } from "../../ui/drawers.js";

/**
 * Wires the longer ways to train.
 * @param {EditingApp} app
 */
export function mount({ screen, send }) {
  onSubmit(find("#longer"), async () => {
    const { error } = await send({ type: "train", epochs: find("#epochs", HTMLInputElement).valueAsNumber });
    if (!error) closeDrawer();
  });
  const menu = find("#speed", HTMLSelectElement);
  let speed = 1;
  menu.addEventListener("change", () => {
    speed = Number(menu.value);
    const run = screen.state?.run;
    if (run?.running && !run.until) void send({ type: "play", speed });
  });
  return { speed: () => speed };
}
