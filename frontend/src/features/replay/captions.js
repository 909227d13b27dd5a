/**
 * @import {Screen, View} from "../../model/screen.js"
 * @import {Player} from "./player.js"
 */

import { find, set, setText } from "../../ui/dom.js";

/**
 * Shows the captions of the teacher's voice. They have a switch, and so do the scene's notes with Step's captions.
 * @param {Screen} screen
 * @param {Player} player
 */
export function captions(screen, player) {
  const shows = { voice: true, notes: true };
  const switches = { voice: find("#voice-captions", HTMLInputElement), notes: find("#captions", HTMLInputElement) };
  for (const kind of /** @type {const} */ (["voice", "notes"]))
    switches[kind].addEventListener("change", () => {
      shows[kind] = switches[kind].checked;
      screen.redraw();
    });
  const hasCues = () => player.recording.soundtrack.captions.length > 0;

  /** One key works both switches: it hides whatever is showing, or else shows it all. */
  const toggleCaptions = () => {
    shows.voice = shows.notes = !(shows.notes || (shows.voice && hasCues()));
    screen.redraw();
  };

  /** @type {View} */
  const draw = () => {
    [switches.voice.checked, switches.notes.checked] = [shows.voice, shows.notes];
    set(document.body, { "data-no-captions": !shows.notes });
    set(find("#voice-captions-row"), { hidden: !hasCues() });
    set(find("#cues"), { hidden: !(shows.voice && hasCues()) });
    setText(find("#cues p"), player.recording.soundtrack.captionAt(player.roomTime));
  };
  return { draw, toggleCaptions };
}
