/**
 * @import {Screen} from "../../model/screen.js"
 * @import {Send} from "../../link/live.js"
 */
import { find, onClick, onSubmit } from "../../ui/dom.js";
import { openDrawer } from "../../ui/drawers.js";

/**
 * Wires the drawer of less common things to do with the lab.
 * @param {Screen} screen
 * @param {Send} send
 */
export function showMore(screen, send) {
  onSubmit(find("#longer"), async () => {
    const { error } = await send({ type: "train", epochs: find("#epochs", HTMLInputElement).valueAsNumber });
    if (!error) openDrawer(undefined);
  });
  const speed = find("#speed", HTMLSelectElement);
  speed.addEventListener("change", () => {
    const run = screen.state?.run;
    if (run?.running && !run.until) void send({ type: "play", speed: Number(speed.value) });
  });
  onClick("#clear", () => send({ type: "clearPoints" }));
}
