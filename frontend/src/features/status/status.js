/**
 * @import {Screen, View} from "../../model/screen.js"
 * @import {State} from "../../model/types.js"
 * @import {App} from "../../ui/app.js"
 */

import { say, t } from "../../model/text.js";
import { find, set, setText } from "../../ui/dom.js";
import { isDeadEnd, showStillTrying } from "../../ui/notices.js";
import { remarkOn } from "./remarks.js";

/**
 * Says what stands between the viewer and the lesson, if anything does.
 * @param {App} app
 */
export function mount({ screen, room }) {
  const [banner, problemLine] = [find("#banner"), find("#problem")];
  screen.whileEmpty = () => {
    if (screen.blockedBy && !isDeadEnd()) showStillTrying(say(screen.blockedBy));
  };
  /** @type {View} */
  const draw = ({ state }) => {
    set(document.body, { "data-ready": !isDeadEnd() });
    const problem = state.run.problem ?? screen.lesson?.problem;
    setText(set(problemLine, { "data-calm": !problem }), problem ? say(problem) : remarkOn(state, room !== undefined));
    if (room && !screen.closed) setText(banner, bannerOf(state, screen));
  };
  return { draw };
}

/**
 * @param {State} state
 * @param {Screen} screen
 */
function bannerOf(state, { you, online, isResting, blockedBy, notSaving }) {
  if (state.class.ended) {
    if (you?.role === "teacher") return t("status.endedForTeacher");
    return t(you?.role === "projector" ? "status.endedForProjector" : "status.ended");
  }
  if (online || isResting) return notSaving ? t("status.notSaving") : "";
  const reason = blockedBy ?? t("status.offline");
  return t(you?.role === "projector" ? "status.reconnecting" : "status.reconnectingWithChanges", { reason });
}
