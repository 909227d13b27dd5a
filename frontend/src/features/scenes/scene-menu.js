/**
 * @import {View} from "../../model/screen.js"
 * @import {EditingApp} from "../../ui/app.js"
 */

import { builtIns } from "../../link/built-ins.js";
import { loadScene } from "../../link/load-scene.js";
import { counted } from "../../model/notation.js";
import { labelOf } from "../../model/scene.js";
import { changeDetector } from "../../model/screen.js";
import { t } from "../../model/text.js";
import { find, html, set, setText } from "../../ui/dom.js";

const [CLASS_POINTS, EMPTY, IN_LESSON] = ["(class)", "(empty)", "(lesson)"];

/**
 * Wires the Scene menu.
 * @param {EditingApp} app
 */
export function mount({ screen, send }) {
  const menu = find("#scene", HTMLSelectElement);
  const own = find("#scene option", HTMLOptionElement);
  const showCurrent = () => {
    menu.value = screen.state?.setup.name ?? own.value;
  };
  const examples = menu.appendChild(html("optgroup"));
  void builtIns.then(({ scenes }) => {
    examples.append(...scenes.map(({ name, title }) => html("option", { value: name }, title)));
    showCurrent();
  });

  const load = async () => {
    if (menu.value.startsWith(IN_LESSON))
      await send({ type: "goToScene", scene: Number(menu.value.slice(IN_LESSON.length)) });
    else await loadScene(screen, send, menu.value === EMPTY ? {} : menu.value);
    showCurrent();
  };
  menu.addEventListener("change", load);
  keepKeysFromChoosing(menu);
  const changed = changeDetector();
  const [planned, kept] = [html("optgroup", { label: t("scenes.lesson") }), html("optgroup", { label: "Put aside" })];
  own.after(planned, kept, html("option", { value: EMPTY }, t("scenes.empty")));
  /** @type {View} */
  const draw = ({ state: { setup, class: people } }) => {
    const { lesson } = screen;
    if (!changed(setup, String(people.pointsKept), lesson?.id, lesson?.scene, String(lesson?.kept))) return;
    set(examples, { label: t(lesson ? "scenes.otherExamples" : "scenes.examples") });
    setText(set(own, { hidden: Boolean(setup.name) }), labelOf(setup));
    const scenes = (lesson?.titles ?? []).map((title, k) =>
      html("option", { value: IN_LESSON + (k + 1) }, `${k + 1}. ${title}`),
    );
    set(planned, { hidden: !lesson }).replaceChildren(...scenes);
    const sets = (people.pointsKept ?? []).flatMap((count, index) => {
      const source = lesson?.kept[index] ? `, from “${lesson.kept[index]}”` : "";
      return count
        ? html("option", { value: CLASS_POINTS + index }, `The class's ${counted(count, "point")}${source}`)
        : [];
    });
    set(kept, { hidden: sets.length === 0 }).replaceChildren(...sets);
    showCurrent();
  };
  return { draw };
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
