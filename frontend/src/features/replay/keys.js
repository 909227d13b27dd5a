/** @import {Player} from "./player.js" */
import { find } from "../../ui/dom.js";
import { releaseClickedControls } from "../../ui/presses.js";
import { SPEEDS } from "./player.js";

/**
 * Listens to the keys that video players use.
 * @param {Player} player
 */
export function listenToKeys(player) {
  const { recording } = player;
  const skip = (/** @type {number} */ seconds) => () => player.seek(player.time + 1000 * seconds);
  const changeSpeed = (/** @type {number} */ by) => () => {
    player.speed = SPEEDS[SPEEDS.indexOf(player.speed) + by] ?? player.speed;
    player.seek(player.time);
  };
  const nextChapter = () => recording.chapters.find(({ index }) => index > player.index)?.index ?? recording.length;
  // Just after a chapter starts, going back means the one before.
  const lastChapter = () =>
    recording.chapters.filter(({ index }) => recording.times[index] < player.time - 1000).pop()?.index ?? 0;

  /** @type {Record<string, () => void>} */
  const actions = {
    " ": () => player.toggle(),
    k: () => player.toggle(),
    ArrowLeft: skip(-5),
    ArrowRight: skip(5),
    j: skip(-10),
    l: skip(10),
    ",": () => player.step(-1),
    ".": () => player.step(1),
    "<": changeSpeed(-1),
    ">": changeSpeed(1),
    Home: () => player.seek(0),
    End: () => player.seekSeq(Number.POSITIVE_INFINITY),
    PageUp: () => player.seekIndex(lastChapter()),
    PageDown: () => player.seekIndex(nextChapter()),
    c: () => find("#captions").click(),
    f: () => find("#full-screen").click(),
    Escape: () => find("#menu").removeAttribute("open"),
  };
  for (let tenth = 0; tenth < 10; tenth++) actions[tenth] = () => player.seek((recording.duration * tenth) / 10);

  addEventListener("keydown", (event) => {
    const { key, target } = event;
    const action = actions[key.length === 1 ? key.toLowerCase() : key];
    const owners = key === " " ? "select, button, summary, input:not([type=range])" : "select, input[type=text]";
    if (!action || event.ctrlKey || event.metaKey || event.altKey || recording.length === 0) return;
    if (target instanceof Element && target.closest(owners)) return;
    event.preventDefault();
    action();
  });
  releaseClickedControls();
}
