/** @import {LiveRoom} from "../link/live.js" */
import { find, onClick, set } from "../dom.js";
import { randomName, tabMemory } from "../link/memory.js";
import { remoteChannel } from "../link/staff.js";
import { toast } from "../views/notices.js";
import { openDrawer } from "./drawers.js";

const CONTROLS_LINGER_MS = 2500;

/**
 * Wires the two ways of getting the lab in front of a hall.
 * @param {LiveRoom} room
 * @param {(key: string) => void} press Acts on a key pressed in the projector's window.
 */
export function wireStage({ screen, code }, press) {
  // The name outlives a reload, so an open projector still finds this console.
  const remoteName = tabMemory.get("remote") ?? randomName();
  tabMemory.set("remote", remoteName);
  remoteChannel(remoteName)?.addEventListener("message", ({ data }) => press(String(data)));
  onClick("#open-projector", () => {
    // With no opener, the window inherits nothing of this tab's, the teacher's token least of all.
    open(
      `projector#${code}.${screen.you?.projectorToken}.${remoteName}`,
      "_blank",
      "noopener,popup,width=1280,height=720",
    );
    toast("Drag the new window to the projector, then double-click it to fill the display.");
  });

  onClick("#present", () => present(true));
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
