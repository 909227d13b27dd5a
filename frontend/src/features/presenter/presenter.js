/**
 * @import {View} from "../../model/screen.js"
 * @import {EditingApp} from "../../ui/app.js"
 */

import { tabStorage } from "../../link/storage.js";
import { modeOf } from "../../model/state.js";
import { t } from "../../model/text.js";
import { find, set, setText } from "../../ui/dom.js";
import { clock } from "./clock.js";
import { hallPicture } from "./hall.js";
import { speakerNotes } from "./notes.js";
import { privateTally } from "./tally.js";
import { upcomingScene } from "./upcoming.js";

const MODE_NAMES = /** @type {const} */ ({
  watch: "mode.watchLabel",
  contribute: "mode.contributeLabel",
  explore: "mode.exploreLabel",
});

/**
 * Makes the console a presenter's view during a lesson, unless the teacher has asked for the workbench.
 * The two layouts share the top row, the bottom row and the drawers. Whatever is out of view has no size, and is not drawn.
 * @param {EditingApp} app
 */
export function mount(app) {
  const { screen, room } = app;
  const [main, panel, modeName] = ["main", "#presenter", "#mode-name"].map((selector) => find(selector));
  const storageName = `workbench.${screen.seat}`;
  let prefersWorkbench = Boolean(tabStorage.get(storageName));
  const isUp = () => Boolean(screen.lesson) && !screen.state?.class.ended && !screen.isStage && !prefersWorkbench;
  /** @param {boolean} prefers */
  const showWorkbench = (prefers) => {
    prefersWorkbench = prefers;
    tabStorage.set(storageName, prefers ? "yes" : undefined);
    screen.redraw();
  };

  const drawClock = clock(screen);
  const parts = [hallPicture(app), speakerNotes(screen), privateTally(screen), upcomingScene(room)];

  /** @type {View} */
  const draw = (moment) => {
    const isShown = isUp();
    main.classList.toggle("presenter", isShown);
    main.classList.toggle("workbench", !isShown);
    set(panel, { hidden: !isShown });
    set(document.body, { "data-no-lab": moment.state.slide?.alone });
    drawClock(isShown);
    if (!isShown) return;
    setText(modeName, t(MODE_NAMES[modeOf(moment.state.class)]));
    for (const part of parts) part(moment);
  };
  return { draw, isUp, showWorkbench };
}
