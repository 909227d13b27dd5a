/**
 * @import {State} from "../../model/types.js"
 * @import {EditingApp} from "../../ui/app.js"
 */

import { postCommand, request, roomPath } from "../../link/api.js";
import { builtIns } from "../../link/built-ins.js";
import { remoteChannel, staffLink } from "../../link/staff.js";
import { sceneOf } from "../../model/scene.js";
import { t } from "../../model/text.js";
import { confirmed } from "../../ui/confirm.js";
import { button, find, onFile, setText } from "../../ui/dom.js";
import { toast, toastFailure } from "../../ui/notices.js";
import { leaveFor } from "../../ui/presses.js";

/**
 * Wires the ways that a whole lesson comes and goes, and the way to its editor.
 * @param {EditingApp} app
 */
export function mount({ screen, room: { code, token }, send }) {
  const path = `${roomPath(code)}/lesson`;
  onFile("#open-lesson", (file) =>
    /\.(pdf|zip)$/i.test(file.name)
      ? toast(t("lessonDrawer.useHome", { name: file.name }))
      : request("PUT", path, { token, body: file }).catch(toastFailure),
  );
  void builtIns.then(({ lessons }) => {
    const choices = lessons.map(({ id, title }) => button(title, () => send({ type: "loadLesson", lesson: id })));
    find("#other-lessons").prepend(...choices);
  });

  /**
   * Saves the room's lesson with some more scenes, and reports whether that worked.
   * @param {...object} added
   */
  const saveWith = async (...added) => {
    // The revision is read first, so that an edit made meanwhile is refused and never overwritten.
    const base = screen.lesson?.id;
    const file = await request("GET", path, { token }).catch(toastFailure);
    if (!file) return false;
    return !(await send({ type: "editLesson", lesson: { ...file, scenes: [...file.scenes, ...added] }, base })).error;
  };

  /** @param {State} state */
  const addNetwork = async (state) => {
    const { title, notes, ...scene } = sceneOf(state);
    const isAdded = screen.lesson
      ? await saveWith({ title, notes, scene })
      : !(await send({ type: "loadLesson", lesson: { version: 1, scenes: [{ title, notes, scene }] } })).error;
    if (isAdded) toast(t("lessonDrawer.added", { number: screen.lesson?.scenes ?? 1 }));
  };

  const edit = async () => {
    // A browser allows a new tab only straight after the press. With this tab as its opener, it inherits the host key.
    const tab = open("", "_blank");
    if (!tab) return toast(t("lessonDrawer.tabBlocked"));
    tab.opener = null;
    const isBuiltIn = (await builtIns).lessons.some(({ id }) => id === screen.lesson?.listId);
    // A built-in lesson cannot change, so the room first takes a copy of its own.
    if (isBuiltIn && !(await saveWith())) return tab.close();
    const id = isBuiltIn ? screen.lesson?.id : screen.lesson?.listId || screen.lesson?.id;
    tab.location.replace(new URL(`editor#${id}`, location.href));
  };

  const startClass = async () => {
    if (!(await confirmed(t("lessonDrawer.cleanRoomWarning"), t("lessonDrawer.openCleanRoom")))) return;
    const made = await request("POST", `${roomPath(code)}/classes`, { token });
    await postCommand(code, token, { type: "end" }).catch(() => {});
    // The projector must follow, or the class would scan the rehearsal's code.
    remoteChannel(screen)({ follow: new URL(made.projectorUrl).hash });
    await leaveFor(staffLink("console", made.code, made.teacherToken));
  };

  const summary = find("#lesson-summary");
  const draw = () => {
    const { lesson } = screen;
    setText(summary, lesson ? t("lessonDrawer.scenes", { count: lesson.scenes }) : t("lessonDrawer.intro"));
  };
  return { draw, addNetwork, edit, startClass: () => startClass().catch(toastFailure) };
}
