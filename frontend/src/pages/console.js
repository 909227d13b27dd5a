import { showAfterwards } from "../console/afterwards.js";
import { showAsking } from "../console/ask.js";
import { showClass } from "../console/class.js";
import { showDesk } from "../console/desk.js";
import { press } from "../console/keys.js";
import { showModeration } from "../console/moderation.js";
import { acceptOwnData } from "../console/own-data.js";
import { sharePointer } from "../console/pointer.js";
import { showRules } from "../console/rules.js";
import { wireStage } from "../console/stage.js";
import { showStudents } from "../console/students.js";
import { showWall } from "../console/wall.js";
import { LessonEditor } from "../lesson/editor.js";
import { showNext } from "../lesson/next.js";
import { LiveRoom } from "../link/live.js";
import { readStaffLink } from "../link/staff.js";
import { Screen } from "../screen.js";
import { invite } from "../views/invite.js";
import { showDeadEnd } from "../views/notices.js";

const { code, token } = readStaffLink("console");
const cannotOpen = (/** @type {{message: string}} */ { message }) => showDeadEnd("This console has no room", message);

if (token) {
  const screen = new Screen();
  const room = new LiveRoom(screen, { code, token }, cannotOpen);
  const { send, editor } = showDesk(room);
  showRules(screen, send);
  showModeration(room, editor, send);
  showStudents(room, send);
  showAsking(editor, send);
  sharePointer(editor.probe, send);
  screen.show(invite(screen));
  showClass(room, send);
  showAfterwards(room, send);
  acceptOwnData(room, send);
  showWall(room, send);
  showNext(screen, send);
  new LessonEditor(room, send);
  wireStage(room, (key) => press(screen, key));
} else {
  cannotOpen({ message: "This address lacks the teacher's key. Open the room again from the home page." });
}
