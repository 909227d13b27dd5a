import "../link/learner.js";
import { Screen } from "../model/screen.js";
import { releaseClickedControls } from "../ui/presses.js";
import { startPage } from "./start.js";

startPage("replay", new Screen());
releaseClickedControls();
