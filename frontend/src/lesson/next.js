/**
 * @import {Send} from "../console/controls.js"
 * @import {Screen} from "../screen.js"
 */
import { find, onClick, set, setText } from "../dom.js";
import { toast } from "../views/notices.js";

const SECOND_PRESS_MS = 5000;

/**
 * Wires the button that walks through a lesson and names what it will do, and the one that goes back.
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
  // Going back replaces the lab, so it takes two presses, which a clicker can give.
  let offered = { scene: 0, until: 0 };
  const back = onClick("#lesson-back", () => {
    const { back: scene = 0, scene: current } = screen.lesson ?? {};
    const isSecond = offered.scene === scene && performance.now() < offered.until;
    offered = { scene, until: isSecond ? 0 : performance.now() + SECOND_PRESS_MS };
    toast(
      isSecond ? "" : `Press again to ${scene === current ? "start this scene afresh" : `go back to scene ${scene}`}.`,
    );
    if (isSecond) void send({ type: "goToScene", scene });
  });
  screen.show(({ state }) => {
    const { lesson } = screen;
    set(next, { hidden: !lesson || state.class.ended, "aria-disabled": String(Boolean(lesson?.waits)) });
    set(back, { hidden: next.hidden, disabled: !lesson?.back });
    set(document.body, { "data-lesson": !next.hidden });
    if (!lesson) return;
    setText(find("#lesson-place"), lesson.scene ? `${lesson.scene}/${lesson.scenes}` : "Begin");
    setText(find("#lesson-move"), lesson.next || "End the class");
    setText(find("#lesson-starts"), lesson.starts && lesson.scene ? `Scene ${lesson.starts}: ` : "");
  });
}
