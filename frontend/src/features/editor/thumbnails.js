/**
 * @import {Draft} from "./draft.js"
 * @import {Previews} from "./previews.js"
 */

import { asRefusal, isTemporary } from "../../link/api.js";
import { changeDetector } from "../../model/screen.js";
import { drawSceneThumbnail } from "../../ui/scene-thumbnail.js";
import { pictureKeys } from "./lesson.js";

const AT_ONCE = 3;
const RETRY_MS = 3000;

/**
 * Draws the thumbnails that are in view, and again only when their scenes change. It asks for a few at a time,
 * so that a flick through a long list leaves no queue behind. It returns a way to add a holder for a scene's thumbnail.
 * @param {HTMLElement} list
 * @param {Draft} draft
 * @param {Previews} previews
 */
export function thumbnailsIn(list, draft, previews) {
  /** @type {WeakMap<Element, {id: string, key?: string}>} Each holder's scene, and the key that was last asked for. */
  const holders = new WeakMap();
  /** @type {Set<Element>} */
  const inView = new Set();
  /** @type {Map<string, string>} The key of each scene in the saved lesson, by id. */
  let wanted = new Map();
  let underWay = 0;
  const newLesson = changeDetector();
  const observer = new IntersectionObserver(
    (entries) => {
      for (const { target, isIntersecting } of entries) inView[isIntersecting ? "add" : "delete"](target);
      fill();
    },
    { root: list, rootMargin: "200px" },
  );

  function fill() {
    const { scenes } = draft.saved.lesson;
    if (newLesson(scenes)) {
      const keys = pictureKeys(scenes);
      wanted = new Map(scenes.map((scene, k) => [scene.id, keys[k]]));
    }
    for (const holder of inView) if (underWay < AT_ONCE) void draw(holder);
  }

  /** @param {Element} holder */
  async function draw(holder) {
    const held = holders.get(holder);
    const key = held && wanted.get(held.id);
    if (!held || !key || key === held.key) return;
    const { revision } = draft.saved;
    held.key = key;
    underWay++;
    try {
      const preview = await previews.fetch(held.id, 0);
      if (held.key === key && !previews.isBlank(held.id, preview))
        holder.replaceChildren(drawSceneThumbnail(preview.snapshot));
    } catch (error) {
      const forget = () => {
        if (held.key === key) held.key = undefined;
        fill();
      };
      const refusal = asRefusal(error);
      if (revision !== draft.saved.revision) forget();
      else if (isTemporary(refusal) || refusal.code === "stale") setTimeout(forget, RETRY_MS);
    }
    underWay--;
    fill();
  }

  draft.watch(fill);
  return {
    /**
     * @param {Element} holder
     * @param {string} id
     */
    add(holder, id) {
      holders.set(holder, { id });
      observer.observe(holder);
    },
    /** @param {Element} holder */
    remove(holder) {
      inView.delete(holder);
      observer.unobserve(holder);
    },
  };
}
