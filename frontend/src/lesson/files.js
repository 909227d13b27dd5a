/**
 * @import {Send} from "../console/controls.js"
 * @import {LiveRoom} from "../link/live.js"
 * @import {Draft} from "./draft.js"
 */
import { builtIns } from "../console/built-ins.js";
import { button, find, onClick, onFile } from "../dom.js";
import { asRefusal, request, roomPath } from "../link/api.js";
import { remoteChannel, staffLink } from "../link/staff.js";
import { leaveFor } from "../presses.js";
import { saveLesson } from "../save.js";
import { confirmed } from "../views/confirm.js";
import { toast } from "../views/notices.js";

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
