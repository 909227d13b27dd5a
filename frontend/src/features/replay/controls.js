/**
 * @import {Screen} from "../../model/screen.js"
 * @import {Player} from "./player.js"
 */

import { changeDetector } from "../../model/screen.js";
import { find, html, onClick, set, setText } from "../../ui/dom.js";
import { SPEEDS } from "./player.js";

// A tab that was hidden must not leap ahead when it comes back.
const LONGEST_FRAME_MS = 250;

/**
 * Wires the player's buttons, and gives it its clock.
 * @param {Screen} screen
 * @param {Player} player
 */
export function showPlayerControls(screen, player) {
  const play = onClick("#play", () => player.toggle());
  onClick("#plot", () => player.toggle());
  onClick("#full-screen", () => {
    void (document.fullscreenElement
      ? document.exitFullscreen()
      : document.documentElement.requestFullscreen?.().catch(() => {}));
  });
  onClick("#frame-back", () => player.step(-1));
  onClick("#frame-on", () => player.step(1));
  const speed = find("#speed", HTMLSelectElement);
  speed.append(...SPEEDS.map((value) => html("option", { value }, `${value}×`)));
  speed.addEventListener("change", () => {
    player.speed = Number(speed.value);
    speed.blur(); // so that the keys are the player's again
  });
  const captions = find("#captions", HTMLInputElement);
  captions.addEventListener("change", () => set(document.body, { "data-no-captions": !captions.checked }));
  const menu = find("#menu", HTMLDetailsElement);
  addEventListener("click", ({ target }) => {
    if (target instanceof Element && (!menu.contains(target) || target.closest("#chapters"))) menu.open = false;
  });

  const newSpeed = changeDetector();
  /** @type {number | undefined} */
  let lastFrame;
  screen.show(({ now }) => {
    if (player.playing && lastFrame !== undefined) player.advance(Math.min(now - lastFrame, LONGEST_FRAME_MS));
    lastFrame = player.playing ? now : undefined;
    setText(play, player.playing ? "Pause" : "Play");
    if (newSpeed(player.speed)) speed.value = String(player.speed);
    return player.playing;
  });
}
