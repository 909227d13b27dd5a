/** @import {LiveRoom} from "../link/live.js" */
import { onClick } from "../dom.js";
import { showLab } from "../views/lab.js";
import { explainingRefusals } from "../views/notices.js";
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
  onClick("#undo", () => void send({ type: "undo" }));
  onClick("#redo", () => void send({ type: "redo" }));
  return { send, editor };
}
