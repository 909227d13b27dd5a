/** @import {Screen} from "../model/screen.js" */

import { remoteChannel } from "../link/staff.js";
import { t } from "../model/text.js";
import { toast } from "./notices.js";

const ANSWER_MS = 1000;

/**
 * Returns a way for a projector to pass a key to its room's console, which says so if no console takes it.
 * @param {Screen} screen
 * @returns {(key: string) => void}
 */
export function keyPasser(screen) {
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  const tellConsole = remoteChannel(screen, ({ isHeard }) => {
    if (!isHeard) return;
    clearTimeout(timer);
    timer = undefined;
    // A busy console may answer late, and the hall must not be left reading that there is none.
    toast("");
  });
  const complain = () => {
    timer = undefined;
    toast(t("remote.noConsole"));
  };
  return (key) => {
    tellConsole({ key });
    // Esc also leaves full screen, for which it needs no console.
    if (key !== "Escape") timer ??= setTimeout(complain, ANSWER_MS);
  };
}
