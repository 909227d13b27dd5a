/**
 * @import {HomeworkRoom} from "../../link/homework-room.js"
 * @import {Command} from "../../model/protocol.js"
 * @import {View} from "../../model/screen.js"
 * @import {State} from "../../model/types.js"
 * @import {EditingApp} from "../../ui/app.js"
 */

import { isAnswerHeldBack } from "../../model/question-state.js";
import { changeDetector } from "../../model/screen.js";
import { closingOf } from "../../model/terms.js";
import { say, t } from "../../model/text.js";
import { find, set, setText } from "../../ui/dom.js";
import { toast } from "../../ui/notices.js";

/**
 * Draws the frame of a student's homework, and takes them back and forth through its lesson.
 * @param {EditingApp & {room: HomeworkRoom}} app
 */
export function mount({ screen, room, actions }) {
  /**
   * A stale move was a second press, or has just been made on another device, and needs no explaining.
   * @param {Command} command
   */
  const move = async (command) => {
    toast("");
    const { error } = await room.send(command);
    if (error && error.code !== "stale") toast(error.message);
  };

  /** A Step among the student's controls ends back at those, and not in the next scene. */
  const endsOwnWalk = (/** @type {State} */ state) => state.exploration && state.trace && !screen.lesson?.turns;

  /** @param {State} state */
  const forward = (state) => {
    const { lesson } = screen;
    // Pages may be turned quickly, and a press too many then stops at the last.
    if (lesson?.turns) return void move({ type: "turn" });
    if (endsOwnWalk(state)) return move({ type: "endWalk" });
    if (!lesson?.nextLabel) return actions.run("open-result");
    return move({ type: "next", scene: lesson.scene, move: lesson.move });
  };

  const hasEarlierPage = (/** @type {State} */ { focus }) => Boolean(focus.part || (focus.walking && focus.page));
  const canGoBack = (/** @type {State} */ state) => hasEarlierPage(state) || (screen.lesson?.scene ?? 0) > 1;
  /** @param {State} state */
  const backward = (state) => {
    if (hasEarlierPage(state)) return void move({ type: "turn", by: -1 });
    return move({ type: "goToScene", scene: (screen.lesson?.scene ?? 0) - 1 });
  };

  /** @param {State} state */
  const nameOfMove = (state) => {
    const { nextLabel } = screen.lesson ?? {};
    if (endsOwnWalk(state)) return t("homework.endStep");
    return nextLabel ? say(nextLabel) : t("result.title");
  };

  /** @type {number | undefined} */
  let shownScore;
  const hasClosed = changeDetector();
  /** @type {View} */
  const draw = ({ state }) => {
    const { lesson, homework } = screen;
    if (!lesson || !homework) return;
    const { scene, scenes, titles } = lesson;
    const { title, score, outOf, closed, views } = homework;
    if (title && document.title !== title) document.title = title;
    set(document.body, {
      "data-views": views,
      "data-goal-open": homework.goal && !homework.goal.met && state.exploration,
    });
    // A weight's answer is kept for the page of Step on which it moves, and the score must not give it away.
    if (shownScore === undefined || !isAnswerHeldBack(state)) shownScore = score;
    const standing = outOf > 0 ? t("homework.score", { score: shownScore, outOf }) : "";
    setText(find("#score"), closed ? `${t("homework.isClosed")} ${standing}` : standing);
    if (hasClosed(closed) && closed) toast(`${closingOf(homework)} ${t("homework.afterClosing")}`);

    setText(find("#place"), `${scene} / ${scenes}`);
    set(find("#open-contents"), { "aria-label": `${scene} / ${scenes}: ${t("homework.scenes")}` });
    find("#homework-bar").style.setProperty("--done", String(scene / scenes));
    setText(find("#scene-news"), t("homework.place", { scene, scenes, title: titles[scene - 1] ?? "" }));
    const isEnd = !lesson.nextLabel && !endsOwnWalk(state);
    setText(find("#forward-name"), t(isEnd ? "homework.finish" : "common.next"));
    setText(find("#forward-move"), nameOfMove(state));
  };
  return { draw, forward, backward, canGoBack, room };
}
