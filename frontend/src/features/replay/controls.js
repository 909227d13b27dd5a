/**
 * @import {Screen, View} from "../../model/screen.js"
 * @import {Player} from "./player.js"
 */

import { tabStorage } from "../../link/storage.js";
import { changeDetector } from "../../model/screen.js";
import { find, html, measure, set } from "../../ui/dom.js";
import { SPEEDS } from "./player.js";

/**
 * Wires the player's menus.
 * @param {Screen} screen
 * @param {Player} player
 * @param {string} key
 */
export function playerControls(screen, player, key) {
  const speed = find("#speed", HTMLSelectElement);
  speed.append(...SPEEDS.map((value) => html("option", { value }, `${value}×`)));
  player.speed = SPEEDS.find((value) => String(value) === tabStorage.get(`speed.${key}`)) ?? 1;
  speed.addEventListener("change", () => {
    player.setSpeed(Number(speed.value));
    // Once the menu has lost the focus, the keys are the player's again.
    speed.blur();
  });

  const stops = find("#stop-at-questions", HTMLInputElement);
  stops.addEventListener("change", () => {
    player.stopsAtQuestions = stops.checked;
  });

  const menu = find("#menu", HTMLDetailsElement);
  const closeMenu = () => set(menu, { open: false });
  addEventListener("click", ({ target }) => {
    if (target instanceof Element && (!menu.contains(target) || target.closest("#chapters"))) closeMenu();
  });

  // Captions and notices make the bar taller, and the page leaves room for it.
  const bar = find("#player");
  const page = find("main");
  measure(bar, () =>
    requestAnimationFrame(() => {
      page.style.setProperty("--player", `${bar.offsetHeight}px`);
      screen.redraw();
    }),
  );

  const newSpeed = changeDetector();
  /** @type {View} */
  const draw = () => {
    set(find("#stop-at-questions-row"), { hidden: player.recording.questions.length === 0 });
    stops.checked = player.stopsAtQuestions;
    if (!newSpeed(player.speed)) return;
    speed.value = String(player.speed);
    tabStorage.set(`speed.${key}`, speed.value);
  };
  return { draw, closeMenu };
}
