import { showClass } from "../features/class/class.js";
import { showAfterwards } from "../features/class/ending.js";
import { showRules } from "../features/class/rules.js";
import { showWall } from "../features/explore/wall.js";
import { acceptOwnData } from "../features/files/import.js";
import { invite } from "../features/invite/invite.js";
import { LessonEditor } from "../features/lesson/editor.js";
import { showNext } from "../features/lesson/next.js";
import { sharePointer } from "../features/plot/pointer.js";
import { wireStage } from "../features/present/present.js";
import { showAsking } from "../features/question/ask.js";
import { showModeration } from "../features/students/moderation.js";
import { showStudents } from "../features/students/students.js";
import { LiveRoom } from "../link/live.js";
import { readStaffLink } from "../link/staff.js";
import { Screen } from "../model/screen.js";
import { press } from "../ui/actions.js";
import { showDeadEnd } from "../ui/notices.js";
import { showDesk } from "./desk.js";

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
