import { LiveRoom } from "../link/live.js";
import { readStaffLink } from "../link/staff.js";
import { tabStorage } from "../link/storage.js";
import { Screen } from "../model/screen.js";
import { t } from "../model/text.js";
import { find, set, setText } from "../ui/dom.js";
import { showDeadEnd } from "../ui/notices.js";
import { releaseClickedControls } from "../ui/presses.js";
import { controlsOf } from "./editing.js";
import { startPage } from "./start.js";

const { code, token } = readStaffLink("lab");
const screen = new Screen();
const origin = tabStorage.get(`origin.${code}`);

/** @param {{message: string}} refusal */
function close({ message }) {
  if (screen.state) {
    screen.change({ closed: true });
    setText(find("#banner"), t("fork.closed", { reason: message }));
    return;
  }
  showDeadEnd(t("fork.notOpen"), message);
  if (origin) setText(set(find("#curtain a"), { href: origin }), t("fork.goToReplay"));
}

if (token) startPage("lab", screen, (probe) => controlsOf(new LiveRoom(screen, { code, token }, close), probe));
else close({ message: t("fork.otherTab") });
releaseClickedControls();
const wayBack = set(find("#to-replay"), { href: origin, hidden: !origin });
if (tabStorage.get(`listening.${code}`)) {
  setText(wayBack, t("fork.carryOnListening"));
  wayBack.addEventListener("click", () => tabStorage.set("carryOn", "yes"));
}
