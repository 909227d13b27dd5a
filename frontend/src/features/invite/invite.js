/**
 * @import {View} from "../../model/screen.js"
 * @import {App} from "../../ui/app.js"
 */

import { changeDetector } from "../../model/screen.js";
import { set, setText } from "../../ui/dom.js";
import { drawQR } from "../../ui/qr.js";

/**
 * Draws the QR code, the address and the room's code, wherever the page has a place for them.
 * @param {App} app
 */
export function mount({ screen }) {
  const changed = changeDetector();
  /** @type {View} */
  const draw = ({ state }) => {
    const { locked, learnersOnly } = state.class;
    set(document.body, {
      "data-lobby": state.display.lobby && !locked,
      "data-locked": locked,
      "data-learners-only": learnersOnly && !locked,
    });
    if (!screen.invite || !changed(screen.invite)) return;
    const { code, address, qr } = screen.invite;
    for (const picture of document.querySelectorAll(".qr:not(#assistant-qr)")) drawQR(picture, qr);
    for (const label of document.querySelectorAll(".room-code")) setText(label, code);
    // A browser given a bare address may try plain HTTP, so only that scheme goes without saying.
    for (const label of document.querySelectorAll(".address")) setText(label, address.replace(/^http:\/\//, ""));
  };
  return { draw };
}
