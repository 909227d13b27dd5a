/**
 * @import {App} from "../../ui/app.js"
 * @import {Voting} from "./voting.js"
 */

import { clock } from "../../model/notation.js";
import { find, set, setText } from "../../ui/dom.js";

const LAST_SECONDS = 5;

/**
 * Returns what draws the time left to vote. Only the server closes the vote.
 * @param {App} app
 */
export function countdown({ screen, page }) {
  const element = find("#countdown");
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let nextSecond;
  return (/** @type {Voting} */ { question: { open, seconds = 0, closesAt }, isAlone }) => {
    clearTimeout(nextSecond);
    const isTimed = open && seconds > 0 && !isAlone;
    set(element, { hidden: !isTimed });
    if (!isTimed) return;
    // A preview has no closing time, and shows the countdown as it begins.
    const left = Math.min(Math.max((closesAt ?? Infinity) - screen.roomTime(), 0), 1000 * seconds);
    const whole = Math.ceil(left / 1000);
    setText(element, clock(1000 * whole));
    set(element, { "data-urgent": whole <= LAST_SECONDS });
    element.style.setProperty("--left", String(whole / seconds));
    // A replay's time moves only with its player, which redraws.
    if (closesAt && left > 0 && page !== "replay") nextSecond = setTimeout(screen.redraw, left - 1000 * (whole - 1));
  };
}
