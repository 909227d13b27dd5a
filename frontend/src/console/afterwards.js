/**
 * @import {LiveRoom} from "../link/live.js"
 * @import {Send} from "./controls.js"
 */
import { find, onClick, onSubmit, setText } from "../dom.js";
import { confirmed } from "../views/confirm.js";
import { toast } from "../views/notices.js";
import { replayOffer } from "../views/replay-offer.js";
import { openDrawer } from "./drawers.js";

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
