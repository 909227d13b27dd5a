/** @import {Screen, View} from "../../model/screen.js" */

import { changeDetector } from "../../model/screen.js";
import { set, setText, svg } from "../../ui/dom.js";

// Scanners need this many light squares round the code.
const QUIET_ZONE = 4;

/**
 * Draws the QR code, the address and the room's code, wherever the page has a place for them.
 * @param {Screen} screen
 * @returns {View}
 */
export function invite(screen) {
  const changed = changeDetector();
  return ({ state }) => {
    const { locked } = state.class;
    set(document.body, { "data-lobby": state.display.lobby && !locked, "data-locked": locked });
    if (!screen.invite || !changed(screen.invite)) return;
    const { code, address, qr } = screen.invite;
    for (const picture of document.querySelectorAll(".qr:not(#assistant-qr)")) drawQR(picture, qr);
    for (const label of document.querySelectorAll(".room-code")) setText(label, code);
    // A browser given a bare address may try plain HTTP, so only that scheme goes without saying.
    for (const label of document.querySelectorAll(".address")) setText(label, address.replace(/^http:\/\//, ""));
  };
}

/**
 * @param {Element} picture
 * @param {string[]} rows
 */
export function drawQR(picture, rows) {
  const side = rows.length + 2 * QUIET_ZONE;
  const runs = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map(({ index, 0: run }) => `M${index} ${y}h${run.length}v1H${index}z`),
  );
  set(picture, { viewBox: `${-QUIET_ZONE} ${-QUIET_ZONE} ${side} ${side}` }).replaceChildren(
    svg("path", { d: runs.join("") }),
  );
}
