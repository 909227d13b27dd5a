/** @import {EditingApp} from "../../ui/app.js" */

import { randomName } from "../../link/ids.js";
import { remoteChannel } from "../../link/staff.js";
import { browserStorage } from "../../link/storage.js";
import { changeDetector } from "../../model/screen.js";
import { t } from "../../model/text.js";
import { find, set } from "../../ui/dom.js";
import { closeDrawer } from "../../ui/drawers.js";
import { setFullscreen } from "../../ui/fullscreen.js";
import { toast } from "../../ui/notices.js";

const CONTROLS_LINGER_MS = 2500;

/**
 * Wires the two ways of getting the lab in front of the class.
 * @param {EditingApp} app
 */
export function mount({ screen, room: { code }, editor, actions }) {
  // Of several consoles of one room, only the one last used may act, or a key would count twice.
  const name = randomName();
  const claimName = () => `remote.${screen.you?.room}`;
  const claim = () => screen.you && browserStorage.set(claimName(), name);
  const newRoom = changeDetector();
  addEventListener("focus", claim);
  addEventListener(
    "pagehide",
    () => browserStorage.get(claimName()) === name && browserStorage.set(claimName(), undefined),
  );
  const tellProjector = remoteChannel(screen, ({ key }) => {
    if (!key || (browserStorage.get(claimName()) ?? name) !== name) return;
    tellProjector({ isHeard: true });
    actions.press(key);
  });
  const openProjector = () => {
    // With no opener, the window inherits nothing of this tab's, the teacher's token least of all.
    open(`projector#${code}.${screen.you?.projectorToken}`, "_blank", "noopener,popup,width=1280,height=720");
    toast(t("console.projectorOpened"));
  };

  /** @param {boolean} isStage Whether the console has the projector's layout. */
  const present = (isStage) => {
    // The tools are out of sight, so a click must not add or erase.
    if (isStage) editor.choose("select");
    screen.change({ isStage });
    document.documentElement.classList.toggle("on-stage", isStage);
    closeDrawer();
    setFullscreen(isStage);
  };
  // In full screen the browser keeps Esc for itself. If it was meant for the pen or a drawer, the class must not be
  // shown the teacher's notes, so the page goes on presenting, and fills the display again at the next press.
  let mustRefill = false;
  document.addEventListener("fullscreenchange", () => {
    if (document.fullscreenElement || !screen.isStage) return;
    actions.run("close");
    mustRefill = true;
  });
  for (const type of ["keydown", "pointerup"]) {
    addEventListener(type, (event) => {
      if (!mustRefill || (event instanceof KeyboardEvent && event.key === "Escape")) return;
      mustRefill = false;
      if (screen.isStage) setFullscreen(true);
    });
  }
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  const controls = find("#controls");
  addEventListener("pointermove", () => {
    set(controls, { "data-awake": true });
    clearTimeout(timer);
    timer = setTimeout(() => set(controls, { "data-awake": false }), CONTROLS_LINGER_MS);
  });
  return { draw: () => void (newRoom(screen.you?.room) && claim()), openProjector, present };
}
