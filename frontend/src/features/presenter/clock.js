/** @import {Screen} from "../../model/screen.js" */

import { browserStorage } from "../../link/storage.js";
import { changeDetector } from "../../model/screen.js";
import { t } from "../../model/text.js";
import { find, setText } from "../../ui/dom.js";

const MINUTE_MS = 60_000;

/**
 * Shows the time of day, and the time since the lesson began. It wakes only when one of them turns a minute.
 * @param {Screen} screen
 * @returns {(isShown: boolean) => void}
 */
export function clock(screen) {
  const [time, elapsed] = [find("#clock time"), find("#clock span")];
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  const storageName = () => `lessonBegan.${screen.you?.room}`;
  const tick = () => {
    const [now, beganAt] = [Date.now(), Number(browserStorage.get(storageName()) ?? 0)];
    const since = beganAt ? Math.max(now - beganAt, 0) : 0;
    const [hours, minutes] = [Math.floor(since / MINUTE_MS / 60), Math.floor(since / MINUTE_MS) % 60];
    setText(time, new Date(now).toLocaleTimeString([], { timeStyle: "short" }));
    setText(elapsed, beganAt ? t(hours ? "presenter.hours" : "presenter.minutes", { hours, minutes }) : "");
    timer = setTimeout(tick, MINUTE_MS - Math.max(now % MINUTE_MS, since % MINUTE_MS));
  };
  const changed = changeDetector();
  let hasSeenStart = false;
  return (isShown) => {
    const scene = screen.lesson?.scene;
    if (!screen.you || !changed(isShown, scene)) return;
    // The room does not know when its lesson began, so a browser that arrives later shows no such time.
    if (scene === 0) browserStorage.set(storageName(), undefined);
    else if (scene && (hasSeenStart || scene === 1) && !browserStorage.get(storageName()))
      browserStorage.set(storageName(), String(Date.now()));
    hasSeenStart = scene === 0;
    clearTimeout(timer);
    if (isShown) tick();
  };
}
