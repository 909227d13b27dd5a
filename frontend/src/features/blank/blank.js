/**
 * @import {View} from "../../model/screen.js"
 * @import {App} from "../../ui/app.js"
 */

import { html, set } from "../../ui/dom.js";

/**
 * Turns a stage black. Any other layout of the console says that the projector is.
 * @param {App} app
 */
export function mount({ screen, actions }) {
  const cover = html("div", { id: "blackout", hidden: true });
  // A tablet in Present mode has no B key.
  cover.addEventListener("click", () => actions.run("unblank"));
  document.body.append(cover);
  const notice = document.querySelector("#blank-notice");
  /** @type {View} */
  const draw = ({ state: { display } }) => {
    set(cover, { hidden: !(display.blank && screen.isStage) });
    if (notice) set(notice, { hidden: !display.blank || screen.isStage });
  };
  return { draw };
}
