/**
 * @import {LiveRoom} from "../../link/live.js"
 * @import {Row} from "../../model/protocol.js"
 * @import {State} from "../../model/types.js"
 */

import { asRefusal, request, roomPath } from "../../link/api.js";
import { tabStorage } from "../../link/storage.js";
import { changeDetector } from "../../model/screen.js";
import { set } from "../../ui/dom.js";
import { toastFailure } from "../../ui/notices.js";

/**
 * Lets a student follow their own point through a walk. Returns a function that
 * gives its row, once the server has sent it.
 * @param {LiveRoom} room
 * @param {Element} toggle
 */
export function followOwnPoint({ screen, code, token }, toggle) {
  let isFollowing = tabStorage.get("myPoint") === "true";
  /** @type {Row | undefined} */
  let row;
  // This counts the requests, so that the answer to an earlier one can be ignored.
  let latestRequest = 0;
  const changed = changeDetector();
  toggle.addEventListener("click", () => {
    isFollowing = !isFollowing;
    tabStorage.set("myPoint", String(isFollowing));
    screen.redraw();
  });

  /** @param {number} point With 0, the server picks one of the student's own, or lends one. */
  const fetchRow = async (point) => {
    const thisRequest = latestRequest;
    try {
      const answer = await request("GET", `${roomPath(code)}/trace?point=${point}`, { token });
      if (thisRequest === latestRequest) row = answer;
    } catch (error) {
      if (thisRequest !== latestRequest || asRefusal(error).code === "no-walk") return;
      isFollowing = false;
      toastFailure(error);
    }
    screen.redraw();
  };

  return (/** @type {State} */ { trace, focus, points, exploration }) => {
    const isOffered = trace !== undefined && focus.view === "network" && !exploration;
    set(toggle, { hidden: !isOffered, "aria-pressed": String(isFollowing) });
    const selected = points.find(({ id, author }) => id === screen.selected && author === screen.you?.number)?.id ?? 0;
    if (changed(isFollowing && isOffered && trace, selected)) {
      [row, latestRequest] = [undefined, latestRequest + 1];
      if (isFollowing && isOffered) void fetchRow(selected);
    }
    // A row that was worked out for another walk is not shown.
    return row?.of?.join() === trace?.costs.join() ? row : undefined;
  };
}
