import { LiveRoom } from "../link/live.js";
import { PREVIEW, previewRoom } from "../link/preview.js";
import { readStaffLink, remoteChannel } from "../link/staff.js";
import { Screen } from "../model/screen.js";
import { t } from "../model/text.js";
import { toggleFullscreen } from "../ui/fullscreen.js";
import { showDeadEnd } from "../ui/notices.js";
import { keyPasser } from "../ui/remote.js";
import { startPage } from "./start.js";

const { code, token } = readStaffLink("projector");
const cannotShow = (/** @type {{message: string}} */ { message }) => showDeadEnd(t("projector.noRoom"), message);

const screen = new Screen();
screen.isStage = true;
remoteChannel(screen, ({ follow }) => follow && location.replace(follow));
if (code === PREVIEW) {
  startPage("projector", screen, () => ({ room: previewRoom(screen) }));
} else if (token) {
  const room = new LiveRoom(screen, { code, token }, cannotShow);
  // A clicker types into whichever window has the focus, and that is often this one.
  startPage("projector", screen, () => ({ room })).passToConsole = keyPasser(screen);
} else {
  cannotShow({ message: t("projector.noKey") });
}
addEventListener("dblclick", toggleFullscreen);
