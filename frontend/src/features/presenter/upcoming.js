/**
 * @import {LiveRoom} from "../../link/live.js"
 * @import {Preview} from "../../model/protocol.js"
 * @import {View} from "../../model/screen.js"
 */

import { request, roomPath } from "../../link/api.js";
import { numberedTitle } from "../../model/scene.js";
import { changeDetector } from "../../model/screen.js";
import { t } from "../../model/text.js";
import { find, setText } from "../../ui/dom.js";
import { drawSceneThumbnail } from "../../ui/scene-thumbnail.js";

/**
 * Shows the lesson's next scene, as it will begin.
 * @param {LiveRoom} room
 * @returns {View}
 */
export function upcomingScene({ screen, code, token }) {
  const [caption, holder] = [find("#upcoming figcaption"), find("#upcoming > div")];
  const [newScene, newAttempt] = [changeDetector(), changeDetector()];
  let lastAsked = 0;
  /** @param {number} number */
  const fetchPicture = async (number) => {
    const asked = lastAsked;
    // Without its picture, the scene still has its title.
    /** @type {Preview | undefined} */
    const preview = await request("GET", `${roomPath(code)}/lesson/scenes/${number}`, { token }).catch(() => undefined);
    if (preview && asked === lastAsked) holder.replaceChildren(drawSceneThumbnail(preview.snapshot));
  };
  return () => {
    const { lesson, online } = screen;
    if (!lesson || !newAttempt(lesson.id, lesson.scene, online)) return;
    const number = lesson.scene + 1;
    const isLast = number > lesson.scenes;
    const title = numberedTitle(number, lesson.titles[number - 1]);
    setText(caption, isLast ? t("presenter.lastScene") : t("presenter.upcoming", { title }));
    lastAsked++;
    if (newScene(number) || isLast) holder.replaceChildren();
    if (online && !isLast) void fetchPicture(number);
  };
}
