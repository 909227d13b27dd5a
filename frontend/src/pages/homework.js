import { readFragment } from "../link/fragment.js";
import { HomeworkRoom } from "../link/homework-room.js";
import { restWhenIdle } from "../link/rest.js";
import { Screen } from "../model/screen.js";
import { controlsOf } from "./editing.js";
import { enter } from "./entrance.js";
import { startPage } from "./start.js";

void enter("homework", readFragment(), (pass, refused) => {
  const screen = new Screen();
  const room = new HomeworkRoom(screen, pass, refused);
  restWhenIdle(room);
  // To the views that it shares with a class, this is a student's page.
  startPage("student", screen, (probe) => controlsOf(room, probe));
});
