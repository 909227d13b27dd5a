/**
 * @import {Screen, View} from "../../model/screen.js"
 * @import {EditingApp} from "../../ui/app.js"
 */

import { builtIns } from "../../link/built-ins.js";
import { loadScene } from "../../link/load-scene.js";
import { labelOf, numberedTitle } from "../../model/scene.js";
import { changeDetector } from "../../model/screen.js";
import { t } from "../../model/text.js";
import { find, html, set, setText } from "../../ui/dom.js";
import { goToScene } from "../../ui/go-to-scene.js";
import { deleteDialog } from "./delete-dialog.js";
import { describeScenes } from "./describe.js";

/**
 * Wires the Scene menu, whose first entry stands for the scene on show if that is neither a built-in one nor the lesson's.
 * @param {EditingApp} app
 */
export function mount({ screen, send }) {
  const menu = find("#scene", HTMLSelectElement);
  const current = find("#scene option", HTMLOptionElement);
  const showCurrent = () => {
    // A list of 300 scenes must open at the one on show.
    const number = lessonSceneOnShow(screen);
    menu.value = number ? `(lesson)${number}` : (screen.state?.setup.name ?? current.value);
  };
  /** @type {Map<string, () => unknown>} What each entry does, by its value. */
  const choices = new Map();
  /** @type {(value: string, label: string, choose: () => unknown) => HTMLOptionElement} */
  const entry = (value, label, choose) => {
    choices.set(value, choose);
    return html("option", { value }, label);
  };
  menu.addEventListener("change", async () => {
    await choices.get(menu.value)?.();
    showCurrent();
  });
  keepKeysFromChoosing(menu);

  const restart = () => {
    const scene = lessonSceneOnShow(screen);
    return scene ? goToScene(send, scene, true) : loadScene(screen, send, screen.state?.setup.name);
  };
  const canRestart = () => Boolean(lessonSceneOnShow(screen) || screen.state?.setup.name);
  const deletion = deleteDialog(screen, send);
  const [restartEntry, deleteEntry] = [
    entry("(afresh)", t("scenes.restart"), restart),
    entry("(delete)", t("scenes.delete"), deletion.open),
  ];
  const [planned, earlier, examples] = [
    html("optgroup", { label: t("scenes.lesson") }),
    html("optgroup", { label: t("scenes.earlier") }),
    html("optgroup"),
  ];
  menu.append(
    restartEntry,
    planned,
    earlier,
    deleteEntry,
    entry("(empty)", t("scenes.empty"), () => loadScene(screen, send, {})),
    examples,
  );
  void builtIns.then(({ scenes }) => {
    examples.append(...scenes.map(({ name, title }) => entry(name, title, () => loadScene(screen, send, name))));
    showCurrent();
  });

  const changed = changeDetector();
  /** @type {View} */
  const draw = ({ state: { setup } }) => {
    const { lesson, scenes } = screen;
    // Rebuilding the entries would close the menu under the teacher's pointer, so only a change that shows does it.
    if (!changed(setup, JSON.stringify(scenes), lesson?.id, lessonSceneOnShow(screen), canRestart())) return;
    setText(set(current, { hidden: Boolean(setup.name || lessonSceneOnShow(screen)) }), labelOf(setup));
    set(restartEntry, { hidden: !canRestart() });
    set(deleteEntry, { hidden: scenes.length === 0 });
    set(examples, { label: t(lesson ? "scenes.otherExamples" : "scenes.examples") });
    const inLesson = (lesson?.titles ?? []).map((title, k) =>
      entry(`(lesson)${k + 1}`, numberedTitle(k + 1, title), () => goToScene(send, k + 1, false)),
    );
    set(planned, { hidden: !lesson }).replaceChildren(...inLesson);
    const others = describeScenes(scenes)
      .filter(({ number }) => !number)
      .map((scene) =>
        entry(`(earlier)${scene.id}`, scene.description, () => send({ type: "showScene", sceneId: scene.id })),
      );
    set(earlier, { hidden: others.length === 0 }).replaceChildren(...others);
    deletion.refresh();
    showCurrent();
  };
  return { draw, restart, canRestart };
}

/**
 * Returns the number of the lesson's scene that is on show, or 0 if the one on show is not the lesson's.
 * @param {Screen} screen
 */
function lessonSceneOnShow({ lesson }) {
  return lesson && !lesson.away ? lesson.scene : 0;
}

/**
 * A closed menu would take an arrow or a letter as a choice, and replace the class's plot at once.
 * @param {HTMLSelectElement} menu
 */
function keepKeysFromChoosing(menu) {
  menu.addEventListener("keypress", (event) => /^\S$/.test(event.key) && event.preventDefault());
  menu.addEventListener("keydown", (event) => {
    if (!/^(Arrow|Home|End)/.test(event.key) || event.altKey || !menu.showPicker) return;
    event.preventDefault();
    menu.showPicker();
  });
}
