/**
 * @import {Homework} from "../../model/protocol.js"
 * @import {View} from "../../model/screen.js"
 * @import {Key} from "../../model/text.js"
 * @import {EditingApp} from "../../ui/app.js"
 */

import { changeDetector } from "../../model/screen.js";
import { closingOf } from "../../model/terms.js";
import { t } from "../../model/text.js";
import { copyText } from "../../ui/copy.js";
import { button, find, html, onClick, set, setText } from "../../ui/dom.js";

/** @typedef {{kind: "right" | "wrong" | "open" | "plain", label: Key}} Badge */

/**
 * Lists the scenes with their marks, and shows the result with its completion code.
 * @param {EditingApp} app
 */
export function mount({ screen, send }) {
  const [contents, result] = ["#contents", "#result"].map((id) => find(id, HTMLDialogElement));
  onClick("#copy-code", () => copyText(screen.homework?.completionCode ?? ""));

  /**
   * @param {Homework} homework
   * @param {number} scene
   */
  const linkTo = (homework, scene) => {
    const isCurrent = scene === homework.scene;
    const go = () => {
      for (const dialog of [contents, result]) dialog.close();
      if (!isCurrent) void send({ type: "goToScene", scene });
    };
    const link = button("", go, { "aria-current": isCurrent && "step", "data-seen": homework.scenes[scene - 1].seen });
    const title = screen.lesson?.titles[scene - 1] || t("move.scene", { number: scene });
    const badges = badgesOf(homework, scene).map(({ kind, label }) => html("small", { "data-mark": kind }, t(label)));
    link.append(html("b", {}, String(scene)), " ", html("span", {}, title), " ", html("span", {}, ...badges));
    return html("li", {}, link);
  };

  /** @param {Homework} homework */
  const drawLists = (homework) => {
    const { title, left, completionCode, score, outOf } = homework;
    const all = homework.scenes.map((_, k) => k + 1);
    setText(find("#contents-title"), title || t("homework.scenes"));
    const toDo = left.length > 0 ? t("homework.left", { count: left.length }) : t("homework.nothingLeft");
    setText(find("#contents-summary"), `${toDo} ${closingOf(homework)}`);
    find("#all-scenes").replaceChildren(...all.map((scene) => linkTo(homework, scene)));

    setText(find("#result-score"), outOf > 0 ? t("result.score", { score, outOf }) : "");
    set(find("#completion"), { hidden: !completionCode });
    setText(find("#completion-code"), completionCode ?? "");
    setText(find("#result-advice"), t(completionCode ? "result.handIn" : "result.notYet"));
    const isMissed = (/** @type {number} */ scene) =>
      !left.includes(scene) && badgesOf(homework, scene).some(({ kind }) => kind === "wrong" || kind === "open");
    for (const [id, scenes] of Object.entries({ "#result-left": left, "#result-missed": all.filter(isMissed) })) {
      const section = set(find(id), { hidden: scenes.length === 0 });
      find("ol", HTMLElement, section).replaceChildren(...scenes.map((scene) => linkTo(homework, scene)));
    }
  };

  const open = () => {
    contents.showModal();
    const current = find("[aria-current]", HTMLElement, contents);
    current.focus();
    current.scrollIntoView({ block: "center" });
  };
  const openResult = () => {
    contents.close();
    result.showModal();
  };

  const changed = changeDetector();
  let isFirst = true;
  /** @type {View} */
  const draw = () => {
    const { homework, lesson } = screen;
    if (!homework || !lesson) return;
    // The list is left alone while only a goal's numbers change, so that it keeps the focus.
    if (changed(JSON.stringify({ ...homework, goal: undefined }), lesson.titles.join())) drawLists(homework);
    // Someone who comes back to finished work is most likely after its code.
    if (isFirst && homework.finished && !lesson.nextLabel) openResult();
    isFirst = false;
  };
  return { draw, open, openResult };
}

/**
 * @param {Homework} homework
 * @param {number} scene
 * @returns {Badge[]}
 */
function badgesOf({ scenes, left, goals }, scene) {
  const { seen, question, goal } = scenes[scene - 1];
  if (!seen) return [{ kind: "plain", label: "mark.toDo" }];
  /** @type {Badge[]} */
  const badges = [];
  if (question === "right") badges.push({ kind: "right", label: "mark.right" });
  else if (question === "wrong") badges.push({ kind: "wrong", label: "mark.wrong" });
  else if (left.includes(scene)) badges.push({ kind: "open", label: question ? "mark.toSee" : "mark.toAnswer" });
  else if (question) badges.push({ kind: "plain", label: "mark.answered" });
  if (goal === "right") badges.push({ kind: "right", label: "mark.goalMet" });
  else if (goals.includes(scene)) badges.push({ kind: "open", label: "mark.goalOpen" });
  return badges;
}
