/**
 * @import {LiveRoom} from "../../link/live.js"
 * @import {Row, State} from "../../model/types.js"
 */

import { asRefusal, request, roomPath } from "../../link/api.js";
import { tabMemory } from "../../link/memory.js";
import { changeDetector } from "../../model/screen.js";
import { set } from "../../ui/dom.js";
import { toast } from "../../ui/notices.js";

/**
 * Lets a student follow their own point through a walk. Returns a function that
 * gives its row, once the server has sent it.
 * @param {LiveRoom} room
 * @param {Element} toggle
 */
export function followOwnPoint({ screen, code, token }, toggle) {
  let wanted = tabMemory.get("myPoint") === "true";
  /** @type {Row | undefined} */
  let row;
  let asked = 0;
  const changed = changeDetector();
  toggle.addEventListener("click", () => {
    wanted = !wanted;
    tabMemory.set("myPoint", String(wanted));
    screen.redraw();
  });

  /** @param {number} point With 0, the server picks one of the student's own, or lends one. */
  const ask = async (point) => {
    const turn = asked;
    try {
      const answer = await request("GET", `${roomPath(code)}/trace?point=${point}`, { token });
      if (turn === asked) row = answer;
    } catch (error) {
      if (turn !== asked || asRefusal(error).code === "no-walk") return;
      wanted = false;
      toast(asRefusal(error).message);
    }
    screen.redraw();
  };

  return (/** @type {State} */ { trace, focus, points, exploration }) => {
    const offered = trace !== undefined && focus.view === "network" && !exploration;
    set(toggle, { hidden: !offered, "aria-pressed": String(wanted) });
    const selected = points.find(({ id, author }) => id === screen.selected && author === screen.you?.number)?.id ?? 0;
    if (changed(wanted && offered && trace, selected)) {
      [row, asked] = [undefined, asked + 1];
      if (wanted && offered) void ask(selected);
    }
    return row?.of?.join() === trace?.costs.join() ? row : undefined;
  };
}
