/**
 * @import {Draft} from "./draft.js"
 * @import {Scene} from "./lesson.js"
 * @import {Previews} from "./previews.js"
 * @import {SceneActions} from "./scene-actions.js"
 */

import { changeDetector } from "../../model/screen.js";
import { t } from "../../model/text.js";
import { find, html, set, setText } from "../../ui/dom.js";
import { hasLab, headingOf } from "./lesson.js";
import { dragToReorder } from "./reorder.js";
import { thumbnailsIn } from "./thumbnails.js";

/** @type {Record<string, number>} How far each key goes along the list. */
const STEPS = {
  ArrowUp: -1,
  ArrowLeft: -1,
  ArrowDown: 1,
  ArrowRight: 1,
  PageUp: -5,
  PageDown: 5,
  Home: -Infinity,
  End: Infinity,
};

/**
 * Shows the lesson's scenes as thumbnails, to choose from and to put in order.
 * @param {Draft} draft
 * @param {Previews} previews
 * @param {SceneActions} actions
 */
export function mountSceneList(draft, previews, actions) {
  const list = find("#scene-list");
  const thumbnails = thumbnailsIn(list, draft, previews);
  /** @type {Map<string, ReturnType<typeof newItem>>} By the scene's id. */
  const items = new Map();
  const [newOrder, newChoice] = [changeDetector(), changeDetector()];

  /** @param {string} id */
  function newItem(id) {
    const [number, label, tag, mark] = ["number", "label", "tag", "mark"].map((name) => html("span", { class: name }));
    const holder = html("span", { class: "holder" });
    const button = html("button", { type: "button" }, number, " ", holder, label, " ", tag, " ", mark);
    const element = html("li", { "data-id": id }, button, html("span", { class: "grip" }));
    button.addEventListener("click", () => {
      draft.choose(id);
      // Safari gives a clicked button no focus, and the list's keys need it.
      button.focus();
    });
    thumbnails.add(holder, id);
    return { element, button, holder, number, label, tag, mark, isChanged: changeDetector() };
  }

  function arrange() {
    const ids = new Set(draft.lesson.scenes.map(({ id }) => id));
    for (const [id, { element, holder }] of items) {
      if (ids.has(id)) continue;
      thumbnails.remove(holder);
      element.remove();
      items.delete(id);
    }
    let next = list.firstElementChild;
    for (const id of ids) {
      const item = items.get(id) ?? newItem(id);
      items.set(id, item);
      if (item.element === next) next = next.nextElementSibling;
      else list.insertBefore(item.element, next);
    }
  }

  function draw() {
    const { lesson, chosen, place } = draft;
    const hadFocus = list.contains(document.activeElement);
    if (newOrder(lesson.scenes)) arrange();
    for (const [k, scene] of lesson.scenes.entries()) {
      const item = items.get(scene.id);
      const [isChosen, hasMistake] = [scene.id === chosen, previews.mistakesIn(scene.id).length > 0];
      const shownTitle = previews.stateOf(scene.id)?.setup.title;
      if (!item?.isChanged(scene, k, isChosen, hasMistake, shownTitle)) continue;
      setText(item.number, String(k + 1));
      setText(item.label, headingOf(scene) || (hasLab(scene) && shownTitle) || t("title.untitled", { number: k + 1 }));
      setText(item.tag, tagOf(scene));
      setText(item.mark, hasMistake ? t("edit.mistake") : "");
      set(item.button, { "aria-current": isChosen && "true", tabindex: isChosen ? 0 : -1 });
    }
    const item = items.get(chosen);
    if (hadFocus) item?.button.focus({ preventScroll: true });
    if (item && newChoice(chosen, place)) bringIntoView(item.element);
  }

  /**
   * Scrolls the list alone. On a phone, scrollIntoView would also take the page away from the form.
   * @param {HTMLElement} item
   */
  function bringIntoView(item) {
    const [box, bounds] = [item.getBoundingClientRect(), list.getBoundingClientRect()];
    list.scrollBy(
      Math.min(box.left - bounds.left, 0) + Math.max(box.right - bounds.right, 0),
      Math.min(box.top - bounds.top, 0) + Math.max(box.bottom - bounds.bottom, 0),
    );
  }

  list.addEventListener("keydown", (event) => {
    const { key, altKey, ctrlKey, metaKey } = event;
    const { scenes } = draft.lesson;
    if (key in STEPS) {
      const place = Math.max(0, Math.min(draft.place + STEPS[key], scenes.length - 1));
      if (altKey || ctrlKey || metaKey) actions.moveTo(place);
      else draft.choose(scenes[place].id);
    } else if (key === "Delete" || key === "Backspace") {
      if (!event.repeat) actions.remove();
    } else if (key === "d" && (ctrlKey || metaKey)) actions.duplicate();
    else return;
    event.preventDefault();
  });
  dragToReorder(list, (item, place) => {
    draft.choose(String(item.dataset.id));
    actions.moveTo(place);
    items.get(draft.chosen)?.button.focus({ preventScroll: true });
  });
  previews.watch(draw);
}

/**
 * Says what a thumbnail may not show.
 * @param {Scene} scene
 */
function tagOf(scene) {
  if (scene.question) return t("edit.question");
  return hasLab(scene) ? t("edit.liveTag") : "";
}
