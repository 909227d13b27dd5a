/**
 * @import {LiveRoom} from "../../link/live.js"
 * @import {Send} from "../../link/live.js"
 */

import { confirmed } from "../../ui/confirm.js";
import { find, onClick, onSubmit, setText } from "../../ui/dom.js";
import { openDrawer } from "../../ui/drawers.js";
import { toast } from "../../ui/notices.js";
import { replayOffer } from "../replay-offer/replay-offer.js";

/**
 * Wires what outlasts the lecture: bookmarks, its end, and its replay.
 * @param {LiveRoom} room
 * @param {Send} send
 */
export function showAfterwards(room, send) {
  const { screen } = room;
  onSubmit(find("#bookmark"), async () => {
    const name = find("#bookmark input", HTMLInputElement);
    const { error } = await send({ type: "bookmark", title: name.value.trim() });
    if (error) return;
    name.value = "";
    toast("Bookmarked for the replay.");
  });
  const end = onClick("#end", async () => {
    if (screen.state?.class.ended) return send({ type: "reopen" });
    if (
      !(await confirmed(
        "Nobody will be able to join or change this room. Students are offered the replay.",
        "End the class",
      ))
    )
      return;
    await send({ type: "end" });
    openDrawer("class");
  });
  screen.show(replayOffer(room), ({ state }) => setText(end, state.class.ended ? "Reopen the class" : "End the class"));
}
