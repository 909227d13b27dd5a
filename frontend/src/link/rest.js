/** @import {LiveRoom} from "./live.js" */

const HIDDEN_MS = 60_000;
const UNTOUCHED_MS = 600_000;
const CHECK_MS = 10_000;
/** A connection that takes longer than this to come back is reported as lost. */
const WAKING_MS = 3000;
const SIGNS_OF_LIFE = ["pointerdown", "pointermove", "click", "keydown", "wheel", "focusin", "visibilitychange"];

/**
 * Hangs up while nobody is at the page, so that its room can leave the server's memory, and connects again at the next
 * touch. A command that is sent meanwhile waits for the connection, as it does on bad Wi-Fi.
 * @param {LiveRoom} room
 */
export function restWhenIdle({ screen, connection }) {
  let [touchedAt, isAsleep] = [Date.now(), false];

  setInterval(() => {
    if (!document.hidden && screen.state?.run.running) touchedAt = Date.now();
    if (!screen.online || Date.now() - touchedAt < (document.hidden ? HIDDEN_MS : UNTOUCHED_MS)) return;
    isAsleep = screen.isResting = true;
    connection.close();
  }, CHECK_MS);

  const wake = () => {
    touchedAt = Date.now();
    if (!isAsleep || document.hidden) return;
    isAsleep = false;
    connection.reopen();
    setTimeout(() => screen.change({ isResting: isAsleep }), WAKING_MS);
  };
  for (const type of SIGNS_OF_LIFE) addEventListener(type, wake, { capture: true, passive: true });
}
