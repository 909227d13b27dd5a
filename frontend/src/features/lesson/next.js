/**
 * @import {Send} from "../../link/live.js"
 * @import {Screen} from "../../model/screen.js"
 */
import { find, onClick, set, setText } from "../../ui/dom.js";
import { toast } from "../../ui/notices.js";
import { setWaiting } from "../../ui/presses.js";

const SECOND_PRESS_MS = 5000;

/**
 * Wires the button that walks through a lesson and names what it will do, and the one that goes back.
 * @param {Screen} screen
 * @param {Send} send
 */
export function showNext(screen, send) {
  const next = onClick("#lesson-next", () => {
    if (!screen.lesson?.next) return find("#end").click();
    // Pages may be turned quickly, and a press too many then stops at the last.
    if (screen.lesson.turns) return void send({ type: "turn" });
    return send({ type: "next" });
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
    return isSecond && send({ type: "goToScene", scene });
  });
  screen.show(({ state }) => {
    const { lesson } = screen;
    set(next, { hidden: !lesson || state.class.ended });
    setWaiting(next, Boolean(lesson?.waits));
    set(back, { hidden: next.hidden, disabled: !lesson?.back });
    set(document.body, { "data-lesson": !next.hidden });
    if (!lesson) return;
    setText(find("#lesson-place"), lesson.scene ? `${lesson.scene}/${lesson.scenes}` : "Begin");
    setText(find("#lesson-move"), lesson.next || "End the class");
    setText(find("#lesson-starts"), lesson.starts && lesson.scene ? `Scene ${lesson.starts}: ` : "");
  });
}
