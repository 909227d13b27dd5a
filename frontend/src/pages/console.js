import { showClass } from "../console/class.js";
import { showControls } from "../console/controls.js";
import { wireDrawers } from "../console/drawers.js";
import { enableHandEdits } from "../console/hand.js";
import { listenToKeys, press } from "../console/keys.js";
import { showMore } from "../console/more.js";
import { enableRewind } from "../console/rewind.js";
import { wireStage } from "../console/stage.js";
import { showWalkControls } from "../console/walk.js";
import { LiveRoom } from "../link/live.js";
import { readStaffLink } from "../link/staff.js";
import { Screen } from "../screen.js";
import { invite } from "../views/invite.js";
import { showLab } from "../views/lab.js";
import { explainingRefusals, showDeadEnd } from "../views/notices.js";
import { enableEditing } from "../views/tools.js";

const { code, token } = readStaffLink("console");
const cannotOpen = (/** @type {{message: string}} */ { message }) => showDeadEnd("This console has no room", message);

if (token) {
  const screen = new Screen();
  const room = new LiveRoom(screen, { code, token }, cannotOpen);
  const send = explainingRefusals(room);
  const { probe, curve, diagram } = showLab(screen, { room, send });
  screen.show(invite(screen));
  const editor = enableEditing(probe, send);
  showWalkControls(editor, send);
  enableRewind(screen, curve, send);
  enableHandEdits(editor, diagram, send);
  showControls(screen, send);
  showMore(screen, send);
  showClass(room, send);
  wireDrawers();
  wireStage(room, press);
  listenToKeys();
} else {
  cannotOpen({ message: "This address lacks the teacher's key. Open the room again from the home page." });
}
