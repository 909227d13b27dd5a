/**
 * @import {State} from "../../model/types.js"
 * @import {Draft} from "./draft.js"
 * @import {Previews, ScenePreview} from "./previews.js"
 */

import { asRefusal, isTemporary } from "../../link/api.js";
import { isAnswered } from "../../model/question-state.js";
import { changeDetector } from "../../model/screen.js";
import { withOwnLab } from "../../model/state.js";
import { say, t } from "../../model/text.js";
import { find, html, onClick, set, setText } from "../../ui/dom.js";
import { setWaiting } from "../../ui/presses.js";
import { ScreenFrame } from "../../ui/screen-frame.js";
import { isQuestionAlone, placeOf } from "./lesson.js";

const RETRY_MS = 3000;
/** Enough for two rounds of a vote, a run and the answer. */
const MOST_PRESSES_SOUGHT = 7;

/** @type {Record<string, (state: State) => unknown>} Whether a state shows what the fields with that data-seek hold. */
const SHOWS = {
  start: () => true,
  question: ({ question }) => question,
  answer: ({ question }) => question && (question.explanation || isAnswered(question)),
  notes: ({ setup }) => setup.notes,
};

/**
 * Returns what a student sees. While the class explores, that is their own lab, which begins as a copy of the class's.
 * @param {State} state
 */
function onPhone(state) {
  return withOwnLab(state, { ...state, exploration: state.class.exploration });
}

/**
 * Shows the chosen scene on the real projector's or phone's page, and steps through its moves.
 * @param {Draft} draft
 * @param {Previews} previews
 */
export function mountPreview(draft, previews) {
  const [holder, note] = [find("#preview-screen"), find("#preview-note")];
  const [newScene, newMoves, newRequest] = [changeDetector(), changeDetector(), changeDetector()];
  /** @type {Partial<Record<"projector" | "phone", {box: HTMLElement, frame: ScreenFrame}>>} */
  const screens = {};
  /** @type {"projector" | "phone"} */
  let device = "projector";
  /** @type {ScenePreview | undefined} */
  let shown;
  /** @type {string | undefined} A key of SHOWS. The preview presses Next until it holds. */
  let sought;
  let [presses, retries, requests] = [0, 0, 0];

  const back = onClick("#preview-back", () => goTo(presses - 1));
  const next = onClick("#preview-next", () => goTo(presses + 1));
  for (const name of /** @type {const} */ (["projector", "phone"])) onClick(`#as-${name}`, () => showAs(name));
  // Whatever is being typed should be in view, though it may appear only some moves into the scene.
  find("main").addEventListener("focusin", ({ target }) => {
    const wanted = /** @type {Element} */ (target).closest("[data-seek]")?.getAttribute("data-seek") ?? undefined;
    if (wanted && wanted !== sought) goTo(0, wanted);
  });

  /**
   * @param {number} count
   * @param {string} [seeking]
   */
  function goTo(count, seeking) {
    [presses, sought] = [count, seeking];
    void update();
  }

  /** @param {typeof device} name */
  function showAs(name) {
    device = name;
    if (!screens[name]) {
      const box = holder.appendChild(html("div"));
      const title = name === "phone" ? t("edit.asPhone") : t("edit.asProjector");
      screens[name] = { box, frame: new ScreenFrame(box, name, title) };
    }
    set(holder, { "data-device": name });
    for (const [each, { box }] of Object.entries(screens)) set(box, { hidden: each !== name });
    for (const each of ["projector", "phone"]) set(find(`#as-${each}`), { "aria-pressed": String(each === name) });
    draw();
  }

  function draw() {
    if (shown)
      screens[device]?.frame.show({ state: device === "phone" ? onPhone(shown.state) : shown.state, jumped: true });
    setWaiting(back, presses === 0);
    setWaiting(next, !shown?.nextLabel);
    const label = shown?.nextLabel ? t("edit.nextMove", { move: say(shown.nextLabel) }) : t("edit.noMoreMoves");
    setText(find("span", HTMLElement, next), label);
  }

  async function update() {
    const { chosen, saved } = draft;
    const scene = saved.lesson.scenes[placeOf(saved.lesson, chosen)];
    if (newScene(chosen)) sought = shown = undefined;
    // A question that stands alone is asked with no move.
    const asksAtOnce = scene && isQuestionAlone(scene);
    if (newMoves(chosen, scene?.question?.kind, scene?.rounds, scene?.action, asksAtOnce)) presses = 0;
    if (!scene) setText(note, draft.failure ? t("edit.previewAfterSaving") : "");
    if (!newRequest(chosen, saved.revision, presses, sought, retries)) return;
    const request = ++requests;
    set(holder, { "aria-busy": "true" });
    if (!scene) return;
    try {
      const preview = await previews.fetch(chosen, presses);
      if (request !== requests) return;
      const canGoOn = preview.nextLabel && presses < MOST_PRESSES_SOUGHT && scene.question;
      if (sought && canGoOn && !SHOWS[sought](preview.state)) return goTo(presses + 1, sought);
      // A mistake is often a half-typed edit, so the last good picture stays.
      if (!previews.isBlank(chosen, preview)) shown = preview;
      setText(note, shown ? "" : t("edit.previewAfterMending"));
    } catch (error) {
      const refusal = asRefusal(error);
      // The draft is about to take up the newer revision, which asks again.
      if (request !== requests || refusal.code === "stale") return;
      if (refusal.code === "not-found") void draft.refresh();
      shown = undefined;
      setText(note, refusal.message);
      if (isTemporary(refusal)) setTimeout(retry, RETRY_MS);
    }
    set(holder, { "aria-busy": "false" });
    draw();
  }

  function retry() {
    retries++;
    void update();
  }

  showAs(device);
  draft.watch(update);
}
