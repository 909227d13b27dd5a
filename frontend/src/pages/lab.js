import { asRefusal, request } from "../link/api.js";
import { LiveRoom } from "../link/live.js";
import { tabMemory } from "../link/memory.js";
import { readStaffLink, staffLink } from "../link/staff.js";
import { sceneOf } from "../model/scene.js";
import { Screen } from "../model/screen.js";
import { staged } from "../model/state.js";
import { find, onClick, onSubmit, set, setText } from "../ui/dom.js";
import { showDeadEnd, toast } from "../ui/notices.js";
import { leaveFor } from "../ui/presses.js";
import { saveScene } from "../ui/save.js";
import { showDesk } from "./desk.js";

const { code, token } = readStaffLink("lab");
const screen = new Screen();
const origin = tabMemory.get(`origin.${code}`);

/** @param {{message: string}} refusal */
function close({ message }) {
  if (screen.state) {
    screen.change({ closed: true });
    setText(find("#banner"), `${message} Press Keep to download it.`);
    return;
  }
  showDeadEnd("This lab is not open", message);
  if (origin) setText(set(find("#curtain a"), { href: origin }), "Go to the replay");
}

if (token) showDesk(new LiveRoom(screen, { code, token }, close));
else close({ message: "A private lab lives in the tab that opened it. Press “Try it from here” in the replay." });

set(find("#to-replay"), { href: origin, hidden: !origin });
onClick("#download", () => screen.state && saveScene(staged(screen.state)));

const hostKey = find("#new-class input", HTMLInputElement);
hostKey.value = tabMemory.get("hostKey") ?? "";
// A console refuses to be framed, so an embedded lab cannot lead to one.
set(find("#teachers"), { hidden: window !== top });
onSubmit(find("#new-class"), async () => {
  if (!screen.state) return;
  try {
    const body = { scene: sceneOf(staged(screen.state)) };
    const made = await request("POST", "rooms", { token: hostKey.value.trim(), body });
    await leaveFor(staffLink("console", made.code, made.teacherToken));
  } catch (error) {
    toast(asRefusal(error).message);
  }
});
