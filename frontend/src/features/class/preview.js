/** @import {App} from "../../ui/app.js" */

import { t } from "../../model/text.js";
import { find, html, set } from "../../ui/dom.js";
import { closeDrawer } from "../../ui/drawers.js";
/**
 * Shows a student's page beside the console, for a teacher who has no second device.
 * @param {App} app
 */
export function mount({ screen }) {
  const panel = find("#preview");
  /** @type {HTMLIFrameElement | undefined} */
  let frame;
  return {
    open() {
      frame ??= panel.appendChild(
        html("iframe", { src: `join#${screen.invite?.code}`, title: t("classDrawer.phone") }),
      );
      set(panel, { hidden: false });
      closeDrawer();
    },
    close() {
      frame?.remove();
      frame = undefined;
      set(panel, { hidden: true });
    },
  };
}
