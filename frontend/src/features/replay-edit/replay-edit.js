/**
 * The teacher's tools under a replay: cutting a stretch out, and its sound and captions.
 * @import {App, Playback} from "../../ui/app.js"
 */

import { find } from "../../ui/dom.js";
import { cutBar } from "./cut-bar.js";
import { EditedReplay, sayWhatWasDone } from "./edited-replay.js";
import { soundDialog } from "./sound-dialog.js";

/** @param {App} app */
export function mount({ screen, playback, recordingAt }) {
  const replay = new EditedReplay(/** @type {NonNullable<App["recordingAt"]>} */ (recordingAt));
  const player = /** @type {Playback} */ (playback);
  find("#player").prepend(find("#cut-bar"));
  const parts = [cutBar(screen, player, replay), soundDialog(player, replay)];
  sayWhatWasDone();
  return {
    draw() {
      for (const draw of parts) draw();
    },
  };
}
