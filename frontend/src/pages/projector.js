import { invite } from "../features/invite/invite.js";
import { LiveRoom } from "../link/live.js";
import { readStaffLink, remoteChannel } from "../link/staff.js";
import { Screen } from "../model/screen.js";
import { nameOfKey } from "../ui/key-names.js";
import { showDeadEnd } from "../ui/notices.js";
import { showLab } from "./start.js";

const { code, token } = readStaffLink("projector");
const cannotShow = (/** @type {{message: string}} */ { message }) => showDeadEnd("This projector has no room", message);

const screen = new Screen();
if (token) {
  showLab(screen, { room: new LiveRoom(screen, { code, token }, cannotShow) });
  screen.show(invite(screen));
} else {
  cannotShow({ message: "Press “Projector” on the console." });
}

// A clicker types into whichever window has the focus, and that is often this one.
const tellConsole = remoteChannel(screen, ({ follow }) => follow && location.replace(follow));
const fillDisplay = () =>
  void (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen?.());
addEventListener("dblclick", fillDisplay);
addEventListener("keydown", (event) => {
  const key = nameOfKey(event);
  if (key === "f") fillDisplay();
  else if (key) tellConsole({ key });
});
