/**
 * @import {LiveRoom} from "../link/live.js"
 * @import {Screen} from "../screen.js"
 * @import {Send} from "./controls.js"
 */
import { onClick } from "../dom.js";
import { titleOf } from "../model/scene.js";
import { showLab } from "../views/lab.js";
import { explainingRefusals, toast } from "../views/notices.js";
import { enableEditing } from "../views/tools.js";
import { enableBrush } from "./brush.js";
import { showControls } from "./controls.js";
import { wireDrawers } from "./drawers.js";
import { enableFiles } from "./files.js";
import { enableHandEdits } from "./hand.js";
import { listenToKeys } from "./keys.js";
import { showMore } from "./more.js";
import { enableRewind } from "./rewind.js";
import { sceneMenu } from "./scene-menu.js";
import { showTuning } from "./tuning.js";
import { showWalkControls } from "./walk.js";

/**
 * Says so if more than a point or a weight has gone back, since the teacher may have meant a setting.
 * @param {Screen} screen
 * @param {Send} send
 */
async function undo(screen, send) {
  const before = screen.state?.setup;
  const { error } = await send({ type: "undo" });
  if (error || !screen.state || screen.state.setup === before) return;
  const { setup, frame } = screen.state;
  toast(`Back at epoch ${frame.epoch} of “${titleOf(setup) || "The class's points"}”. Ctrl+Shift+Z takes this back.`);
}

/**
 * Shows a lab with all its controls, for the teacher or for a fork's guest.
 * Returns the means to do more with it.
 * @param {LiveRoom} room
 */
export function showDesk(room) {
  const { screen } = room;
  const send = explainingRefusals(room);
  const { probe, curve, diagram } = showLab(screen, { room, send });
  const editor = enableEditing(probe, send);
  showWalkControls(editor, send);
  enableRewind(screen, curve, send);
  enableHandEdits(editor, diagram, send);
  showControls(screen, send);
  screen.show(sceneMenu(screen, send));
  showMore(screen, send);
  showTuning(screen, send);
  enableFiles(screen, send);
  enableBrush(editor, send);
  wireDrawers();
  listenToKeys(screen);
  onClick("#undo", () => void undo(screen, send));
  onClick("#redo", () => void send({ type: "redo" }));
  return { send, editor };
}
