/**
 * @import {Screen} from "../screen.js"
 * @import {Send} from "./controls.js"
 */
import { find, onClick, setText } from "../dom.js";
import { changeDetector } from "../screen.js";
import { openDrawer } from "./drawers.js";

/**
 * Wires the drawer of less common things to do with the lab.
 * @param {Screen} screen
 * @param {Send} send
 */
export function showMore(screen, send) {
  find("#longer").addEventListener("submit", async (event) => {
    event.preventDefault();
    const { error } = await send({ type: "train", epochs: find("#epochs", HTMLInputElement).valueAsNumber });
    if (!error) openDrawer(undefined);
  });
  const speed = find("#speed", HTMLSelectElement);
  speed.addEventListener("change", () => {
    const run = screen.state?.run;
    if (run?.running && !run.until) void send({ type: "play", speed: Number(speed.value) });
  });
  const width = find("#width", HTMLInputElement);
  width.addEventListener("change", async () => {
    await send({ type: "configure", hidden: width.valueAsNumber === 0 ? [] : [width.valueAsNumber] });
    showWidth();
  });
  const showWidth = () => {
    const hidden = screen.state?.setup.network.hidden ?? [];
    width.value = hidden.length > 1 ? "" : String(hidden[0] ?? 0);
  };
  onClick("#reseed", () => send({ type: "reseed" }));
  onClick("#clear", () => send({ type: "clearPoints" }));
  const changed = changeDetector();
  screen.show(({ state }) => {
    if (!changed(state.setup)) return;
    setText(find("#seed"), String(state.setup.seed));
    showWidth();
  });
}
