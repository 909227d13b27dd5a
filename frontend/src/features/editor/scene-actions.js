/**
 * @import {Draft} from "./draft.js"
 * @import {Scene} from "./lesson.js"
 */

import { randomName } from "../../link/ids.js";
import { MAX_PARTS } from "../../model/protocol.js";
import { t } from "../../model/text.js";
import { find, onClick, setText } from "../../ui/dom.js";
import { toast } from "../../ui/notices.js";
import { setWaiting } from "../../ui/presses.js";
import { hasLab, moved, spliced } from "./lesson.js";
import { withQuestionType } from "./questions.js";

/** @typedef {ReturnType<typeof mountSceneActions>} SceneActions */

/**
 * Wires the buttons that add, copy, move and delete scenes, and returns those actions.
 * @param {Draft} draft
 */
export function mountSceneActions(draft) {
  /**
   * Adds a scene after the chosen one, and reports whether there was room for it.
   * @param {Omit<Scene, "id">} scene
   */
  function add(scene) {
    if (draft.lesson.scenes.length >= MAX_PARTS) {
      toast(t("edit.tooManyScenes", { most: MAX_PARTS }));
      return false;
    }
    const id = randomName().slice(0, 14);
    draft.edit(spliced(draft.lesson, draft.place + 1, 0, { ...scene, id }), { chosen: id });
    return true;
  }

  /**
   * Selects the sample words of a new scene, so that typing replaces them.
   * @param {string} name Of the field.
   * @param {number} [from]
   */
  function startTyping(name, from = 0) {
    const field = /** @type {HTMLInputElement} */ (find(`main [name="${name}"]`));
    field.focus();
    field.setSelectionRange(from, field.value.length);
  }

  function addLive() {
    const canCarryOn = draft.lesson.scenes.slice(0, draft.place + 1).some(hasLab);
    if (add(canCarryOn ? {} : { scene: "blobs" })) startTyping("title");
  }

  function remove() {
    const { lesson, place } = draft;
    if (lesson.scenes.length === 1) return toast(t("edit.lastScene"));
    draft.edit(spliced(lesson, place, 1), { chosen: (lesson.scenes[place + 1] ?? lesson.scenes[place - 1]).id });
    toast(t("edit.deleted", { number: place + 1 }));
  }

  /** @param {number} place */
  function moveTo(place) {
    draft.edit(moved(draft.lesson, draft.place, place));
    setText(find("#announcement"), t("edit.moved", { number: place + 1, count: draft.lesson.scenes.length }));
  }

  const duplicate = () => add(draft.scene);
  onClick("#add-slide", () => add({ slide: `# ${t("edit.sampleHeading")}`, panels: [] }) && startTyping("slide", 2));
  onClick("#add-live", addLive);
  onClick(
    "#add-question",
    () => add(withQuestionType({ id: "", panels: [] }, "choice")) && startTyping("question.text"),
  );
  onClick("#duplicate", duplicate);
  onClick("#delete", remove);
  const earlier = onClick("#move-earlier", () => moveTo(draft.place - 1));
  const later = onClick("#move-later", () => moveTo(draft.place + 1));
  draft.watch(() => {
    setWaiting(earlier, draft.place === 0);
    setWaiting(later, draft.place === draft.lesson.scenes.length - 1);
  });
  return { add, duplicate, remove, moveTo };
}
