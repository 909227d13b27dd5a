import { LiveRoom } from "../link/live.js";
import { readStaffLink } from "../link/staff.js";
import { Screen } from "../model/screen.js";
import serverSentences from "../model/server-sentences.js";
import { addSentences, t } from "../model/text.js";
import { showDeadEnd } from "../ui/notices.js";
import { releaseClickedControls } from "../ui/presses.js";
import { controlsOf } from "./editing.js";
import { startPage } from "./start.js";

// A lesson's next move is in the server's words, and is on the console from its first frame.
addSentences(serverSentences);

const { code, token } = readStaffLink("console");
const cannotOpen = (/** @type {{message: string}} */ { message }) => {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close(); // or one would cover the reason
  showDeadEnd(t("console.noRoom"), message);
};

if (token) {
  const screen = new Screen();
  startPage("console", screen, (probe) => controlsOf(new LiveRoom(screen, { code, token }, cannotOpen), probe));
  releaseClickedControls();
} else {
  cannotOpen({ message: t("console.noKey") });
}
