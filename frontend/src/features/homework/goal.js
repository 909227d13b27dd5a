/**
 * @import {Homework} from "../../model/protocol.js"
 * @import {View} from "../../model/screen.js"
 * @import {EditingApp} from "../../ui/app.js"
 * @import {GoalPart} from "../../model/goal-parts.js"
 */

import { partsOf } from "../../model/goal-parts.js";
import { showsQuestion } from "../../model/question-state.js";
import { changeDetector } from "../../model/screen.js";
import { say, t } from "../../model/text.js";
import { confirmed } from "../../ui/confirm.js";
import { find, html, reducedMotion, set, setText } from "../../ui/dom.js";
import { drawProse } from "../../ui/prose.js";

/** The meter stops here while a limit is broken, since a full one would say that the goal was met. */
const NEARLY = 0.85;

/**
 * Draws the card with the scene's goal, its hint, or the reason that it must wait.
 * @param {EditingApp} app
 */
export function mount({ screen, send }) {
  const [card, list, hint] = [find("#goal"), find("#goal-parts"), find("#scene-hint", HTMLDialogElement)];
  const changed = { parts: changeDetector(), hint: changeDetector(), scene: changeDetector() };
  /** @type {number | undefined} The scene on show, while its goal is unmet. */
  let unmetIn;
  /** @type {number | undefined} The scene whose hint has been asked for, until that comes. */
  let askedIn;

  /** @param {GoalPart[]} parts */
  const drawParts = (parts) => {
    if (changed.parts(parts.map(({ text }) => text).join()))
      list.replaceChildren(...parts.map(({ text }) => html("li", {}, html("span", {}, text), " ", html("b"))));
    parts.forEach(({ now, holds, nearness }, k) => {
      const row = set(list.children[k], { "data-holds": holds, "data-limit": nearness === undefined });
      setText(find("b", HTMLElement, row), now);
    });
  };

  /** @param {Homework} homework */
  const drawHint = ({ scene, hint: text, hintProse = [] }) => {
    if (changed.scene(scene)) hint.close();
    if (changed.hint(text)) find("#scene-hint-text").replaceChildren(...drawProse(hintProse));
    if (askedIn === scene && text) hint.showModal();
    if (askedIn !== scene || text) askedIn = undefined;
  };

  /** @type {View} */
  const draw = ({ state }) => {
    const { homework } = screen;
    if (!homework) return;
    const { goal, hasHint, waitsFor, scene } = homework;
    drawHint(homework);
    // A question has a Hint button of its own, and comes before the goal.
    const isGoalDue = !homework.mustAnswer && (!homework.locked || homework.closed);
    const isShown = Boolean(waitsFor || (goal ? isGoalDue : hasHint && !showsQuestion(state, true)));
    set(document.body, { "data-goal": isShown });
    set(card, { hidden: !isShown, "data-met": goal?.met, "data-bare": !goal });

    const parts = goal ? partsOf(goal, state) : [];
    drawParts(parts);
    const nearness = goal?.met ? 1 : Math.min(...parts.map((part) => part.nearness ?? (part.holds ? 1 : NEARLY)));
    card.style.setProperty("--nearness", goal ? nearness.toFixed(2) : "0");
    setText(find("#goal-title"), goal ? t(goal.met ? "goal.met" : "goal.goal") : "");
    // To the eye the card says it by turning green, and a taller one would move the plot under a finger.
    setText(
      set(find("#goal-note"), { class: goal?.met && "unseen", "data-obstacle": Boolean(goal?.obstacle) }),
      noteOn(homework),
    );
    set(find("#start-again"), { class: goal?.needsAfresh && !goal.met && "primary" });

    if (goal?.met && unmetIn === scene && !reducedMotion.matches)
      card.animate({ scale: [1, 1.06, 0.99, 1] }, { duration: 600, easing: "ease-out" });
    unmetIn = goal && !goal.met ? scene : undefined;
  };

  const showHint = () => {
    askedIn = screen.homework?.scene;
    screen.redraw();
    return screen.homework?.hint ? undefined : send({ type: "hint" });
  };

  const startAgain = async () => {
    const { scene = 0, goal } = screen.homework ?? {};
    // A network that can no longer meet the goal is no loss.
    if (goal?.needsAfresh || (await confirmed(t("goal.startAgainWarning"), t("goal.startAgain"))))
      await send({ type: "goToScene", scene, afresh: true });
  };
  return { draw, showHint, startAgain };
}

/** @param {Homework} homework */
function noteOn({ goal, locked }) {
  if (goal?.met) return t("goal.scored");
  if (locked) return say(locked);
  return goal?.obstacle ? say(goal.obstacle) : "";
}
