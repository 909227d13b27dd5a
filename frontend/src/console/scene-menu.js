/**
 * @import {Screen, View} from "../screen.js"
 * @import {Send} from "./controls.js"
 */
import { find, html, onClick, set, setText } from "../dom.js";
import { counted } from "../model/words.js";
import { changeDetector } from "../screen.js";
import { builtIns } from "./built-ins.js";

const [CLASS_POINTS, EMPTY] = ["(class)", "(empty)"];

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

  const load = () => loadScene(screen, send, menu.value === EMPTY ? {} : menu.value).then(showCurrent);
  menu.addEventListener("change", load);
  const reload = onClick("#reload", load);
  const changed = changeDetector();
  const kept = html("optgroup", { label: "Put aside" });
  own.after(html("option", { value: EMPTY }, "An empty plot"), kept);
  return ({ state: { setup, class: people } }) => {
    set(examples, { label: screen.lesson ? "Examples outside the lesson" : "Examples" });
    if (!changed(setup, String(people.pointsKept))) return;
    set(reload, { hidden: !setup.name });
    setText(set(own, { hidden: Boolean(setup.name) }), setup.title || "The class's points");
    const sets = (people.pointsKept ?? []).flatMap((count, index) =>
      count ? [html("option", { value: CLASS_POINTS + index }, `The class's ${counted(count, "point")}`)] : [],
    );
    set(kept, { hidden: sets.length === 0 }).replaceChildren(...sets);
    showCurrent();
  };
}
