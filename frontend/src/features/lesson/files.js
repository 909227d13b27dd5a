/**
 * @import {Send} from "../../link/live.js"
 * @import {LiveRoom} from "../../link/live.js"
 * @import {Draft} from "./draft.js"
 */

import { asRefusal, request, roomPath } from "../../link/api.js";
import { builtIns } from "../../link/built-ins.js";
import { remoteChannel, staffLink } from "../../link/staff.js";
import { confirmed } from "../../ui/confirm.js";
import { button, find, onClick, onFile } from "../../ui/dom.js";
import { toast } from "../../ui/notices.js";
import { leaveFor } from "../../ui/presses.js";
import { saveLesson } from "../../ui/save.js";

/**
 * Wires the ways that a whole lesson comes and goes.
 * @param {LiveRoom} room
 * @param {Draft} draft
 * @param {Send} send
 */
export function wireLessonFiles({ screen, code, token }, draft, send) {
  const explain = (/** @type {unknown} */ error) => toast(asRefusal(error).message);
  onClick("#download-lesson", () => draft.file && saveLesson(draft.file));
  onFile("#open-lesson", (body) =>
    request("PUT", `${roomPath(code)}/lesson`, { token, body }).then(() => draft.abandon(), explain),
  );
  void builtIns.then(({ lessons }) => {
    const load = (/** @type {string} */ lesson) => () => {
      draft.abandon();
      return send({ type: "loadLesson", lesson });
    };
    find("#built-in-lessons").append(...lessons.map(({ id, title }) => button(title, load(id))));
  });

  const startClass = async () => {
    const warning = "A clean room opens with this lesson and a new code. This room ends, and keeps its recording.";
    if (!(await confirmed(warning, "Open the clean room"))) return;
    if (!draft.isSaved) await draft.save();
    if (draft.problem) return toast(draft.problem);
    const made = await request("POST", `${roomPath(code)}/classes`, { token });
    await request("POST", `${roomPath(code)}/commands`, { token, body: { type: "end", id: made.code } }).catch(
      () => {},
    );
    // Or the hall would be scanning the rehearsal's code.
    remoteChannel(screen)({ follow: new URL(made.projectorUrl).hash });
    await leaveFor(staffLink("console", made.code, made.teacherToken));
  };
  onClick("#start-class", () => startClass().catch(explain));
}
