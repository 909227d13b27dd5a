/**
 * @import {Screen, View} from "../../model/screen.js"
 * @import {Send} from "../../link/live.js"
 */

import { builtIns } from "../../link/built-ins.js";
import { counted } from "../../model/notation.js";
import { changeDetector } from "../../model/screen.js";
import { find, html, onClick, set, setText } from "../../ui/dom.js";

const [CLASS_POINTS, EMPTY, IN_LESSON] = ["(class)", "(empty)", "(lesson)"];

/**
 * Loads a scene. With students in the room, a demo is for watching, and anything else for adding to.
 * @param {Screen} screen
 * @param {Send} send
 * @param {unknown} scene
 */
export async function loadScene(screen, send, scene) {
  const isKept = typeof scene === "string" && scene.startsWith(CLASS_POINTS);
  const { error } = await send(
    isKept ? { type: "loadClassPoints", set: Number(scene.slice(CLASS_POINTS.length)) } : { type: "load", scene },
  );
  if (error || !screen.state?.class.heads) return;
  await send({ type: "setRules", mode: screen.state.setup.title ? "watch" : "contribute" });
}

/**
 * @param {Screen} screen
 * @param {Send} send
 * @returns {View}
 */
export function sceneMenu(screen, send) {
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
  const reload = onClick("#reload", load);
  const changed = changeDetector();
  const [planned, kept] = [html("optgroup", { label: "The lesson" }), html("optgroup", { label: "Put aside" })];
  own.after(planned, kept, html("option", { value: EMPTY }, "An empty plot"));
  return ({ state: { setup, class: people } }) => {
    const { lesson } = screen;
    if (!changed(setup, String(people.pointsKept), lesson?.id, lesson?.scene, String(lesson?.kept))) return;
    set(examples, { label: lesson ? "Examples outside the lesson" : "Examples" });
    set(reload, { hidden: !setup.name });
    setText(set(own, { hidden: Boolean(setup.name) }), setup.title || "The class's points");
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
