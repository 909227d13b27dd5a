/**
 * @import {Screen} from "../../model/screen.js"
 * @import {State} from "../../model/types.js"
 * @import {Playback} from "../../ui/app.js"
 * @import {EditedReplay, Span} from "./edited-replay.js"
 */

import { t } from "../../model/text.js";
import { answerTo } from "../../ui/dialogs.js";
import { find, set, setText } from "../../ui/dom.js";
import { ScreenFrame } from "../../ui/screen-frame.js";
import { preciseClock } from "./times.js";

/** A cut to this time takes all that the server has, even what has yet to reach this page. */
export const THE_END = Number.MAX_SAFE_INTEGER;

/**
 * Returns a function that shows the pictures that a cut would leave on either side, and asks whether to make it.
 * @param {Screen} screen
 * @param {Playback} playback
 * @returns {(span: Span, replay: EditedReplay) => Promise<boolean>}
 */
export function cutDialog(screen, playback) {
  const dialog = find("#cut-dialog", HTMLDialogElement);
  const [showBefore, showAfter] = [
    picture(find("#before-cut"), t("replayEdit.before")),
    picture(find("#after-cut"), t("replayEdit.after")),
  ];
  const stateAt = (/** @type {number} */ roomTime) => {
    playback.seek(playback.timeAt(roomTime));
    return screen.state;
  };

  const clockOf = (/** @type {number} */ roomTime) => preciseClock(playback.timeAt(roomTime));

  return async (span, replay) => {
    const [{ cuts }, { code, ended }] = await Promise.all([replay.soundtrack(), replay.listing()]);
    // A cut takes in any that it meets.
    const from = Math.min(span.from, ...cuts.filter((cut) => cut.to >= span.from).map((cut) => cut.from));
    const goesOn = span.to < THE_END || (code && !ended);
    const place = playback.time;
    playback.pause();
    const [before, after] = [from > 0 ? stateAt(from - 1) : undefined, goesOn ? stateAt(span.to) : undefined];
    const isNew = after && cameUp(before ?? stateAt(0), after);
    playback.seek(place);

    setText(find("#cut-title"), t("replayEdit.cutFromTo", { from: clockOf(span.from), to: clockOf(span.to) }));
    const note = isNew ? t("replayEdit.stillShown") : after ? t("replayEdit.checkBoth") : t("replayEdit.endsThere");
    setText(set(find("#still-shown"), { class: isNew && "problem" }), note);
    set(find("#cut-to-now"), { hidden: !goesOn || span.to < THE_END });
    const answer = answerTo(dialog);
    // Focus on a button would scroll the question out of a phone's view.
    find("#cut-title").focus();
    showBefore(before);
    showAfter(after);
    return (await answer) === "yes";
  };
}

/**
 * Reports whether the later state shows another scene or slide.
 * @param {State | undefined} before
 * @param {State} after
 */
function cameUp(before, after) {
  const [was, is] = [before, after].map((state) =>
    JSON.stringify([state?.class.sceneId, state?.setup.title, state?.slide]),
  );
  return was !== is;
}

/**
 * Returns a function that shows a state in a figure, or hides the figure.
 * @param {HTMLElement} figure
 * @param {string} title
 */
function picture(figure, title) {
  /** @type {ScreenFrame | undefined} */
  let frame;
  return (/** @type {State | undefined} */ state) => {
    set(figure, { hidden: !state });
    if (!state) return;
    frame ??= new ScreenFrame(find("div", HTMLElement, figure), "projector", title);
    // A replay shows what a blank projector or the lobby was covering.
    frame.show({
      state: {
        ...state,
        class: { ...state.class, ended: false },
        display: { ...state.display, blank: false, lobby: false, voice: undefined },
      },
    });
  };
}
