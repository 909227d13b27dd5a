/**
 * @import {Screen} from "../../model/screen.js"
 * @import {Playback} from "../../ui/app.js"
 * @import {EditedReplay, Span} from "./edited-replay.js"
 */

import { asRefusal, isTemporary, Refused } from "../../link/api.js";
import { t } from "../../model/text.js";
import { confirmed } from "../../ui/confirm.js";
import { find, onClick, set, setText } from "../../ui/dom.js";
import { setWaiting } from "../../ui/presses.js";
import { cutDialog, THE_END } from "./cut-dialog.js";
import { edgesOf, recordEdges } from "./edges.js";
import { reloadAndSay } from "./edited-replay.js";
import { preciseClock, readClock } from "./times.js";

const ENDS = /** @type {const} */ (["from", "to"]);

/**
 * Lets the teacher mark a stretch, play it and cut it. Returns the function that draws the bar.
 * @param {Screen} screen
 * @param {Playback} playback
 * @param {EditedReplay} replay
 */
export function cutBar(screen, playback, replay) {
  /** @type {Partial<Span>} In the room's time, which stays put while a live class's timeline grows. NaN stands for a typing mistake. */
  const marks = {};
  /** @type {{text: string, isProblem?: boolean} | undefined} What a cut under way has to say, or why the last one failed. */
  let news;
  let isCutting = false;
  const fields = { from: find("#cut-from", HTMLInputElement), to: find("#cut-to", HTMLInputElement) };
  const confirmCut = cutDialog(screen, playback);

  const tell = (/** @type {typeof news} */ latest) => {
    news = latest;
    screen.redraw();
  };
  /** @type {(end: keyof Span, time: number) => void} */
  const mark = (end, time) => {
    const roomTime = playback.roomTimeAt(time);
    if (end === "from") marks.from = time <= 0 ? 0 : Math.floor(roomTime);
    else marks.to = time >= playback.duration ? THE_END : Math.floor(roomTime);
  };
  const markedSpan = () => {
    const { from = Number.NaN, to = Number.NaN } = marks;
    return from < to && playback.timeAt(from) < playback.duration ? { from, to } : undefined;
  };
  const lengthOf = (/** @type {Span} */ { from, to }) => preciseClock(playback.timeAt(to) - playback.timeAt(from));

  for (const end of ENDS) {
    const field = fields[end];
    onClick(`#mark-${end}`, () => {
      mark(end, playback.time);
      field.value = preciseClock(playback.time);
      tell(undefined);
    });
    field.addEventListener("blur", screen.redraw);
    field.addEventListener("input", () => {
      const time = readClock(field.value);
      if (time === undefined) marks[end] = field.value.trim() ? Number.NaN : undefined;
      else {
        // The last tenth of a second is the end, since that is how the end's time is shown.
        mark(end, time >= playback.duration - 50 ? playback.duration : time);
        playback.pause();
        playback.seek(time);
      }
      tell(undefined);
    });
  }
  const play = onClick("#play-cut", () => {
    const { from, to } = /** @type {Span} */ (markedSpan());
    playback.seek(playback.timeAt(from));
    playback.play(playback.timeAt(to));
  });

  /** @param {Span} span */
  const keepEdges = async (span) => {
    const edges = edgesOf((await replay.soundtrack()).segments, span);
    if (edges.length === 0) return true;
    const seconds = Math.ceil(Math.max(...edges.map(({ from, to }) => to - from)) / 1000);
    tell({ text: t("replayEdit.keepingEdges", { count: seconds }) });
    try {
      const files = await recordEdges(edges, replay);
      for (const [k, edge] of edges.entries()) await replay.addSound(edge, files[k]);
      return true;
    } catch (error) {
      if (error instanceof Refused && isTemporary(error)) throw error;
      // A recording that has all the sound that it may can still be cut.
      const isFull = error instanceof Refused && error.code === "full";
      const warning = t(isFull ? "replayEdit.noRoomForEdges" : "replayEdit.cannotKeepEdges", { count: seconds });
      return confirmed(warning, t("replayEdit.cutAnyway"));
    }
  };
  /** @param {Span} span */
  const cut = async (span) => {
    const [length, place] = [lengthOf(span), playback.timeAt(span.from)];
    if (!(await confirmCut(span, replay))) return;
    isCutting = true;
    if (!(await keepEdges(span))) return tell(undefined);
    tell({ text: t("replayEdit.cutting") });
    // The player would reload as soon as it saw the cut, and the teacher would never learn if the deleting had failed.
    playback.stayThroughCuts();
    await replay.cut(span);
    isCutting = false;
    playback.seek(place - 2000);
    await reloadAndSay(t("replayEdit.wasCut", { length }));
  };
  const ask = onClick("#ask-cut", () =>
    cut(/** @type {Span} */ (markedSpan()))
      .catch((error) => tell({ text: asRefusal(error).message, isProblem: true }))
      .finally(() => {
        isCutting = false;
        screen.redraw();
      }),
  );
  // A teacher who left while the edges were being recorded would think that the cut had been made.
  addEventListener("beforeunload", (event) => isCutting && event.preventDefault());

  /** @returns {NonNullable<typeof news>} */
  const advice = () => {
    const span = markedSpan();
    if (!playback.isLoaded) return { text: t("replayEdit.loading") };
    if (span) return { text: t("replayEdit.marked", { length: lengthOf(span) }) };
    if (ENDS.some((end) => Number.isNaN(marks[end]))) return { text: t("replayEdit.badTime"), isProblem: true };
    if (marks.from === undefined) return { text: t("replayEdit.markStart") };
    if (marks.to === undefined) return { text: t("replayEdit.markEnd") };
    return { text: t("replayEdit.backwards"), isProblem: true };
  };
  const status = find("#cut-status");
  return () => {
    const span = markedSpan();
    const { text, isProblem } = news ?? advice();
    setText(set(status, { class: isProblem && "problem" }), text);
    playback.mark(span);
    for (const control of [play, ask]) setWaiting(control, !span || !playback.isLoaded);
    for (const end of ENDS) {
      const time = marks[end] ?? Number.NaN;
      // A field shows how it was understood, and the end of a live class moves on.
      if (!Number.isNaN(time) && document.activeElement !== fields[end])
        fields[end].value = preciseClock(playback.timeAt(time));
      set(fields[end], {
        "aria-invalid": Number.isNaN(marks[end]) && "true",
        readonly: isCutting || !playback.isLoaded,
      });
      setWaiting(find(`#mark-${end}`), isCutting || !playback.isLoaded);
    }
  };
}
