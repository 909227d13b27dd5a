/**
 * @import {LessonStatus} from "../../model/protocol.js"
 * @import {View} from "../../model/screen.js"
 * @import {EditingApp} from "../../ui/app.js"
 */

import { hasJustRunOut } from "../../model/question-state.js";
import { say, t } from "../../model/text.js";
import { find, set, setText } from "../../ui/dom.js";
import { goToScene } from "../../ui/go-to-scene.js";
import { toast } from "../../ui/notices.js";

const SECOND_PRESS_MS = 5000;

/**
 * Walks through a lesson, and names on its button what the next press will do.
 * @param {EditingApp} app
 */
export function mount({ screen, room, send, actions }) {
  const next = () => {
    const { lesson } = screen;
    if (hasJustRunOut(screen)) return;
    if (!lesson?.nextLabel) return actions.run("end");
    // Pages may be turned quickly, and a press too many then stops at the last.
    if (lesson.turns) return void send({ type: "turn" });
    // A refusal has offered to skip this move, and that offer must not stand over the next one.
    toast("");
    // If another console has just made this move, it is not made twice, and there is nothing to explain.
    return room.send({ type: "next", scene: lesson.scene, move: lesson.move }).then(({ error }) => {
      if (error && error.code !== "stale") toast(error.message);
    });
  };

  // Going back changes what the whole class sees, so it takes two presses, which a clicker can give. From a slide it takes one.
  let offered = { notice: "", until: 0 };
  /** @type {LessonStatus | undefined} Where the last press of Back arrived. */
  let arrival;
  const back = () => {
    const { back: offer = 0, scene: current = 0, move, away } = screen.lesson ?? {};
    // Someone who is leafing back through a lecture means to pass a finished scene, and not to start it afresh.
    const isPassing = !away && current > 1 && arrival?.scene === current && arrival.move === move;
    const scene = isPassing ? current - 1 : offer;
    // From a detour, the way back leads to the scene that was left, as it was left.
    const afresh = !away && scene === current;
    const go = async () => {
      await goToScene(send, scene, afresh);
      arrival = afresh || away ? undefined : screen.lesson;
    };
    if (screen.state?.slide?.alone && !afresh) return go();
    const notice = t(afresh ? "presenter.confirmRestart" : "presenter.confirmBack", { scene });
    const isSecond = offered.notice === notice && performance.now() < offered.until;
    offered = { notice, until: isSecond ? 0 : performance.now() + SECOND_PRESS_MS };
    toast(isSecond ? "" : notice);
    return isSecond && go();
  };

  /** @type {View} */
  const draw = ({ state }) => {
    const { lesson } = screen;
    if (!lesson) return;
    if (arrival?.scene !== lesson.scene) arrival = undefined;
    set(document.body, { "data-lesson": true });
    setText(find("#lesson-place"), lesson.scene ? `${lesson.scene}/${lesson.scenes}` : t("presenter.begin"));
    const { blank } = state.display;
    const move = lesson.nextLabel ? say(lesson.nextLabel) : t("classDrawer.end");
    setText(find("#lesson-move"), blank ? t("blank.show") : move);
    const starts = !blank && lesson.starts && lesson.scene && t("presenter.startsScene", { number: lesson.starts });
    setText(find("#lesson-starts"), starts ? `${starts} ` : "");
  };
  return { draw, leave: () => set(document.body, { "data-lesson": false }), next, back };
}
