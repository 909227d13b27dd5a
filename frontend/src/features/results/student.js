/**
 * @import {Preview} from "../../model/protocol.js"
 * @import {Results, Student} from "./table.js"
 */

import { isTemporary, request } from "../../link/api.js";
import { poll } from "../../link/poll.js";
import { dateAndTime } from "../../model/dates.js";
import { numberedTitle } from "../../model/scene.js";
import { apply } from "../../model/state.js";
import { t } from "../../model/text.js";
import { confirmed } from "../../ui/confirm.js";
import { find, onClick, set, setText } from "../../ui/dom.js";
import { toastFailure } from "../../ui/notices.js";
import { setWaiting } from "../../ui/presses.js";
import { ScreenFrame } from "../../ui/screen-frame.js";
import { columnsOf, describeMark } from "./table.js";

const FOLLOW_EVERY_MS = 1000;
const NARROWEST_PROJECTOR = 500;

/**
 * Returns a scene with its whole network on show, whatever panels and slide the lesson put beside it.
 * @param {Preview} preview
 */
function stateOf({ snapshot }) {
  const state = apply(undefined, snapshot);
  if (state.slide?.alone || state.points.length === 0) return state;
  return { ...state, slide: undefined, display: { ...state.display, panels: undefined } };
}

/** @param {HTMLElement} holder */
function frameIn(holder) {
  const device = holder.clientWidth < NARROWEST_PROJECTOR ? "phone" : "projector";
  const frame = new ScreenFrame(holder, device, t("results.theirNetwork"));
  frame.element.addEventListener("ready", () => {
    // These belong to a live class. A style keeps them away whatever their own views do.
    const { styleSheets } = /** @type {Document} */ (frame.element.contentDocument);
    styleSheets[0].insertRule("#heads, #lost, .dock { display: none !important }");
  });
  return frame;
}

/**
 * Wires the dialog that shows one student's network as it changes.
 * @param {string} token The host key.
 * @param {() => Results} current
 * @param {() => unknown} refresh
 */
export function studentDialog(token, current, refresh) {
  const dialog = find("#student", HTMLDialogElement);
  const [holder, note] = [find("#student-screen"), find("#student-note")];
  /** @type {ScreenFrame | undefined} */
  let frame;
  /** @type {ReturnType<typeof poll> | undefined} */
  let following;
  /** @type {Student} */
  let student;
  /** It is 0 while the dialog goes wherever the student does. */
  let chosenScene = 0;
  /** What was on show before must not pass for this student's work in this scene. */
  let hasPicture = false;
  let failure = "";
  const path = () => `assignments/${current().assignment.id}/students/${student.seat}`;
  const sceneOnShow = () => chosenScene || student.scene;

  function draw() {
    const { students, scenes, assignment } = current();
    const latest = students.find(({ seat }) => seat === student.seat);
    if (!latest) return dialog.close();
    student = latest;
    const { alias, score, outOf, completionCode: code } = student;
    const scene = sceneOnShow();
    const marks = columnsOf(scenes).flatMap((column) => (column.scene === scene ? describeMark(student, column) : []));
    const facts = t("results.facts", { score, outOf, code, time: dateAndTime(student.active) });
    setText(find("#student-title"), alias);
    setText(find("#student-facts"), assignment.practice ? "" : facts);
    set(find("#student-scene"), { hidden: scenes.length === 0 });
    setText(find("#student-scene h3"), scenes.length > 0 ? numberedTitle(scene, scenes[scene - 1]?.title) : "");
    setText(find("#student-scene p"), marks.join(" · "));
    // A student may be waiting at a scene that opens only after an earlier one.
    const isUnseen = student.seen[scene - 1] === "-";
    set(holder, { "data-shown": hasPicture && !isUnseen });
    setText(note, isUnseen ? t("results.notThereYet") : failure);
    setWaiting(back, scene <= 1);
    setWaiting(next, scene >= scenes.length);
    set(follow, { "aria-pressed": String(chosenScene === 0) });
  }

  /** @param {number} scene */
  function goTo(scene) {
    chosenScene = scene;
    following?.stop();
    [hasPicture, failure] = [false, ""];
    following = poll(`${path()}/scenes/${scene}`, {
      token,
      everyMs: FOLLOW_EVERY_MS,
      changed(/** @type {Preview} */ preview) {
        frame?.show({ state: stateOf(preview), jumped: true });
        hasPicture = true;
      },
      status(refusal) {
        failure = refusal?.message ?? "";
        if (refusal && !isTemporary(refusal)) hasPicture = false;
        draw();
      },
    });
    draw();
  }

  async function remove() {
    const [{ alias }, address] = [student, path()];
    if (!(await confirmed(t("results.removeWarning", { alias }), t("results.removeForGood"))) || !dialog.open) return;
    await request("DELETE", address, { token });
    dialog.close();
    await refresh();
  }

  const back = onClick("#scene-before", () => goTo(sceneOnShow() - 1));
  const next = onClick("#scene-after", () => goTo(sceneOnShow() + 1));
  const follow = onClick("#follow-student", () => goTo(chosenScene ? 0 : student.scene));
  onClick("#remove-student", () => remove().catch(toastFailure));
  onClick("#close-student", () => dialog.close());
  dialog.addEventListener("close", () => dialog.open || following?.stop());

  return {
    /** @type {(student: Student, scene: number) => void} */
    open(chosen, scene) {
      student = chosen;
      dialog.showModal();
      frame ??= frameIn(holder);
      goTo(scene);
    },
    redraw: () => dialog.open && draw(),
  };
}
