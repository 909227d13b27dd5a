import { noteShare, receiveShare } from "../features/practice/receive.js";
import { readFragment } from "../link/fragment.js";
import { LiveRoom } from "../link/live.js";
import { restWhenIdle } from "../link/rest.js";
import { Screen } from "../model/screen.js";
import { find, setText } from "../ui/dom.js";
import { releaseClickedControls } from "../ui/presses.js";
import { controlsOf } from "./editing.js";
import { enter } from "./entrance.js";
import { startPage } from "./start.js";

void enter("practice", noteShare(readFragment()), (pass, refused, assignment) => {
  const screen = new Screen();
  const room = new LiveRoom(screen, pass, refused);
  restWhenIdle(room);
  setText(find("#me"), pass.alias);
  // To the views that it shares with a fork, this is a lab's page.
  startPage("lab", screen, (probe) => controlsOf(room, probe));
  void receiveShare(room, assignment);
});
releaseClickedControls();
