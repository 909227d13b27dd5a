/**
 * @import {View} from "../../model/screen.js"
 * @import {Player} from "./player.js"
 */

import { changeDetector } from "../../model/screen.js";
import { find, html, set } from "../../ui/dom.js";
import { SPEEDS } from "./player.js";

// A tab that was hidden must not jump ahead when it comes back.
const LONGEST_FRAME_MS = 250;

/**
 * Wires the player's menus, and gives it its clock.
 * @param {Player} player
 */
export function playerControls(player) {
  const speed = find("#speed", HTMLSelectElement);
  speed.append(...SPEEDS.map((value) => html("option", { value }, `${value}×`)));
  speed.addEventListener("change", () => {
    player.speed = Number(speed.value);
    // Once the menu has lost the focus, the keys are the player's again.
    speed.blur();
  });

  const captions = find("#captions", HTMLInputElement);
  let hasCaptions = true;
  const toggleCaptions = () => {
    hasCaptions = !hasCaptions;
    captions.checked = hasCaptions;
    set(document.body, { "data-no-captions": !hasCaptions });
  };
  captions.addEventListener("change", toggleCaptions);

  const menu = find("#menu", HTMLDetailsElement);
  const closeMenu = () => set(menu, { open: false });
  addEventListener("click", ({ target }) => {
    if (target instanceof Element && (!menu.contains(target) || target.closest("#chapters"))) closeMenu();
  });

  const newSpeed = changeDetector();
  /** @type {number | undefined} */
  let lastFrame;
  /** @type {View} */
  const draw = ({ now }) => {
    if (player.playing && lastFrame !== undefined) player.advance(Math.min(now - lastFrame, LONGEST_FRAME_MS));
    lastFrame = player.playing ? now : undefined;
    if (newSpeed(player.speed)) speed.value = String(player.speed);
    return player.playing;
  };
  return { draw, toggleCaptions, closeMenu };
}
