/**
 * @import {LiveRoom, Send} from "../../link/live.js"
 * @import {Draft} from "./draft.js"
 */

import { postCommand, request, roomPath } from "../../link/api.js";
import { builtIns } from "../../link/built-ins.js";
import { remoteChannel, staffLink } from "../../link/staff.js";
import { t } from "../../model/text.js";
import { confirmed } from "../../ui/confirm.js";
import { button, find, onFile } from "../../ui/dom.js";
import { toast, toastFailure } from "../../ui/notices.js";
import { leaveFor } from "../../ui/presses.js";

/**
 * Wires the ways that a whole lesson comes and goes.
 * @param {LiveRoom} room
 * @param {Draft} draft
 * @param {Send} send
 */
export function wireLessonFiles({ screen, code, token }, draft, send) {
  onFile("#open-lesson", (body) =>
    request("PUT", `${roomPath(code)}/lesson`, { token, body }).then(() => draft.abandon(), toastFailure),
  );
  void builtIns.then(({ lessons }) => {
    const load = (/** @type {string} */ lesson) => () => {
      draft.abandon();
      return send({ type: "loadLesson", lesson });
    };
    find("#built-in-lessons").append(...lessons.map(({ id, title }) => button(title, load(id))));
  });

  const startClass = async () => {
    const warning = t("editor.cleanRoomWarning");
    if (!(await confirmed(warning, t("editor.openCleanRoom")))) return;
    if (!draft.isSaved) await draft.save();
    if (draft.problem) return toast(draft.problem);
    const made = await request("POST", `${roomPath(code)}/classes`, { token });
    await postCommand(code, token, { type: "end" }).catch(() => {});
    // The projector must follow, or the class would scan the rehearsal's code.
    remoteChannel(screen)({ follow: new URL(made.projectorUrl).hash });
    await leaveFor(staffLink("console", made.code, made.teacherToken));
  };
  return { startClass: () => startClass().catch(toastFailure) };
}
