import { request } from "../link/api.js";
import { readFragment } from "../link/fragment.js";
import { Screen } from "../model/screen.js";
import { t } from "../model/text.js";
import { showDeadEnd } from "../ui/notices.js";
import { releaseClickedControls } from "../ui/presses.js";
import { openWithHostKey } from "../ui/unlock.js";
import { startPage } from "./start.js";

// It goes by the recording's id, so that a teacher who has withdrawn the link can still cut the replay.
const path = `library/${encodeURIComponent(readFragment()[0] || "-")}`;

openWithHostKey({
  load: (token) => request("GET", path, { token }),
  show(_, token) {
    // To the views that it shares with the player, this is a replay.
    startPage("replay", new Screen(), () => ({ recordingAt: { path: `${path}/recording`, token } }));
    releaseClickedControls();
  },
  missing: (reason) => showDeadEnd(t("replay.cannotShow"), reason),
});
