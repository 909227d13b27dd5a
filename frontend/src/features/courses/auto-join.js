/**
 * Takes a student into the live class, after a moment in which they can choose the list instead.
 * @import {LiveClass} from "../../model/course.js"
 */

import { tabStorage } from "../../link/storage.js";
import { classToEnter } from "../../model/course.js";
import { find, onClick, set } from "../../ui/dom.js";
import { links } from "./links.js";

/** The bar in pages/course.css takes as long. */
const PAUSE_MS = 3000;

/** Returns a function that is told which classes are live. */
export function autoJoin() {
  const notice = find("#entering");
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  // Someone who comes Back from the class wants the list, but someone who opens the link again wants the class.
  let passedOver = arrival?.type === "navigate" ? undefined : tabStorage.get("passedOver");
  /** @type {LiveClass | undefined} */
  let entering;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;

  /** @param {LiveClass | undefined} room */
  function aimAt(room) {
    if (room?.id === entering?.id) return;
    entering = room;
    clearTimeout(timer);
    set(notice, { hidden: !room });
    if (!room) return;
    timer = setTimeout(() => {
      stay();
      location.assign(links.room(room));
    }, PAUSE_MS);
  }

  function stay() {
    if (!entering) return;
    passedOver = entering.id;
    tabStorage.set("passedOver", passedOver);
    aimAt(undefined);
  }

  onClick("#stay", () => {
    stay();
    find("#live a").focus();
  });
  // A slow network must not let the pause run out under a link that has been pressed.
  for (const list of document.querySelectorAll("main ul")) list.addEventListener("click", stay);
  addEventListener("keydown", (event) => event.key === "Escape" && stay());

  return (/** @type {LiveClass[]} */ live) => {
    const room = classToEnter(live);
    aimAt(room?.id === passedOver ? undefined : room);
  };
}
