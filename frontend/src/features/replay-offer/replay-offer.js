/**
 * @import {View} from "../../model/screen.js"
 * @import {EditingApp} from "../../ui/app.js"
 */

import { asRefusal, request, roomPath } from "../../link/api.js";
import { withPass } from "../../link/pass-links.js";
import { browserStorage } from "../../link/storage.js";
import { changeDetector } from "../../model/screen.js";
import { t } from "../../model/text.js";
import { find, html, set, setText } from "../../ui/dom.js";
import { downloadFrom } from "../../ui/save.js";

/**
 * Offers the room's replay: to the teacher always, and to a student once the class has ended.
 * @param {EditingApp} app
 */
export function mount({ screen, room: { code, token } }) {
  const [links, problem] = [find(".replay-links"), find(".replay-problem")];
  /** Returns the addresses of the replay's files, if it has a link. */
  const offer = async () => {
    try {
      const { replayKey, replayUrl } = await request("GET", `${roomPath(code)}/replay`, { token });
      /** @type {Record<string, string>} */
      const addresses = {
        replay: `replay#${replayKey}`,
        page: `api/recordings/${replayKey}/html`,
        votes: `api/recordings/${replayKey}/votes`,
      };
      for (const [name, href] of Object.entries(addresses))
        for (const link of links.querySelectorAll(`[data-link=${name}]`)) set(link, { href });
      for (const label of document.querySelectorAll("#replay-url")) setText(label, replayUrl);
      set(links, { hidden: false });
      setText(problem, "");
      return addresses;
    } catch (error) {
      set(links, { hidden: true });
      setText(problem, asRefusal(error).message);
      if (asRefusal(error).code === "unavailable") setTimeout(offer, 2000 + 3000 * Math.random());
      return undefined;
    }
  };
  // A student who came by a course's link may keep this tab until next week's class.
  const course = browserStorage.get(`course.${code}`);
  if (course) {
    const back = html("a", { class: "button", href: withPass(`course#${course}`) }, t("course.back"));
    document.querySelector("#farewell")?.append(back);
  }
  let due = false;
  // The teacher may have renewed or withdrawn the link since it was fetched.
  addEventListener("focus", () => due && offer());
  for (const name of ["page", "votes"]) {
    links.querySelector(`[data-link=${name}]`)?.addEventListener("click", async (event) => {
      event.preventDefault();
      const href = (await offer())?.[name];
      if (href) downloadFrom(href, "");
    });
  }
  const changed = changeDetector();
  /** @type {View} */
  const draw = ({ state }) => {
    due = screen.online && (state.class.ended || (screen.you?.role === "teacher" && !screen.you.assistant));
    if (changed(due, state.class.ended, screen.host?.address) && due) void offer();
  };
  return { draw };
}
