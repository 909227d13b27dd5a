import { request } from "../link/api.js";
import { html } from "./dom.js";
import { drawCover } from "./scene-thumbnail.js";

/**
 * Returns a place for a lesson's picture, which is fetched when it comes into view.
 * @param {string} path The route of its preview.
 * @param {string} token
 */
export function coverFrom(path, token) {
  const cover = html("div", { class: "cover" });
  const observer = new IntersectionObserver(async (entries) => {
    if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
    observer.disconnect();
    // A lesson whose first scene has a mistake has no picture, and its card works without one.
    const preview = await request("GET", path, { token }).catch(() => undefined);
    if (preview) cover.append(drawCover(preview.snapshot));
  });
  observer.observe(cover);
  return cover;
}
