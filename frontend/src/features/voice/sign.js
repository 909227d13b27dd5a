/** @import {View} from "../../model/screen.js" */

import { t } from "../../model/text.js";
import { html, set, setText } from "../../ui/dom.js";

/** Tells everyone in the room that the teacher's voice is being recorded, or is muted. */
export function mount() {
  // It stays in the page while empty, since a screen reader announces only changes to what is there.
  const sign = html("p", { id: "voice-sign", role: "status" });
  document.body.prepend(sign);
  /** @type {View} */
  const draw = ({ state: { display } }) => {
    set(sign, { "data-voice": display.voice });
    setText(sign, t(display.voice === "muted" ? "voice.signMuted" : "voice.signOn"));
  };
  const leave = () => setText(set(sign, { "data-voice": false }), "");
  return { draw, leave };
}
