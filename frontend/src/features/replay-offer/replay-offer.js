/**
 * @import {LiveRoom} from "../../link/live.js"
 * @import {View} from "../../model/screen.js"
 */

import { asRefusal, request, roomPath } from "../../link/api.js";
import { changeDetector } from "../../model/screen.js";
import { find, html, set, setText } from "../../ui/dom.js";

/**
 * Offers the room's replay: to the teacher always, and to a student once the class has ended.
 * @param {LiveRoom} room
 * @returns {View}
 */
export function replayOffer({ screen, code, token }) {
  const [links, problem] = [find(".replay-links"), find(".replay-problem")];
  const offer = async () => {
    try {
      const { replayKey, replayUrl } = await request("GET", `${roomPath(code)}/replay`, { token });
      set(find("[data-link=replay]"), { href: `replay#${replayKey}` });
      set(find("[data-link=page]"), { href: `api/recordings/${replayKey}/html` });
      for (const link of document.querySelectorAll("[data-link=votes]"))
        set(link, { href: `api/recordings/${replayKey}/votes` });
      for (const label of document.querySelectorAll("#replay-url")) setText(label, replayUrl);
      set(links, { hidden: false });
      setText(problem, "");
    } catch (error) {
      set(links, { hidden: true });
      setText(problem, asRefusal(error).message);
      if (asRefusal(error).code === "unavailable") setTimeout(offer, 2000 + 3000 * Math.random());
    }
  };
  let due = false;
  // The teacher may have renewed or withdrawn the link since it was fetched.
  addEventListener("focus", () => due && offer());
  for (const link of links.querySelectorAll("a[download]")) {
    link.addEventListener("click", async (event) => {
      event.preventDefault();
      await offer();
      if (!links.hidden) html("a", { href: String(link.getAttribute("href")), download: true }).click();
    });
  }
  const changed = changeDetector();
  return ({ state }) => {
    due = screen.online && (state.class.ended || screen.you?.role === "teacher");
    if (changed(due, state.class.ended, screen.host?.address) && due) void offer();
  };
}
