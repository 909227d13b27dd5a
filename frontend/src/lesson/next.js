/**
 * @import {Send} from "../console/controls.js"
 * @import {Screen} from "../screen.js"
 */
import { find, onClick, set, setText } from "../dom.js";

/**
 * Wires the one button that walks through a lesson, and names what it will do.
 * @param {Screen} screen
 * @param {Send} send
 */
export function showNext(screen, send) {
  // On a slow network a second press would reveal a vote as soon as it was asked.
  let isWaiting = false;
  const next = onClick("#lesson-next", async () => {
    const { lesson, state } = screen;
    if (!lesson || lesson.waits || isWaiting) return;
    if (!lesson.next) return find("#end").click();
    isWaiting = !state?.trace;
    await send({ type: "next" });
    isWaiting = false;
  });
  screen.show(({ state }) => {
    const { lesson } = screen;
    set(next, { hidden: !lesson || state.class.ended, "aria-disabled": String(Boolean(lesson?.waits)) });
    set(document.body, { "data-lesson": !next.hidden });
    if (!lesson) return;
    setText(find("#lesson-place"), lesson.scene ? `${lesson.scene}/${lesson.scenes}` : "Begin");
    setText(find("#lesson-move"), lesson.next || "End the class");
  });
}
