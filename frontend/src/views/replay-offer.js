/**
 * @import {LiveRoom} from "../link/live.js"
 * @import {View} from "../screen.js"
 */
import { find, set, setText } from "../dom.js";
import { asRefusal, request, roomPath } from "../link/api.js";
import { changeDetector } from "../screen.js";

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
      for (const label of document.querySelectorAll("#replay-url")) setText(label, replayUrl);
      set(links, { hidden: false });
      setText(problem, "");
    } catch (error) {
      set(links, { hidden: true });
      setText(problem, asRefusal(error).message);
      if (asRefusal(error).code === "unavailable") setTimeout(offer, 2000 + 3000 * Math.random());
    }
  };
  const changed = changeDetector();
  return ({ state }) => {
    const due = screen.online && (state.class.ended || screen.you?.role === "teacher");
    if (changed(due, state.class.ended, screen.host?.address) && due) void offer();
  };
}
