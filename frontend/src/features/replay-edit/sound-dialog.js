/**
 * @import {Playback} from "../../ui/app.js"
 * @import {Caption, EditedReplay} from "./edited-replay.js"
 */

import { asRefusal, Refused } from "../../link/api.js";
import { clock } from "../../model/notation.js";
import { t } from "../../model/text.js";
import { confirmed } from "../../ui/confirm.js";
import { find, onClick, onFile, set, setText } from "../../ui/dom.js";
import { toastFailure } from "../../ui/notices.js";
import { setWaiting } from "../../ui/presses.js";
import { save } from "../../ui/save.js";
import { reloadAndSay } from "./edited-replay.js";
import { soundFile } from "./sound-file.js";
import { captionClock } from "./times.js";

/**
 * Saves or drops the sound, and attaches, saves or removes the captions. Returns the function that draws its button.
 * @param {Playback} playback
 * @param {EditedReplay} replay
 */
export function soundDialog(playback, replay) {
  const status = find("#sound-status");
  /** @type {(text: string, isProblem?: boolean) => void} */
  const tell = (text, isProblem) => setText(set(status, { class: isProblem && "problem" }), text);
  /** @param {() => Promise<unknown>} action */
  const attempt = (action) => {
    tell("");
    return action().catch((error) => tell(asRefusal(error).message, true));
  };
  /** @type {(file: Blob, extension: string) => Promise<void>} */
  const saveAs = async (file, extension) =>
    save(file, `${(await replay.listing()).title || t("title.untitledClass")}.${extension}`);

  const show = async () => {
    const { segments, captions } = await replay.soundtrack();
    const hasCaptions = captions.length > 0;
    setText(find("#sound-facts"), segments.length > 0 ? t("replayEdit.soundNote") : t("replayEdit.noSound"));
    set(find("#sound-actions"), { hidden: segments.length === 0 });
    const facts = hasCaptions ? t("replayEdit.captionCount", { count: captions.length }) : t("replayEdit.noCaptions");
    setText(find("#caption-facts"), facts);
    setText(find("#attach-label"), hasCaptions ? t("replayEdit.replaceCaptions") : t("replayEdit.attachCaptions"));
    for (const id of ["#save-captions", "#remove-captions"]) set(find(id), { hidden: !hasCaptions });
    tell("");
    playback.pause();
    find("#sound-dialog", HTMLDialogElement).showModal();
  };
  const open = onClick("#open-sound", () => show().catch(toastFailure));

  onClick("#save-sound", () =>
    attempt(async () => {
      const onProgress = (/** @type {number} */ share) =>
        tell(t("replayEdit.savingSound", { percent: 10 * Math.floor(10 * share) }));
      await saveAs(await soundFile(playback, replay, onProgress), "wav");
      tell("");
    }),
  );
  onClick("#drop-sound", () =>
    attempt(async () => {
      if (!(await confirmed(t("replayEdit.dropWarning"), t("replayEdit.dropForGood")))) return;
      await replay.dropSound();
      await reloadAndSay(t("replayEdit.wasDropped"));
    }),
  );
  onFile("#caption-file", (file) => attempt(() => attach(file, playback, replay)));
  onClick("#save-captions", () =>
    attempt(async () => saveAs(captionFile((await replay.soundtrack()).captions, playback), "vtt")),
  );
  onClick("#remove-captions", () =>
    attempt(async () => {
      if (!(await confirmed(t("replayEdit.removeWarning"), t("replayEdit.removeCaptions")))) return;
      await replay.removeCaptions();
      await reloadAndSay(t("replayEdit.wereRemoved"));
    }),
  );
  // Until all of it has come, the timeline's times may yet move.
  return () => setWaiting(open, !playback.isLoaded);
}

/**
 * Ties a file's captions to the room's time, where later cuts cannot shift them.
 * @param {File} file
 * @param {Playback} playback
 * @param {EditedReplay} replay
 */
async function attach(file, playback, replay) {
  const all = await replay.readCaptions(file);
  const captions = all
    .filter(({ from }) => from < playback.duration)
    .map(({ from, to, text }) => {
      const [start, end] = [from, to].map((time) => Math.round(playback.roomTimeAt(time)));
      return { from: start, to: Math.max(end, start + 1), text };
    });
  const [late, end] = [all.length - captions.length, clock(playback.duration)];
  if (captions.length === 0) throw new Refused({ code: "out-of-range", message: t("replayEdit.allLate", { end }) });
  if (late > 0 && !(await confirmed(t("replayEdit.someLate", { count: late, end }), t("replayEdit.attachRest"))))
    return;
  await replay.setCaptions(captions);
  await reloadAndSay(t("replayEdit.wereAttached", { count: captions.length }));
}

/**
 * Returns captions as WebVTT, timed for the replay as it now plays.
 * @param {Caption[]} captions
 * @param {Playback} playback
 */
function captionFile(captions, playback) {
  const cues = captions.map(({ from, to, text }) => {
    const times = [from, to].map((time) => captionClock(playback.timeAt(time))).join(" --> ");
    const escaped = text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
    return `\n${times}\n${escaped.replace(/\n\s+/g, "\n")}\n`;
  });
  return new Blob(["WEBVTT\n", ...cues], { type: "text/vtt" });
}
