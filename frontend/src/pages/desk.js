/**
 * @import {LiveRoom} from "../link/live.js"
 * @import {Screen} from "../model/screen.js"
 * @import {Send} from "../link/live.js"
 */

import { showControls } from "../features/controls/controls.js";
import { showMore } from "../features/controls/more.js";
import { enableRewind } from "../features/curve/rewind.js";
import { enableFiles } from "../features/files/files.js";
import { sceneMenu } from "../features/scenes/scene-menu.js";
import { showTuning } from "../features/settings/settings.js";
import { enableBrush } from "../features/tools/brush.js";
import { enableEditing } from "../features/tools/tools.js";
import { showWalkControls } from "../features/view-controls/view-controls.js";
import { enableHandEdits } from "../features/weights/weights.js";
import { titleOf } from "../model/scene.js";
import { listenToKeys } from "../ui/actions.js";
import { onClick } from "../ui/dom.js";
import { wireDrawers } from "../ui/drawers.js";
import { explainingRefusals, toast } from "../ui/notices.js";
import { showLab } from "./start.js";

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
