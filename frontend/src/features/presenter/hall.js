/**
 * @import {View} from "../../model/screen.js"
 * @import {App} from "../../ui/app.js"
 */

import { changeDetector } from "../../model/screen.js";
import { t } from "../../model/text.js";
import { find } from "../../ui/dom.js";
import { isInside, sharesOf } from "../../ui/pointer-place.js";
import { ScreenFrame } from "../../ui/screen-frame.js";

/**
 * Shows what the hall sees. It is given only what a projector gets, and so never the tally or the notes.
 * @param {App} app
 * @returns {View}
 */
export function hallPicture({ screen, probe }) {
  const holder = find("#hall");
  /** @type {ScreenFrame | undefined} A console that never teaches a lesson need not load it. */
  let frame;

  // Pointing at the picture's plot points on every screen, as it does on the workbench.
  /** @param {PointerEvent} event */
  const placeAt = (event) => {
    const plot = frame?.element.contentDocument?.querySelector("#plot");
    if (!frame || !plot || !screen.state || event.type === "pointerleave") return undefined;
    const [[across, down], [low, high]] = [sharesOf(event, plot, frame.element), screen.state.setup.range];
    return isInside([across, down]) ? { x1: low + across * (high - low), x2: high - down * (high - low) } : undefined;
  };
  for (const type of /** @type {const} */ (["pointermove", "pointerleave"])) {
    holder.addEventListener(type, (event) => {
      const place = placeAt(event);
      if (place === probe.place) return;
      probe.place = place;
      screen.redraw();
    });
  }

  const changed = changeDetector();
  return () => {
    frame ??= new ScreenFrame(holder, "projector", t("presenter.hall"));
    const { state, invite, roomTime } = screen;
    if (changed(state, invite)) frame.show({ state, invite, roomTime });
  };
}
