/** @import {LiveRoom} from "../link/live.js" */
import { onClick } from "../dom.js";
import { showLab } from "../views/lab.js";
import { explainingRefusals } from "../views/notices.js";
import { enableEditing } from "../views/tools.js";
import { showControls } from "./controls.js";
import { wireDrawers } from "./drawers.js";
import { enableHandEdits } from "./hand.js";
import { listenToKeys } from "./keys.js";
import { showMore } from "./more.js";
import { enableRewind } from "./rewind.js";
import { enableSceneFiles } from "./scene-files.js";
import { sceneMenu } from "./scene-menu.js";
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
  enableSceneFiles(screen, send);
  wireDrawers();
  listenToKeys();
  onClick("#undo", () => send({ type: "undo" }));
  onClick("#redo", () => send({ type: "redo" }));
  return { send, editor };
}
