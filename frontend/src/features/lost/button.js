/**
 * @import {View} from "../../model/screen.js"
 * @import {EditingApp} from "../../ui/app.js"
 */

import { tabStorage } from "../../link/storage.js";
import { LOST_SECONDS } from "../../model/protocol.js";
import { t } from "../../model/text.js";
import { button, find, html, set, setText } from "../../ui/dom.js";
import { toast } from "../../ui/notices.js";

/**
 * Lets a student say that they are lost, and take it back. It resets itself when the room stops counting it.
 * @param {EditingApp} app
 */
export function mount({ screen, send }) {
  const storageName = `lostUntil.${screen.seat}`;
  let isLost = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  /** @param {number} until When it stops counting, by the wall clock, which outlasts a reload. */
  const holdUntil = (until) => {
    clearTimeout(timer);
    isLost = until > Date.now();
    if (isLost) timer = setTimeout(() => holdUntil(0), until - Date.now());
    tabStorage.set(storageName, isLost ? String(until) : undefined);
    screen.redraw();
  };
  holdUntil(Number(tabStorage.get(storageName) ?? 0));

  const toggle = async () => {
    const noLonger = isLost;
    if ((await send({ type: "lost", noLonger })).error) return;
    holdUntil(noLonger ? 0 : Date.now() + 1000 * LOST_SECONDS);
    toast(noLonger ? "" : t("lost.heard"));
  };
  const note = html("small");
  const element = button(t("lost.button"), toggle, { id: "lost" });
  element.append(" ", note);
  find(".top").append(element);

  /** @type {View} */
  const draw = ({ state }) => {
    set(element, { hidden: state.class.ended, "aria-pressed": String(isLost) });

    setText(note, t(isLost ? "lost.sent" : "lost.anonymous"));
  };
  return { draw };
}
