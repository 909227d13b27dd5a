/**
 * @import {View} from "../../model/screen.js"
 * @import {App} from "../../ui/app.js"
 */

import { partsOf } from "../../model/goal-parts.js";
import { changeDetector } from "../../model/screen.js";
import { t } from "../../model/text.js";
import { find, html, set, setText } from "../../ui/dom.js";
import { drawProse } from "../../ui/prose.js";

/**
 * Shows the goal of a scene that the class explores. A phone also offers its hint, and says when it has been met.
 * @param {App} app
 */
export function mount({ page }) {
  const [heading, words, prose] = [html("b"), html("span"), html("div", { class: "prose" })];
  const hint = html("details", {}, html("summary", {}, t("homework.hint")), prose);
  const element = html("div", { id: "class-goal" }, html("p", { role: "status" }, heading, " ", words), hint);
  const changed = { hint: changeDetector(), scene: changeDetector() };
  /** @type {View} */
  const draw = ({ state }) => {
    const parts = state.class.goal ? partsOf(state.class.goal, state) : [];
    setText(heading, t(state.goalMet ? "classGoal.met" : "classGoal.goal"));
    setText(words, parts.map(({ text }) => text).join(" "));
    set(element, { "data-met": state.goalMet });
    set(hint, { hidden: !state.hint });
    if (changed.hint(state.hint)) prose.replaceChildren(...drawProse(state.hint ?? []));
    if (changed.scene(state.class.sceneId)) set(hint, { open: false });
    // The projector has it below the scene's notes, which empty themselves whenever they change.
    const home = find(page === "student" ? ".dock" : document.body.dataset.prompt === "notes" ? "#notes" : "#readouts");
    if (element.parentElement !== home) home[page === "student" ? "prepend" : "append"](element);
  };
  return { draw, leave: () => element.remove() };
}
