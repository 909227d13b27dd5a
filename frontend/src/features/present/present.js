/** @import {LiveRoom} from "../../link/live.js" */

import { browserMemory, randomName } from "../../link/memory.js";
import { remoteChannel } from "../../link/staff.js";
import { changeDetector } from "../../model/screen.js";
import { find, onClick, set } from "../../ui/dom.js";
import { openDrawer } from "../../ui/drawers.js";
import { toast } from "../../ui/notices.js";

const CONTROLS_LINGER_MS = 2500;

/**
 * Wires the two ways of getting the lab in front of a hall.
 * @param {LiveRoom} room
 * @param {(key: string) => void} press Acts on a key pressed in the projector's window.
 */
export function wireStage({ screen, code }, press) {
  // Of several consoles of one room, only the one last used may act, or a key would count twice.
  const name = randomName();
  const claimName = () => `remote.${screen.you?.room}`;
  const claim = () => screen.you && browserMemory.set(claimName(), name);
  const newRoom = changeDetector();
  screen.show(() => void (newRoom(screen.you?.room) && claim()));
  addEventListener("focus", claim);
  addEventListener(
    "pagehide",
    () => browserMemory.get(claimName()) === name && browserMemory.set(claimName(), undefined),
  );
  remoteChannel(screen, ({ key }) => key && (browserMemory.get(claimName()) ?? name) === name && press(key));
  onClick("#open-projector", () => {
    // With no opener, the window inherits nothing of this tab's, the teacher's token least of all.
    open(`projector#${code}.${screen.you?.projectorToken}`, "_blank", "noopener,popup,width=1280,height=720");
    toast("Drag the new window to the projector, then double-click it to fill the display.");
  });

  onClick("#present", () => {
    find("[data-tool=select]").click(); // the tools are out of sight, so a click must not add or erase
    present(true);
  });
  onClick("#stop-presenting", () => present(false));
  document.addEventListener("fullscreenchange", () => document.fullscreenElement || present(false));
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  const controls = find("#controls");
  addEventListener("pointermove", () => {
    set(controls, { "data-awake": true });
    clearTimeout(timer);
    timer = setTimeout(() => set(controls, { "data-awake": false }), CONTROLS_LINGER_MS);
  });
}

/**
 * Gives the console the projector's layout, or takes it away.
 * @param {boolean} presenting
 */
export function present(presenting) {
  document.documentElement.classList.toggle("hall", presenting);
  openDrawer(undefined);
  // The layout is the point. A browser that refuses the full display loses little.
  if (presenting) document.documentElement.requestFullscreen?.().catch(() => {});
  else if (document.fullscreenElement) void document.exitFullscreen();
}
